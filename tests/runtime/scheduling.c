/* When commands run and end, and who hears of it. */
#include "runtime/device_private.h"
#include "tests/runtime/fixture.h"

#include <fenv.h>
#include <semaphore.h>
#include <signal.h>
#include <string.h>

static const char source[] = "kernel void add(global int *sum, int term) { *sum += term; }";

static struct runtime_program *program;
static sem_t called;

static int
start(void **state)
{
   fixture_start(state);
   program = make_program(devices[0], source);
   return sem_init(&called, 0, 0);
}

static int
stop(void **state)
{
   runtime_program_release(program);
   return fixture_stop(state);
}

static void
add(const struct runtime_request *request, struct runtime_memory *sum, int term)
{
   launch(request, find_kernel(program, "add"), 1, ARGUMENTS({.memory = sum}, {.value = &term}));
}

/* Also releases the buffer. */
static int
total(struct runtime_memory *sum)
{
   int value;
   assert_success(runtime_enqueue_read(NOW, sum, &value, BYTES(0, 0, sizeof(value))));
   runtime_memory_release(sum);
   return value;
}

static struct runtime_memory *
make_sum(void)
{
   return make_buffer(sizeof(int), &(int){0});
}

static void
a_failure_aborts_only_the_commands_that_name_it(void **state)
{
   struct runtime_memory *sum = make_sum();
   struct runtime_event *events[4];
   assert_success(runtime_event_create_user(&events[0]));
   add(LATER(&events[0], 1, .event = &events[1]), sum, 1);
   add(LATER(&events[1], 1, .event = &events[2]), sum, 10);
   add(LATER(.event = &events[3]), sum, 100);
   enum runtime_status status;
   assert_int_equal(runtime_event_poll(events[3], &status), RUNTIME_STAGE_QUEUED);

   assert_true(runtime_event_finish_user(events[0], false));
   assert_false(runtime_event_finish_user(events[0], true));
   assert_int_equal(runtime_enqueue_marker(LATER(&events[2], 1, true)), RUNTIME_ABORTED);
   for (int i = 0; i < 4; i++) {
      assert_int_equal(runtime_event_wait(&events[i], 1), i < 3 ? RUNTIME_ABORTED : RUNTIME_SUCCESS);
      runtime_event_release(events[i]);
   }
   assert_int_equal(total(sum), 100);
}

static void
out_of_order_commands_pass_a_held_one_but_not_a_barrier(void **state)
{
   struct runtime_memory *held = make_sum(), *unheld = make_sum();
   struct runtime_event *gate, *last;
   runtime_queue_set_flags(queue, RUNTIME_QUEUE_OUT_OF_ORDER);
   assert_success(runtime_event_create_user(&gate));
   add(LATER(&gate, 1), held, 1);
   assert_success(runtime_enqueue_marker(LATER()));
   add(NOW, unheld, 2);
   assert_int_equal(total(unheld), 2);

   assert_success(runtime_enqueue_barrier(LATER()));
   add(LATER(.event = &last), held, 10);
   enum runtime_status status;
   assert_int_equal(runtime_event_poll(last, &status), RUNTIME_STAGE_QUEUED);
   runtime_event_release(last);
   open_gate(gate);
   runtime_queue_set_flags(queue, 0);
   assert_int_equal(total(held), 11);
}

static void
a_mapped_source_is_read_only_after_its_map(void **state)
{
   struct runtime_memory *first = make_sum(), *second = make_sum();
   struct runtime_event *gate = close_gate();
   void *mapped;
   add(LATER(), first, 7);
   assert_success(runtime_enqueue_map(LATER(), first, 0, sizeof(int), RUNTIME_MAP_READ, &mapped));
   assert_success(runtime_enqueue_write(LATER(), mapped, second, BYTES(0, 0, sizeof(int))));
   assert_int_equal(runtime_memory_map_count(first), 1);
   assert_int_equal(runtime_enqueue_unmap(LATER(), first, (char *)mapped + 1), RUNTIME_NOT_MAPPED);
   assert_success(runtime_enqueue_unmap(LATER(), first, mapped));
   runtime_memory_release(first);
   open_gate(gate);
   assert_int_equal(total(second), 7);
}

static char calls[8];

static void
note_call(void *letter)
{
   calls[strlen(calls)] = *(const char *)letter;
   sem_post(&called);
}

static void
note_stage(void *letter, enum runtime_status status)
{
   note_call(status == RUNTIME_SUCCESS ? letter : "!");
}

static void
callbacks_come_without_a_wait_or_a_flush(void **state)
{
   struct runtime_memory *sum = make_sum(), *part;
   struct runtime_event *gate = close_gate(), *event;
   assert_success(runtime_buffer_create_range(sum, 0, sizeof(int), &part));
   add(LATER(.event = &event), part, 1);
   for (int stage = RUNTIME_STAGE_COMPLETE; stage <= RUNTIME_STAGE_SUBMITTED; stage++)
      assert_success(runtime_event_on_stage(event, stage, note_stage, &"crs"[stage]));
   runtime_event_release(event);
   runtime_memory_on_destroy(sum, note_call, "b");
   runtime_memory_on_destroy(part, note_call, "p");
   runtime_memory_release(sum);
   runtime_memory_release(part);
   assert_string_equal(calls, "");

   open_gate(gate);
   for (int i = 0; i < 5; i++)
      sem_wait(&called);
   assert_string_equal(calls, "srcpb");
}

static void
profiling_times_are_in_order(void **state)
{
   struct runtime_memory *sum = make_sum();
   struct runtime_event *events[30];
   int value;
   runtime_queue_set_flags(queue, RUNTIME_QUEUE_PROFILING);
   uint64_t began = runtime_now(), previous_end = began;
   for (size_t i = 0; i < ARRAY_LENGTH(events); i += 5) {
      add(LATER(.event = &events[i]), sum, 1);
      assert_success(runtime_enqueue_marker(LATER(.event = &events[i + 1])));
      add(LATER(.event = &events[i + 2]), sum, 1);
      assert_success(runtime_enqueue_read(LATER(.event = &events[i + 3]), sum, &value, BYTES(0, 0, 4)));
      assert_success(runtime_enqueue_write(LATER(.event = &events[i + 4]), &value, sum, BYTES(0, 0, 4)));
   }
   runtime_queue_set_flags(queue, 0);
   assert_int_equal(total(sum), 12);

   for (size_t i = 0; i < ARRAY_LENGTH(events); i++) {
      uint64_t time = began;
      for (int stage = RUNTIME_STAGE_QUEUED; stage >= RUNTIME_STAGE_COMPLETE; stage--) {
         assert_in_range(runtime_event_time(events[i], stage), time, runtime_now());
         time = runtime_event_time(events[i], stage);
      }
      assert_true(runtime_event_time(events[i], RUNTIME_STAGE_RUNNING) >= previous_end);
      previous_end = time;
      runtime_event_release(events[i]);
   }
}

static void
a_program_that_never_waits_stays_near_the_device(void **state)
{
   struct runtime_memory *sum = make_sum();
   unsigned allocations = allocation_count;
   for (int i = 0; i < 5000; i++) {
      struct runtime_memory *temporary = make_buffer(1024, NULL);
      add(LATER(), i % 2 ? temporary : sum, 1);
      runtime_memory_release(temporary);
      assert_true(devices[0]->stream.submitted - devices[0]->stream.completed <= 16);
   }
   assert_int_equal(total(sum), 2500);
   assert_in_range(allocation_count - allocations, 0, 1);
}

static void *
add_many(void *shared)
{
   for (int i = 0; i < 200; i++)
      add(LATER(.blocking = i % 16 == 0), shared, 1);
   return NULL;
}

static void
threads_share_a_queue(void **state)
{
   struct runtime_memory *sum = make_sum();
   pthread_t threads[4];
   for (size_t i = 0; i < ARRAY_LENGTH(threads); i++)
      assert_int_equal(pthread_create(&threads[i], NULL, add_many, sum), 0);
   for (size_t i = 0; i < ARRAY_LENGTH(threads); i++)
      pthread_join(threads[i], NULL);
   assert_int_equal(total(sum), 800);
}

static void
note_signal_mask(void *blocked, enum runtime_status status)
{
   sigset_t mask;
   pthread_sigmask(SIG_BLOCK, NULL, &mask);
   *(bool *)blocked = sigismember(&mask, SIGINT) && sigismember(&mask, SIGCHLD);
   sem_post(&called);
}

static void
the_callback_thread_takes_no_signals(void **state)
{
   bool blocked = false;
   struct runtime_event *gate = close_gate();
   assert_success(runtime_event_on_stage(gate, RUNTIME_STAGE_COMPLETE, note_signal_mask, &blocked));
   open_gate(gate);
   sem_wait(&called);
   assert_true(blocked);
   note_signal_mask(&blocked, RUNTIME_SUCCESS);
   sem_wait(&called);
   assert_false(blocked);
}

static void
the_floating_point_state_is_the_hosts_own(void **state)
{
   fesetround(FE_TOWARDZERO);
   feclearexcept(FE_ALL_EXCEPT);
   struct runtime_program *rounding =
      make_program(devices[0], "kernel void widen(global int *a) { int n = 0x1ffffff; *a = (float)n; }");
   struct runtime_memory *result = make_sum();
   launch(NOW, find_kernel(rounding, "widen"), 1, ARGUMENTS({.memory = result}));
   assert_int_equal(fetestexcept(FE_ALL_EXCEPT), 0);
   assert_int_equal(fegetround(), FE_TOWARDZERO);
   fesetround(FE_TONEAREST);
   assert_int_equal(total(result), 0x2000000);
   runtime_program_release(rounding);
}

static void
a_lost_device_fails_everything(void **state)
{
   struct runtime_memory *sum = make_sum();
   struct runtime_event *gate = close_gate(), *events[2];
   int value;
   add(LATER(.event = &events[0]), sum, 1);
   assert_success(runtime_enqueue_read(LATER(.event = &events[1]), sum, &value, BYTES(0, 0, 4)));
   fail_submissions = true;
   open_gate(gate);
   for (int i = 0; i < 2; i++) {
      assert_int_equal(runtime_event_wait(&events[i], 1), RUNTIME_DEVICE_LOST);
      runtime_event_release(events[i]);
   }
   fail_submissions = false;
   assert_int_equal(runtime_enqueue_marker(LATER()), RUNTIME_DEVICE_LOST);
   assert_int_equal(runtime_queue_finish(queue), RUNTIME_DEVICE_LOST);
   runtime_memory_release(sum);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_failure_aborts_only_the_commands_that_name_it),
      cmocka_unit_test(out_of_order_commands_pass_a_held_one_but_not_a_barrier),
      cmocka_unit_test(a_mapped_source_is_read_only_after_its_map),
      cmocka_unit_test(callbacks_come_without_a_wait_or_a_flush),
      cmocka_unit_test(profiling_times_are_in_order),
      cmocka_unit_test(a_program_that_never_waits_stays_near_the_device),
      cmocka_unit_test(threads_share_a_queue),
      cmocka_unit_test(the_callback_thread_takes_no_signals),
      cmocka_unit_test(the_floating_point_state_is_the_hosts_own),
      cmocka_unit_test(a_lost_device_fails_everything), /* Last, since the loss is for good. */
   };
   return cmocka_run_group_tests(tests, start, stop);
}
