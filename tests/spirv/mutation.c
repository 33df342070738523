/* Damages modules at random and builds them: spirv-mutation FIRST_SEED COUNT FILE...
 *
 * The files are .spvasm or binary. Whatever the damage, the compiler must give a shader or say why not, and
 * never make IR that its own validator refuses. A seed and a file decide a run, so a count of 1 repeats one.
 */
#include "tests/spirv/modules.h"
#include "tests/support/random.h"
#include "tests/support/translate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEADER_WORDS 5
#define BOUND_WORD 3
#define MOST_MUTATIONS 3
#define VALIDATOR_MESSAGE "in function '"

struct victim {
   const uint32_t *original;
   uint32_t *words;
   uint32_t *starts; /* Of its instructions. */
   uint32_t instruction_count;
   struct random random;
};

static uint32_t
any_instruction(struct victim *victim)
{
   return victim->starts[random_below(&victim->random, victim->instruction_count)];
}

/* The same word of an instruction with the same word under `mask` at its start, which often still fits. */
static uint32_t
word_of_a_similar_instruction(struct victim *victim, uint32_t start, uint32_t index, uint32_t mask)
{
   uint32_t other;
   do
      other = any_instruction(victim);
   while ((victim->original[other] ^ victim->original[start]) & mask);
   return victim->original[other + index];
}

static void
mutate(struct victim *victim)
{
   static const uint32_t extremes[] = {0,  1,  2,   3,     8,         16,       33,
                                       64, 65, 255, 65536, INT32_MAX, 1u << 31, UINT32_MAX};
   const uint32_t length_mask = 0xffff0000;
   struct random *random = &victim->random;
   uint32_t start = any_instruction(victim), length = victim->original[start] >> 16;
   uint32_t index = random_bits(random) & 1 ? length - 1 : random_below(random, length);
   uint32_t *word = &victim->words[start + index];

   switch (random_below(random, 8)) {
   case 0: *word ^= 1u << random_below(random, 32); break;
   case 1: *word = extremes[random_below(random, ARRAY_LENGTH(extremes))]; break;
   case 2: *word = random_below(random, victim->original[BOUND_WORD]); break;
   case 3: *word += random_below(random, 9) - 4; break;
   case 4: victim->words[start] = word_of_a_similar_instruction(victim, start, 0, length_mask); break;
   case 5: victim->words[start] += random_below(random, 9) - 4; break;
   default: *word = word_of_a_similar_instruction(victim, start, index, UINT32_MAX); break;
   }
}

static struct text
load_module(const char *path)
{
   struct text file = {0}, module = {0};
   if (!text_append_file(&file, path))
      fail_with("cannot read %s: %m", path);
   if (!strstr(path, ".spvasm"))
      return file;

   if (!translate_assembly(text_string(&file), &module))
      fail_with("cannot assemble %s:\n%s", path, text_string(&module));
   text_finish(&file);
   return module;
}

/* Returns whether the damaged module still compiles. */
static bool
run_seed(const char *path, struct victim *victim, size_t size, uint64_t seed)
{
   victim->random = (struct random){seed};
   memcpy(victim->words, victim->original, size);
   for (uint32_t left = 1 + random_below(&victim->random, MOST_MUTATIONS); left; left--)
      mutate(victim);

   struct text log = {0};
   if (compiler_module_check(victim->words, size, &log) == COMPILER_SUCCESS)
      compiler_module_specialization_size(victim->words, size, 1);

   enum compiler_status status = build(&full_target, &(struct compiler_module){victim->words, size}, 1, &log);
   if ((status == COMPILER_SUCCESS) != (log.length == 0) || strstr(text_string(&log), VALIDATOR_MESSAGE))
      fail_with("%s, seed %llu: status %d with the log:\n%s", path, (unsigned long long)seed, status,
                text_string(&log));
   text_finish(&log);
   return status == COMPILER_SUCCESS;
}

static void
run_file(const char *path, uint64_t first_seed, uint64_t count)
{
   struct text module = load_module(path);
   struct victim victim = {(const uint32_t *)module.data, allocate(module.length), allocate(module.length)};
   for (uint32_t start = HEADER_WORDS; start < module.length / 4; start += victim.original[start] >> 16)
      victim.starts[victim.instruction_count++] = start;

   /* The name comes first, so that a crash has one. */
   printf("%s: ", path);
   fflush(stdout);
   unsigned compiled = 0;
   for (uint64_t seed = first_seed; seed < first_seed + count; seed++)
      compiled += run_seed(path, &victim, module.length, seed);
   printf("%u still compile\n", compiled);

   free(victim.words);
   free(victim.starts);
   text_finish(&module);
}

int
main(int count, char **arguments)
{
   if (count < 4)
      fail_with("usage: spirv-mutation FIRST_SEED COUNT FILE...");
   for (int i = 3; i < count; i++)
      run_file(arguments[i], strtoull(arguments[1], NULL, 10), strtoull(arguments[2], NULL, 10));
   return EXIT_SUCCESS;
}
