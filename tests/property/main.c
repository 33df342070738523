/* Random kernels must give the same result as their unoptimised IR does in the interpreter: after the
 * optimiser, or with --device on the first OpenCL device.
 *
 * The first kernel that differs is reduced and saved, and ends the run.
 */
#include "tests/property/execute.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define USAGE "usage: property graphs|programs [--seed FIRST] [--count N] [--device] [--save]"

static const char *const kind_names[] = {[RECIPE_GRAPH] = "graphs", [RECIPE_PROGRAM] = "programs"};

struct options {
   enum recipe_kind kind;
   uint64_t seed, count;
   bool device;
   bool save; /* Each module before it runs, for a fault that ends the process. */
};

enum verdict {
   VERDICT_SAME,
   VERDICT_NO_REFERENCE,
   VERDICT_REFUSED,
   VERDICT_DIFFERENT,
};

static void
run_out_of_memory(struct arena *arena)
{
   fail_with("out of memory");
}

static void
save_module(const struct recipe *recipe, word_list module)
{
   const char *path =
      arena_format(recipe->arena, "%s-%" PRIu64 ".spv", kind_names[recipe->kind], recipe->seed);
   FILE *file = fopen(path, "wbe");
   if (!file || fwrite(module.items, sizeof(uint32_t), module.count, file) != module.count ||
       fclose(file) != 0)
      fail_with("cannot write %s: %m", path);
   fprintf(stderr, "saved %s\n", path);
}

static void
fill_memory(struct kernel_memory *memory, uint64_t seed)
{
   struct random random = {~seed};
   for (unsigned buffer = 0; buffer < BUFFER_COUNT; buffer++) {
      for (unsigned i = 0; i < BUFFER_SIZE; i++)
         memory->buffers[buffer][i] = random_bits(&random);
   }
   memory->number = random_bits(&random);
   memory->is_aliased = one_in(&random, 3);
}

static enum verdict
compare(const struct kernel_memory *expected, const struct kernel_memory *actual, struct text *log)
{
   for (unsigned buffer = 0; buffer < BUFFER_COUNT; buffer++) {
      for (unsigned i = 0; i < BUFFER_SIZE; i++) {
         if (actual->buffers[buffer][i] != expected->buffers[buffer][i]) {
            text_printf(log, "byte %u of argument %u is 0x%02x, not 0x%02x\n", i, buffer,
                        actual->buffers[buffer][i], expected->buffers[buffer][i]);
            return VERDICT_DIFFERENT;
         }
      }
   }
   return VERDICT_SAME;
}

/* `host` is null without a device. Replaces the log. */
static enum verdict
judge(struct recipe *recipe, const struct host *host, struct text *log)
{
   word_list module = generate_kernel(recipe);
   struct kernel_memory expected;
   fill_memory(&expected, recipe->seed);
   struct kernel_memory actual = expected;

   text_finish(log);
   if (!execute_reference(module, &expected, log)) {
      text_printf(log, "(before the optimiser)\n");
      return VERDICT_NO_REFERENCE;
   }
   if (!(host ? execute_on_device(host, module, &actual, log) : execute_optimized(module, &actual, log)))
      return VERDICT_REFUSED;
   return compare(&expected, &actual, log);
}

/* Leaves out each piece without which the verdict stays, until none is left to drop. */
static void
reduce(struct recipe *recipe, const struct host *host, enum verdict verdict, struct text *log)
{
   uint32_t omitted_before;
   do {
      omitted_before = recipe->omitted.count;
      for (uint32_t i = 0; i < recipe->pieces.count;) {
         array_push(recipe->arena, &recipe->omitted, recipe->pieces.items[i]);
         if (judge(recipe, host, log) != verdict) {
            recipe->omitted.count--;
            generate_kernel(recipe);
            i++;
         }
      }
   } while (recipe->omitted.count > omitted_before);
}

static bool
check_seed(const struct options *options, const struct host *host, uint64_t seed)
{
   struct arena arena = {.exhausted = run_out_of_memory, .limit = SIZE_MAX};
   struct recipe recipe = {.kind = options->kind, .seed = seed, .arena = &arena};
   struct text log = {0};
   if (options->save)
      save_module(&recipe, generate_kernel(&recipe));

   enum verdict verdict = judge(&recipe, host, &log);
   if (verdict != VERDICT_SAME) {
      fprintf(stderr, "seed %" PRIu64 " fails: %s", seed, text_string(&log));
      reduce(&recipe, host, verdict, &log);
      judge(&recipe, host, &log);
      fprintf(stderr, "reduced to %u pieces: %s", recipe.pieces.count, text_string(&log));
      save_module(&recipe, generate_kernel(&recipe));
   }

   text_finish(&log);
   arena_finish(&arena);
   return verdict == VERDICT_SAME;
}

static uint64_t
parse_number(const char *text)
{
   char *end;
   uint64_t number = strtoull(text, &end, 10);
   if (end == text || *end)
      fail_with("'%s' is not a number", text);
   return number;
}

static struct options
parse_options(int count, char **arguments)
{
   static const struct option long_options[] = {
      {"seed", required_argument, NULL, 's'},
      {"count", required_argument, NULL, 'c'},
      {"device", no_argument, NULL, 'd'},
      {"save", no_argument, NULL, 'w'},
      {0},
   };
   struct options options = {.count = 100};
   for (int option; (option = getopt_long(count, arguments, "", long_options, NULL)) != -1;) {
      switch (option) {
      case 's': options.seed = parse_number(optarg); break;
      case 'c': options.count = parse_number(optarg); break;
      case 'd': options.device = true; break;
      case 'w': options.save = true; break;
      default: fail_with(USAGE);
      }
   }

   for (; optind + 1 == count && options.kind < ARRAY_LENGTH(kind_names); options.kind++) {
      if (strcmp(arguments[optind], kind_names[options.kind]) == 0)
         return options;
   }
   fail_with(USAGE);
}

int
main(int count, char **arguments)
{
   struct options options = parse_options(count, arguments);
   struct host host = options.device ? host_open(NULL) : (struct host){0};

   uint64_t passed = 0;
   while (passed < options.count &&
          check_seed(&options, options.device ? &host : NULL, options.seed + passed))
      passed++;
   printf("%" PRIu64 " of %" PRIu64 " %s agree\n", passed, options.count, kind_names[options.kind]);

   if (options.device)
      host_close(&host);
   return passed < options.count;
}
