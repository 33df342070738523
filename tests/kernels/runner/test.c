/* Parses the statements of a test's notation. */
#include "tests/kernels/runner/test.h"

#include <string.h>

/* A table of these ends with a null word. */
struct choice {
   const char *word;
   cl_uint value;
};

static const struct choice argument_kinds[] = {
   {"value", ARGUMENT_VALUE}, {"parent", ARGUMENT_PARENT},   {"part", ARGUMENT_PART},
   {"same", ARGUMENT_SAME},   {"null", ARGUMENT_NULL},       {"local", ARGUMENT_LOCAL},
   {"image", ARGUMENT_IMAGE}, {"sampler", ARGUMENT_SAMPLER}, {NULL, ARGUMENT_BUFFER},
};

static const struct choice image_types[] = {
   {"1d", CL_MEM_OBJECT_IMAGE1D},
   {"1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY},
   {"1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER},
   {"2d", CL_MEM_OBJECT_IMAGE2D},
   {"2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY},
   {"3d", CL_MEM_OBJECT_IMAGE3D},
   {NULL},
};

static const struct choice channel_orders[] = {
   {"r", CL_R}, {"rg", CL_RG}, {"rgba", CL_RGBA}, {"bgra", CL_BGRA}, {NULL},
};

static const struct choice channel_types[] = {
   {"unorm8", CL_UNORM_INT8},
   {"unorm16", CL_UNORM_INT16},
   {"snorm8", CL_SNORM_INT8},
   {"snorm16", CL_SNORM_INT16},
   {"uint8", CL_UNSIGNED_INT8},
   {"uint16", CL_UNSIGNED_INT16},
   {"uint32", CL_UNSIGNED_INT32},
   {"int8", CL_SIGNED_INT8},
   {"int16", CL_SIGNED_INT16},
   {"int32", CL_SIGNED_INT32},
   {"float16", CL_HALF_FLOAT},
   {"float32", CL_FLOAT},
   {NULL},
};

static const struct choice coordinate_modes[] = {{"normalized", CL_TRUE}, {"pixels", CL_FALSE}, {NULL}};

static const struct choice addressing_modes[] = {
   {"none", CL_ADDRESS_NONE},     {"edge", CL_ADDRESS_CLAMP_TO_EDGE},     {"border", CL_ADDRESS_CLAMP},
   {"repeat", CL_ADDRESS_REPEAT}, {"mirror", CL_ADDRESS_MIRRORED_REPEAT}, {NULL},
};

static const struct choice filter_modes[] = {
   {"nearest", CL_FILTER_NEAREST}, {"linear", CL_FILTER_LINEAR}, {NULL}};

static const struct choice *
accept_choice(struct words *words, const struct choice *choice)
{
   while (choice->word && !words_accept(words, choice->word))
      choice++;
   return choice;
}

static cl_uint
parse_choice(struct words *words, const struct choice *choices, const char *what)
{
   const struct choice *choice = accept_choice(words, choices);
   if (!choice->word)
      words_expected(words, what);
   return choice->value;
}

static cl_uint
parse_sizes(struct words *words, size_t sizes[3])
{
   cl_uint count = 0;
   do
      sizes[count++] = words_take_number(words);
   while (count < 3 && words_at_number(words));
   return count;
}

static void
parse_contents(struct words *words, struct argument *argument)
{
   if (words_accept(words, "in")) {
      argument->before = argument->after = data_parse(words, NULL);
   } else if (words_accept(words, "out")) {
      argument->after = data_parse(words, NULL);
   } else if (words_accept(words, "inout")) {
      argument->before = data_parse(words, NULL);
      if (!words_accept(words, "->"))
         words_expected(words, "more data or \"->\"");
      argument->after = data_parse(words, &argument->before);
      if (argument->after.size != argument->before.size)
         words_expected(words, "as many bytes after \"->\" as before it");
   } else {
      words_expected(words, "a statement");
   }
}

static void
parse_image(struct words *words, struct argument *argument)
{
   argument->image_type = parse_choice(words, image_types, "an image type");
   parse_sizes(words, argument->extent);
   argument->format.image_channel_order = parse_choice(words, channel_orders, "a channel order");
   argument->format.image_channel_data_type = parse_choice(words, channel_types, "a channel type");
   parse_contents(words, argument);
}

static void
parse_sampler(struct words *words, cl_sampler_properties *properties)
{
   *properties++ = CL_SAMPLER_NORMALIZED_COORDS;
   *properties++ = parse_choice(words, coordinate_modes, "a kind of coordinates");
   *properties++ = CL_SAMPLER_ADDRESSING_MODE;
   *properties++ = parse_choice(words, addressing_modes, "an addressing mode");
   *properties++ = CL_SAMPLER_FILTER_MODE;
   *properties = parse_choice(words, filter_modes, "a filter mode");
}

static uint32_t
parse_earlier_argument(struct words *words, const struct launch *launch)
{
   const size_t index = words_take_number(words);
   if (index >= launch->arguments.count)
      fail_with("%s: argument %zu does not come earlier", words->path, index);
   return index;
}

static struct argument
parse_argument(struct words *words, const struct launch *launch)
{
   struct argument argument = {.line = words_peek(words)->line, .extent = {1, 1, 1}};
   switch (argument.kind = accept_choice(words, argument_kinds)->value) {
   case ARGUMENT_VALUE: argument.before = data_parse(words, NULL); break;
   case ARGUMENT_BUFFER:
   case ARGUMENT_PARENT: parse_contents(words, &argument); break;
   case ARGUMENT_PART:
      argument.other = parse_earlier_argument(words, launch);
      argument.region.origin = words_take_number(words);
      argument.region.size = words_take_number(words);
      break;
   case ARGUMENT_SAME: argument.other = parse_earlier_argument(words, launch); break;
   case ARGUMENT_NULL: break;
   case ARGUMENT_LOCAL: argument.region.size = words_take_number(words); break;
   case ARGUMENT_IMAGE: parse_image(words, &argument); break;
   case ARGUMENT_SAMPLER: parse_sampler(words, argument.sampler); break;
   }
   return argument;
}

static void
parse_launch_statement(struct words *words, struct launch *launch)
{
   if (words_accept(words, "range"))
      launch->dimensions = parse_sizes(words, launch->range);
   else if (words_accept(words, "group"))
      parse_sizes(words, launch->group);
   else if (words_accept(words, "offset"))
      parse_sizes(words, launch->offset);
   else if (words_accept(words, "prints"))
      launch->printed = arena_format(words->arena, "%s%s", launch->printed, words_take(words));
   else if (words_accept(words, "overflows"))
      launch->overflows = true;
   else
      array_push(words->arena, &launch->arguments, parse_argument(words, launch));
}

static void
parse_statement(struct words *words, struct test *test)
{
   if (words_accept(words, "options")) {
      test->options = words_take(words);
   } else if (words_accept(words, "require")) {
      array_push(words->arena, &test->features, words_take(words));
   } else if (words_accept(words, "refused")) {
      test->refusal = words_take(words);
   } else if (words_accept(words, "source-only")) {
      test->source_only = true;
   } else if (words_accept(words, "specialize")) {
      const cl_uint id = words_take_number(words);
      array_push(words->arena, &test->specializations, (struct specialization){id, data_parse(words, NULL)});
   } else if (words_accept(words, "run")) {
      array_push(words->arena, &test->launches,
                 (struct launch){words_take(words), .dimensions = 1, .range = {1}, .printed = ""});
   } else if (test->launches.count) {
      parse_launch_statement(words, &array_last(&test->launches));
   } else {
      words_expected(words, "a statement");
   }
}

struct test
test_read(struct arena *arena, const char *path)
{
   struct text file = {0};
   if (!text_append_file(&file, path))
      fail_with("cannot read %s: %m", path);
   struct test test = {path, arena_copy(arena, text_string(&file), file.length + 1), .options = ""};
   text_finish(&file);

   struct words words = words_split(arena, path, test.contents);
   while (!words_at_end(&words))
      parse_statement(&words, &test);
   if (!test.launches.count == !test.refusal)
      fail_with("%s: a test has either \"run\" or \"refused\"", path);
   return test;
}
