/* What a queue really records. lavapipe forgives a missing barrier, so results alone would prove nothing. */
#include "runtime/stream.h"
#include "tests/runtime/fixture.h"

#include <string.h>

#define SIZE (256 << 10) /* Even half of it is too much to copy or fill on the host. */

static const char source[] =
   "kernel void move(global int *from, global int *to) { to[get_global_id(0)] = from[get_global_id(0)]; }\n"
   "kernel void chase(global ulong *from, global int *to) { if (from[0] == 1) *(global int *)from[1] = *to; "
   "}\n"
   "global int total;\n"
   "kernel void tally(global int *from, global int *to) { *to = total += *from; }\n"
   "kernel void paint(read_only image2d_t from, write_only image2d_t to)\n"
   "{ write_imagef(to, (int2)(0), read_imagef(from, (int2)(0))); }\n";

static struct runtime_program *program;
static struct runtime_memory *objects[128]; /* a to d are buffers; x and y the halves of a; i and j images. */
static char host[SIZE];

static int
start(void **state)
{
   fixture_start(state);
   program = make_program(devices[0], source);
   for (int name = 'a'; name <= 'd'; name++)
      objects[name] = make_buffer(SIZE, host);
   assert_success(runtime_buffer_create_range(objects['a'], 0, SIZE / 2, &objects['x']));
   assert_success(runtime_buffer_create_range(objects['a'], SIZE / 2, SIZE / 2, &objects['y']));
   struct runtime_image_description image = {
      COMPILER_IMAGE_2D, {0, 2}, 1, {512, 512, 1}, .storage = {devices, 1}};
   assert_success(runtime_image_create(&image, &objects['i']));
   assert_success(runtime_image_create(&image, &objects['j']));
   return runtime_enqueue_read(NOW, objects['d'], host, BYTES(0, 0, 1));
}

static int
stop(void **state)
{
   for (size_t i = 0; i < ARRAY_LENGTH(objects); i++) {
      if (objects[i])
         runtime_memory_release(objects[i]);
   }
   runtime_program_release(program);
   return fixture_stop(state);
}

/* A command is its kind, its source and its destination, in three letters. */
static void
enqueue(const char *command)
{
   struct runtime_memory *from = objects[(int)command[1]], *to = objects[(int)command[2]];
   const struct runtime_argument arguments[] = {{.memory = from}, {.memory = to}};
   switch (command[0]) {
   case 'K': launch(LATER(), find_kernel(program, "move"), 8, arguments); break;
   case 'U': launch(LATER(), find_kernel(program, "chase"), 8, arguments); break;
   case 'V': launch(LATER(), find_kernel(program, "tally"), 1, arguments); break;
   case 'P': launch(LATER(), find_kernel(program, "paint"), 1, arguments); break;
   case 'C': assert_success(runtime_enqueue_copy(LATER(), from, to, BYTES(0, 0, SIZE / 2))); break;
   case 'F': assert_success(runtime_enqueue_fill(LATER(), to, 0, SIZE / 2, "\0\0\0\0", 4)); break;
   case 'T': assert_success(runtime_enqueue_fill(LATER(), to, 0, SIZE / 2, "pattern", 8)); break;
   case 'W': assert_success(runtime_enqueue_write(LATER(), host, to, BYTES(0, 0, 16))); break;
   case 'R': assert_success(runtime_enqueue_read(LATER(), from, host, BYTES(0, 0, 16))); break;
   default: assert_success(runtime_enqueue_barrier(LATER()));
   }
}

/* Behind a gate, the commands reach the stream together and share a batch. */
static void
expect(const char *commands, const char *recorded)
{
   struct runtime_event *gate = close_gate();
   for (size_t i = 0; i < strlen(commands); i += 4)
      enqueue(commands + i);
   trace_begin();
   open_gate(gate);
   assert_success(runtime_queue_finish(queue));
   if (strcmp(trace, recorded) != 0)
      fail_msg("%s records %s, not %s", commands, trace, recorded);
}

static void
between_kernels(void **state)
{
   expect("Kab Kbc", "D|DHS");
   expect("Kab Kca", "D|DHS");
   expect("Kab Kcb", "D|DHS");
   expect("Kab Kac", "DDHS");
   expect("Kab Kcd", "DDHS");
   expect("Kab Kcd Kba Kdc", "DD|DDHS");
   expect("Kab B-- Kcd", "DDHS");
}

static void
between_ranges_of_a_buffer(void **state)
{
   expect("Kbx Kby", "DDHS");
   expect("Kbx Kac", "D|DHS");
   expect("Kba Kyc", "D|DHS");
   expect("F-a Kby", "FDHS");
   expect("F-a Kbx", "F|DHS");
}

static void
between_kernels_and_transfers(void **state)
{
   expect("Kab Cbc", "D|CHS");
   expect("Kab Cca", "D|CHS");
   expect("Kab Cac", "DCHS");
   expect("Cab Kbc", "C|DHS");
   expect("Cab Kca", "C|DHS");
   expect("Cab Cbc", "C|CHS");
   expect("Kab F-a", "D|FHS");
   expect("Kab F-c", "DFHS");
   expect("Kab T-b Kbc", "D|C|DHS");
   expect("Kab W-a Kac", "D|C|DHS");
}

static void
around_unknown_pointers(void **state)
{
   expect("Kab Ucd", "D|DHS");
   expect("Ucd Kab", "D|DHS");
   expect("Ucd F-a", "D|FHS");
}

static void
between_users_of_a_program_variable(void **state)
{
   expect("Vab Vcd", "D|DHS");
   expect("Vab Kcd", "DDHS");
}

static void
before_the_host_reads(void **state)
{
   bool unified = runtime_device_info(devices[0])->unified_memory;
   expect("Kab Rb-", unified ? "DHS" : "DHSCHS");
   expect("Kab Rb- Kcb", unified ? "DHSDHS" : "DHSCHSDHS");
   expect("W-a Ra-", unified ? "" : "CHSCHS");
}

static void
across_batches(void **state)
{
   struct text commands = {0}, recorded = {0};
   for (int i = 0; i < STREAM_BATCH_COMMANDS; i++) {
      text_printf(&commands, "Kab ");
      text_printf(&recorded, i ? "|D" : "D");
   }
   text_printf(&commands, "Kbc");
   text_printf(&recorded, "HSDHS");
   expect(commands.data, recorded.data);
   text_finish(&commands);
   text_finish(&recorded);
}

static void
around_the_copies_of_textures(void **state)
{
   expect("F-i Pij", "F|I|DHS");
   expect("Pij Pji", "D|DHS");
   expect("Pij Cja Cjb", "D|O|CCHS");
   expect("Pji", "DHS");
   expect("F-j Pji", "F|I|DHS");
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      cmocka_unit_test(between_kernels),
      cmocka_unit_test(between_ranges_of_a_buffer),
      cmocka_unit_test(between_kernels_and_transfers),
      cmocka_unit_test(around_unknown_pointers),
      cmocka_unit_test(between_users_of_a_program_variable),
      cmocka_unit_test(before_the_host_reads),
      cmocka_unit_test(across_batches),
      cmocka_unit_test(around_the_copies_of_textures),
   };
   return cmocka_run_group_tests(tests, start, stop);
}
