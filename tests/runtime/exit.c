/* Leaves main() while the driver is still compiling and running kernels. The work must end before the driver
 * does. */
#include "tests/runtime/fixture.h"

#include <stdlib.h>
#include <unistd.h>

#define LAUNCHES 200

static int result;

static void
check_result(void)
{
   if (result != LAUNCHES)
      _exit(EXIT_FAILURE);
}

int
main(void)
{
   atexit(check_result);
   fixture_start(NULL);
   struct runtime_program *program =
      make_program(devices[0], "kernel void count(global int *n) { *n += 1; }");
   struct runtime_memory *counter = make_buffer(sizeof(result), &result);
   for (int i = 0; i < LAUNCHES; i++)
      launch(LATER(), find_kernel(program, "count"), 1, ARGUMENTS({.memory = counter}));
   assert_success(runtime_enqueue_read(LATER(), counter, &result, BYTES(0, 0, sizeof(result))));
   runtime_memory_release(counter);
   runtime_program_release(program);
   return EXIT_SUCCESS;
}
