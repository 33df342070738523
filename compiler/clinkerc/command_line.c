/* The options of clinkerc, and their help. */
#include "compiler/clinkerc/clinkerc.h"

#include <argp.h>
#include <ctype.h>
#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define USAGE_ERROR 2

enum key {
   KEY_IL = 256,
   KEY_EXTENSIONS,
   KEY_LOCAL_SIZE,
   KEY_ARGUMENT,
   KEY_FACTS,
   KEY_ADDRESSING,
   KEY_FEATURES,
   KEY_SUBGROUP_SIZE,
   KEY_PUSH_CONSTANTS,
   KEY_STORAGE_BUFFERS,
   KEY_SKIP,
   KEY_VALIDATE,
};

static const struct argp_option options[] = {
   {.doc = "Input:"},
   {"build-options", 'b', "STRING", 0, "Options as for clBuildProgram"},
   {"extensions", KEY_EXTENSIONS, "STRING", 0, "The extensions and OpenCL C features that source sees"},
   {"specialize", 's', "ID=VALUE", 0, "Set a specialization constant"},
   {"kernel", 'k', "NAME", 0, "Compile only this kernel"},

   {.doc = "Output:"},
   {"output", 'o', "FILE", 0, "Write the kernel as Vulkan SPIR-V"},
   {"il", KEY_IL, "FILE", 0, "Write the Kernel SPIR-V of the one input, and stop"},
   {"layout", 'l', NULL, 0, "Print the argument buffer and the bindings"},
   {"print-after", 'p', "STAGES", 0, "Print the IR after these stages, or 'all'"},
   {"time", 't', NULL, 0, "Print the time of each stage"},

   {.doc = "The launch:"},
   {"local-size", KEY_LOCAL_SIZE, "X[,Y[,Z]]", 0, "Default: reqd_work_group_size, or 64"},
   {"argument", KEY_ARGUMENT, "INDEX=NUMBER", 0,
    "The bytes of a local argument, or the mode of an image or sampler"},
   {"facts", KEY_FACTS, "FACTS", 0, "Any of:"},
   {"addressing", KEY_ADDRESSING, "FORM", 0, "addresses (default) or bound"},

   {.doc = "The device:"},
   {"features", KEY_FEATURES, "FEATURES", 0, "Instead of those marked *:"},
   {"subgroup-size", KEY_SUBGROUP_SIZE, "SIZE", 0, "Default: 8"},
   {"push-constants", KEY_PUSH_CONSTANTS, "BYTES", 0, "Default: 128"},
   {"storage-buffers", KEY_STORAGE_BUFFERS, "COUNT", 0, "Default: 16"},

   {.doc = "Debugging:"},
   {"skip", KEY_SKIP, "PASSES", 0, "Leave out these optional passes"},
   {"validate", KEY_VALIDATE, NULL, 0, "Check the IR after every stage"},
   {0},
};

struct named_bits {
   const char *name;
   uint32_t bits;
};

static const struct named_bits facts[] = {
   {"no-offset", COMPILER_FACT_NO_OFFSET},
   {"one-dispatch", COMPILER_FACT_ONE_DISPATCH},
   {"small-range", COMPILER_FACT_SMALL_RANGE},
   {"distinct", COMPILER_FACT_DISTINCT},
   {0},
};

static const struct named_bits addressing_forms[] = {
   {"addresses", 0},
   {"bound", COMPILER_FACT_BINDABLE},
   {0},
};

static const struct named_bits features[] = {
   {"device-addresses", COMPILER_FEATURE_DEVICE_ADDRESSES},
   {"fp16", COMPILER_FEATURE_FP16},
   {"fp64", COMPILER_FEATURE_FP64},
   {"preserve-specials", COMPILER_FEATURE_PRESERVE_SPECIALS},
   {"round-to-even", COMPILER_FEATURE_ROUND_TO_EVEN},
   {"preserve-denormals", COMPILER_FEATURE_PRESERVE_DENORMALS},
   {"fused-fma", COMPILER_FEATURE_FUSED_FMA},
   {"exact-division", COMPILER_FEATURE_EXACT_DIVISION},
   {"fp32-denormals", COMPILER_FEATURE_FP32_DENORMALS},
   {"fp64-denormals", COMPILER_FEATURE_FP64_DENORMALS},
   {"images", COMPILER_FEATURE_IMAGES},
   {"read-write-images", COMPILER_FEATURE_READ_WRITE_IMAGES},
   {"int64-atomics", COMPILER_FEATURE_INT64_ATOMICS},
   {"float-atomic-add", COMPILER_FEATURE_FLOAT_ATOMIC_ADD},
   {"exact-fp64-division", COMPILER_FEATURE_EXACT_FP64_DIVISION},
   {"subgroups", COMPILER_FEATURE_SUBGROUPS},
   {"subgroup-arithmetic", COMPILER_FEATURE_SUBGROUP_ARITHMETIC},
   {"subgroup-clustered", COMPILER_FEATURE_SUBGROUP_CLUSTERED},
   {"subgroup-extended-types", COMPILER_FEATURE_SUBGROUP_EXTENDED_TYPES},
   {0},
};

/* The default device has everything except the exact floating point that Vulkan does not promise. */
#define UNPROMISED                                                                                           \
   (COMPILER_FEATURE_PRESERVE_DENORMALS | COMPILER_FEATURE_FUSED_FMA | COMPILER_FEATURE_EXACT_DIVISION |     \
    COMPILER_FEATURE_EXACT_FP64_DIVISION | COMPILER_FEATURE_FP32_DENORMALS |                                 \
    COMPILER_FEATURE_FP64_DENORMALS)

static struct compiler_target
default_target(void)
{
   struct compiler_target target = {.push_constant_size = 128, .storage_buffers = 16, .subgroup_size = 8};
   for (const struct named_bits *feature = features; feature->name; feature++)
      target.features |= feature->bits & ~UNPROMISED;
   return target;
}

/* Argp frees the result unless it is `help`. */
static char *
complete_help(int key, const char *help, void *input)
{
   const struct named_bits *table = key == KEY_FEATURES ? features : key == KEY_FACTS ? facts : NULL;
   if (!table)
      return (char *)help;

   struct text text = {0};
   text_printf(&text, "%s", help);
   for (; table->name; table++)
      text_printf(&text, " %s%s", table->name, key == KEY_FEATURES && table->bits & ~UNPROMISED ? "*" : "");
   return text.data;
}

static uint32_t
parse_names(char *list, const struct named_bits *table, const char *what)
{
   uint32_t bits = 0;
   for (const char *name; (name = strtok_r(NULL, ",", &list));) {
      const struct named_bits *entry = table;
      while (entry->name && strcmp(entry->name, name) != 0)
         entry++;
      if (!entry->name)
         errx(USAGE_ERROR, "unknown %s '%s'; see --help", what, name);
      bits |= entry->bits;
   }
   return bits;
}

static uint32_t
parse_number(const char *string, uint32_t least)
{
   char *end;
   unsigned long long number = strtoull(string, &end, 10);
   if (!isdigit((unsigned char)*string) || *end || number < least || number > UINT32_MAX)
      errx(USAGE_ERROR, "'%s' is not a number from %u to %u", string, least, UINT32_MAX);
   return (uint32_t)number;
}

static void
parse_local_size(char *list, uint32_t sizes[3])
{
   for (uint32_t i = 0; list; i++) {
      if (i == 3)
         errx(USAGE_ERROR, "the local size has more than 3 dimensions");
      sizes[i] = parse_number(strsep(&list, ","), 1);
   }
}

/* Returns the number before the equals sign, and leaves `string` at the value. */
static uint32_t
parse_assignment(char **string)
{
   const char *number = strsep(string, "=");
   if (!*string)
      errx(USAGE_ERROR, "'%s' lacks '=' and a value", number);
   return parse_number(number, 0);
}

static void
parse_argument(struct command *command, char *string)
{
   uint32_t index = parse_assignment(&string);
   if (index >= COMPILER_MAX_ARGUMENTS)
      errx(USAGE_ERROR, "no kernel has an argument %u", index);
   command->argument_facts[index] = parse_number(string, 0);
}

static void
parse_specialization(struct command *command, char *string)
{
   uint32_t id = parse_assignment(&string);
   if (command->specialization_count == MAX_SPECIALIZATIONS)
      errx(USAGE_ERROR, "more than %d specialization constants", MAX_SPECIALIZATIONS);
   command->specializations[command->specialization_count++] = (struct specialization){id, string};
}

uint64_t
command_parse_bits(const char *string, uint32_t size)
{
   char *end;
   uint64_t bits = 0;
   bool fits = size == sizeof(float) || size == sizeof(double);
   errno = 0;
   if (!strchr(string, '.')) {
      bits = *string == '-' ? (uint64_t)strtoll(string, &end, 0) : strtoull(string, &end, 0);
      fits = *string == '-' ? sign_extend(bits, size * 8) == (int64_t)bits : bits <= low_bits(size * 8);
   } else if (size == sizeof(float)) {
      memcpy(&bits, &(float){strtof(string, &end)}, sizeof(float));
   } else {
      memcpy(&bits, &(double){strtod(string, &end)}, sizeof(double));
   }

   if (!fits || errno || end == string || *end)
      errx(USAGE_ERROR, "'%s' is not a number of %u bytes", string, size);
   return bits & low_bits(size * 8);
}

static error_t
parse_option(int key, char *value, struct argp_state *state)
{
   struct command *command = state->input;
   switch (key) {
   case 'b': command->build_options = value; break;
   case KEY_EXTENSIONS: command->extensions = value; break;
   case 's': parse_specialization(command, value); break;
   case 'k': command->kernel = value; break;
   case 'o': command->output = value; break;
   case KEY_IL: command->il_output = value; break;
   case 'l': command->layout = true; break;
   case 'p': command->print_after = value; break;
   case 't': command->time = true; break;
   case KEY_LOCAL_SIZE: parse_local_size(value, command->variant.local_size); break;
   case KEY_ARGUMENT: parse_argument(command, value); break;
   case KEY_FACTS: command->variant.facts |= parse_names(value, facts, "fact"); break;
   case KEY_ADDRESSING:
      command->variant.facts |= parse_names(value, addressing_forms, "addressing form");
      break;
   case KEY_FEATURES: command->target.features = parse_names(value, features, "feature"); break;
   case KEY_SUBGROUP_SIZE: command->target.subgroup_size = parse_number(value, 1); break;
   case KEY_PUSH_CONSTANTS: command->target.push_constant_size = parse_number(value, 128) & ~3u; break;
   case KEY_STORAGE_BUFFERS: command->target.storage_buffers = parse_number(value, 4); break;
   case KEY_SKIP: command->inspection.skip = value; break;
   case KEY_VALIDATE: command->inspection.validate = true; break;
   case ARGP_KEY_NO_ARGS: argp_error(state, "no input file"); break;
   case ARGP_KEY_ARGS:
      command->inputs = state->argv + state->next;
      command->input_count = (uint32_t)(state->argc - state->next);
      break;
   default: return ARGP_ERR_UNKNOWN;
   }
   return 0;
}

void
command_parse(struct command *command, int argument_count, char **arguments)
{
   static const struct argp parser = {
      options,
      parse_option,
      "FILE...",
      "Compiles and links OpenCL C or Kernel SPIR-V files to Vulkan SPIR-V. Lists are separated by commas.",
      .help_filter = complete_help,
   };
   argp_program_version = "clinkerc " CLINKER_VERSION;
   argp_err_exit_status = USAGE_ERROR;

   *command = (struct command){.target = default_target()};
   command->variant.argument_facts = command->argument_facts;
   argp_parse(&parser, argument_count, arguments, 0, NULL, command);

   if (command->il_output && (command->input_count > 1 || command->output))
      errx(USAGE_ERROR, "--il takes one input, and cannot be combined with --output");
   if (!is_power_of_two(command->target.subgroup_size) || command->target.subgroup_size > 128)
      errx(USAGE_ERROR, "the sub-group size must be a power of two up to 128");
   command->target.subgroup_sizes = command->target.subgroup_size;
   if (!(command->target.features & COMPILER_FEATURE_DEVICE_ADDRESSES))
      command->variant.facts |= COMPILER_FACT_BINDABLE;
}
