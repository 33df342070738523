/* From a program that the driver has never seen, in each form, to its first result. Drivers put work off
 * until the first launch, so the build alone says little.
 */
#include "tests/benchmark/first_result.h"
#include "tests/support/clock.h"

/* Stands in the IL where each sample puts its own seed. */
#define PLACEHOLDER_SEED 0x5eed5eedu

/* A platform's workers share its caches, so each measure has seeds of its own. */
static uint32_t
new_seed(const struct trial *trial)
{
   return (uint32_t)(trial->measure - build_measures + 1) << 20 | trial->count;
}

static double
finish(const struct trial *trial, cl_program program, uint32_t seed, double start)
{
   const double seconds = first_result(trial->host, program, seed) - start;
   CL_CHECK(clReleaseProgram(program));
   return seconds;
}

static bool
has_linker(struct trial *trial)
{
   return CL_QUERY(cl_bool, clGetDeviceInfo, trial->host->device, CL_DEVICE_LINKER_AVAILABLE);
}

static cl_program
create(const struct trial *trial, struct text source)
{
   cl_program program =
      CL_CREATE(clCreateProgramWithSource, trial->host->context, 1, (const char *[]){source.data}, NULL);
   text_finish(&source);
   return program;
}

static double
build_source(struct trial *trial)
{
   const uint32_t seed = new_seed(trial);
   const double start = clock_seconds();
   cl_program program = create(trial, first_result_source(seed));
   host_build(trial->host, program, NULL);
   return finish(trial, program, seed, start);
}

static bool
prepare_il(struct trial *trial)
{
   struct text source = first_result_source(PLACEHOLDER_SEED);
   const struct text il = trial_il(trial, source.data, "");
   text_finish(&source);
   trial->state = arena_copy(&trial->arena, &il, sizeof(il));
   return trial_has_il(trial);
}

static double
build_il(struct trial *trial)
{
   const struct text *il = trial->state;
   const uint32_t seed = new_seed(trial);
   uint32_t *words = arena_copy(&trial->arena, il->data, il->length);
   for (size_t i = 0; i < il->length / sizeof(*words); i++) {
      if (words[i] == PLACEHOLDER_SEED)
         words[i] = seed;
   }

   const double start = clock_seconds();
   return finish(trial, host_build_il(trial->host, words, il->length, NULL), seed, start);
}

static double
link_objects(struct trial *trial)
{
   const uint32_t seed = new_seed(trial);
   const cl_program objects[] = {
      create(trial, first_result_kernel_source()),
      create(trial, first_result_function_source(seed)),
   };
   for (size_t i = 0; i < ARRAY_LENGTH(objects); i++)
      CL_CHECK(clCompileProgram(objects[i], 0, NULL, NULL, 0, NULL, NULL, NULL, NULL));

   const double start = clock_seconds();
   cl_program program = CL_CREATE(clLinkProgram, trial->host->context, 0, NULL, NULL, ARRAY_LENGTH(objects),
                                  objects, NULL, NULL);
   const double seconds = finish(trial, program, seed, start);
   for (size_t i = 0; i < ARRAY_LENGTH(objects); i++)
      CL_CHECK(clReleaseProgram(objects[i]));
   return seconds;
}

/* An application saves a binary straight after the build, and loads it in a later run. */
static double
load_binary(struct trial *trial)
{
   const struct host *host = trial->host;
   const uint32_t seed = new_seed(trial);
   cl_program original = create(trial, first_result_source(seed));
   host_build(host, original, NULL);
   const size_t size = CL_QUERY(size_t, clGetProgramInfo, original, CL_PROGRAM_BINARY_SIZES);
   const unsigned char *binary = arena_new_array(&trial->arena, unsigned char, size);
   CL_CHECK(clGetProgramInfo(original, CL_PROGRAM_BINARIES, sizeof(binary), &binary, NULL));
   finish(trial, original, seed, 0);

   const double start = clock_seconds();
   cl_program program =
      CL_CREATE(clCreateProgramWithBinary, host->context, 1, &host->device, &size, &binary, NULL);
   host_build(host, program, NULL);
   return finish(trial, program, seed, start);
}

const struct measure build_measures[] = {
   {"source to result", trial_has_compiler, build_source},
   {"IL to result", prepare_il, build_il},
   {"link to result", has_linker, link_objects},
   {"binary to result", trial_has_compiler, load_binary},
   {0},
};
