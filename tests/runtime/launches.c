/* Which variants launches make, and how large ranges are split. */
#include "runtime/device_private.h"
#include "tests/runtime/fixture.h"

#include <string.h>

static const char source[] =
   "typedef struct { int words[200]; } Large;\n"
   "kernel void visit(global int *out, Large large) {\n"
   "   size_t x = get_global_id(0) - get_global_offset(0), y = get_global_id(1), z = get_global_id(2);\n"
   "   out[x + get_global_size(0) * (y + get_global_size(1) * z)] += get_group_id(0) + large.words[199 - "
   "z];\n"
   "}\n"
   "kernel void share(global int *out, local int *scratch, int last) {\n"
   "   local int fixed[25];\n"
   "   scratch[last] = fixed[last % 25] = last;\n"
   "   barrier(CLK_LOCAL_MEM_FENCE);\n"
   "   *out = scratch[last] + fixed[last % 25];\n"
   "}\n"
   "kernel void twice(global int *a, global int *b) { *a = 1; *b = 2; *a += 10; }\n"
   "kernel void behind(global int *p) { p[0] = p[-1] + 1; }\n"
   "kernel void follow(global ulong *link) { *(global int *)*link += 1; }\n";

static struct runtime_program *program;

static int
start(void **state)
{
   fixture_start(state);
   program = make_program(devices[0], source);
   return 0;
}

static int
stop(void **state)
{
   runtime_program_release(program);
   return fixture_stop(state);
}

static int
first_word(struct runtime_memory *buffer)
{
   int word;
   assert_success(runtime_enqueue_read(NOW, buffer, &word, BYTES(0, 0, sizeof(word))));
   return word;
}

/* The groups are 2 by 2, so the last column and the last row are regions of their own. */
static void
a_range_past_the_group_limit_is_split(void **state)
{
   enum {
      X = 15,
      Y = 5,
      Z = 3
   };
   int out[Z][Y][X] = {0}, large[200] = {[197] = 3000, 2000, 1000};
   struct runtime_memory *buffer = make_buffer(sizeof(out), out);
   struct grid_limits real = devices[0]->grid;
   memcpy(devices[0]->grid.max_group_count, (uint32_t[]){3, 1, 2}, sizeof(real.max_group_count));
   assert_success(runtime_enqueue_launch(
      NOW, find_kernel(program, "visit"), ARGUMENTS({.memory = buffer}, {.value = large}),
      &(struct runtime_range){3, {UINT64_C(1) << 33}, {X, Y, Z}, {2, 2, 1}}, &(struct text){0}));
   devices[0]->grid = real;

   assert_success(runtime_enqueue_read(NOW, buffer, out, BYTES(0, 0, sizeof(out))));
   for (int i = 0; i < X * Y * Z; i++)
      assert_int_equal(out[i / X / Y][i / X % Y][i % X], i % X / 2 + 1000 * (1 + i / X / Y));
   runtime_memory_release(buffer);
}

static enum runtime_status
share(struct runtime_memory *out, size_t size, struct text *log)
{
   int last = (int)(size / sizeof(int) - 1);
   enum runtime_status status = runtime_enqueue_launch(
      NOW, find_kernel(program, "share"), ARGUMENTS({.memory = out}, {.local_size = size}, {.value = &last}),
      &(struct runtime_range){1, {0}, {1, 1, 1}}, log);
   if (status == RUNTIME_SUCCESS)
      assert_int_equal(first_word(out), 2 * last);
   return status;
}

static void
local_sizes_share_variants_and_reach_the_limit(void **state)
{
   struct runtime_memory *out = make_buffer(sizeof(int), NULL);
   struct text log = {0};
   unsigned pipelines = pipeline_count;
   for (size_t size = 1028; size <= 2048; size += 20)
      assert_success(share(out, size, &log));
   assert_int_equal(pipeline_count - pipelines, 4);

   struct runtime_kernel_usage usage;
   assert_success(runtime_kernel_usage(find_kernel(program, "share"), &log, &usage));
   assert_in_range(usage.local_memory_size, 100, 128);
   size_t room = runtime_device_info(devices[0])->local_memory_size - usage.local_memory_size;
   assert_success(share(out, room, &log));
   assert_int_equal(share(out, room + 32, &log), RUNTIME_OUT_OF_RESOURCES);
   assert_int_equal(share(out, SIZE_MAX, &log), RUNTIME_OUT_OF_RESOURCES);
   assert_non_null(strstr(text_string(&log), "local memory"));
   text_finish(&log);
   runtime_memory_release(out);
}

static void
overlapping_buffers_get_their_own_variant(void **state)
{
   struct runtime_memory *whole = make_buffer(1024, NULL), *low, *high;
   assert_success(runtime_buffer_create_range(whole, 0, 512, &low));
   assert_success(runtime_buffer_create_range(whole, 512, 512, &high));
   unsigned pipelines = pipeline_count;
   for (int i = 0; i < 4; i++) {
      launch(LATER(), find_kernel(program, "twice"), 1,
             ARGUMENTS({.memory = low}, {.memory = i % 2 ? whole : high}));
      assert_int_equal(first_word(low), i % 2 ? 12 : 11);
   }
   assert_int_equal(pipeline_count - pipelines, 2);
   runtime_memory_release(whole);
   runtime_memory_release(low);
   runtime_memory_release(high);
}

static void
an_argument_may_point_into_its_buffer(void **state)
{
   if (!(runtime_device_info(devices[0])->target.features & COMPILER_FEATURE_DEVICE_ADDRESSES))
      skip();
   int words[128] = {[63] = 5};
   struct runtime_memory *buffer = make_buffer(sizeof(words), words);
   for (size_t i = 64; i < 66; i++)
      launch(LATER(), find_kernel(program, "behind"), 1,
             ARGUMENTS({.memory = buffer, .offset = i * sizeof(int)}));
   assert_success(runtime_enqueue_read(NOW, buffer, words, BYTES(0, 0, sizeof(words))));
   assert_int_equal(words[65], 7);
   runtime_memory_release(buffer);
}

/* The target starts out on the other device, and only a stored pointer leads to it. */
static void
a_stored_address_reaches_its_buffer(void **state)
{
   if (!(runtime_device_info(devices[0])->target.features & COMPILER_FEATURE_DEVICE_ADDRESSES))
      skip();
   struct runtime_device *reversed[] = {devices[1], devices[0]};
   struct runtime_memory *target;
   uint64_t address;
   assert_success(
      runtime_buffer_create(&(struct runtime_buffer_description){reversed, 2, 4, &(int){41}}, &target));
   assert_success(runtime_buffer_address(target, devices[0], &address));
   struct runtime_memory *link = make_buffer(sizeof(address), &address);
   launch(LATER(.indirect = &target, .indirect_count = 1), find_kernel(program, "follow"), 1,
          ARGUMENTS({.memory = link}));
   assert_int_equal(first_word(target), 42);
   runtime_memory_release(target);
   runtime_memory_release(link);
}

static void
the_host_and_two_devices_share_pointers(void **state)
{
   if (!runtime_device_info(devices[0])->shared_addresses)
      skip();
   struct runtime_memory *shared;
   assert_success(
      runtime_buffer_create(&(struct runtime_buffer_description){devices, 2, 16, .shared = true}, &shared));
   struct {
      int *link, count;
   } *node;
   assert_success(runtime_enqueue_map(NOW, shared, 0, sizeof(*node), RUNTIME_MAP_WRITE, (void **)&node));
   node->link = &node->count;
   node->count = 0;
   assert_success(runtime_enqueue_unmap(NOW, shared, node));

   for (int i = 0; i < 2; i++) {
      struct runtime_request request = {.blocking = true};
      struct runtime_program *own = make_program(devices[i], source);
      assert_success(runtime_queue_create(devices[i], 0, &request.queue));
      launch(&request, find_kernel(own, "follow"), 1, ARGUMENTS({.memory = shared}));
      assert_int_equal(node->count, i + 1);
      runtime_queue_destroy(request.queue);
      runtime_program_release(own);
   }
   runtime_memory_release(shared);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_range_past_the_group_limit_is_split),
      cmocka_unit_test(local_sizes_share_variants_and_reach_the_limit),
      cmocka_unit_test(overlapping_buffers_get_their_own_variant),
      cmocka_unit_test(an_argument_may_point_into_its_buffer),
      cmocka_unit_test(a_stored_address_reaches_its_buffer),
      cmocka_unit_test(the_host_and_two_devices_share_pointers),
   };
   return cmocka_run_group_tests(tests, start, stop);
}
