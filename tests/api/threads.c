/* Many threads on one context, queue and program. */
#include "tests/api/api.h"

#include <pthread.h>

#define THREADS 4
#define ROUNDS 50

/* Counts the wrong results, as only the main thread may assert. */
static atomic_int mistakes;

static void *
work(void *shared)
{
   for (int round = 0; round < ROUNDS; round++)
      mistakes += run_program(shared) != -2;

   cl_program own = host_build_source(&host, "kernel void k(global int *out) { *out *= 3; }", NULL);
   mistakes += run_program(own) != -3;
   CL_CHECK(clReleaseProgram(own));
   return NULL;
}

static void
threads_share_objects(void **state)
{
   cl_program program = host_build_source(&host, "kernel void k(global int *out) { *out *= 2; }", NULL);
   void (*handler)(void) = failure_handler;
   failure_handler = NULL;
   pthread_t threads[THREADS];
   for (int i = 0; i < THREADS; i++)
      assert_int_equal(pthread_create(&threads[i], NULL, work, program), 0);
   for (int i = 0; i < THREADS; i++)
      pthread_join(threads[i], NULL);
   failure_handler = handler;

   assert_int_equal(mistakes, 0);
   assert_int_equal(CL_QUERY(cl_uint, clGetProgramInfo, program, CL_PROGRAM_REFERENCE_COUNT), 1);
   CL_CHECK(clReleaseProgram(program));
}

TEST_GROUP(thread, cmocka_unit_test(threads_share_objects));
