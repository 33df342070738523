/* What a text case cannot show: loading in pieces, damaged text, and IR that no text can express. */
#include "compiler/ir/parse.h"
#include "compiler/ir/print.h"
#include "compiler/ir/validate.h"
#include "tests/ir/fixture.h"

#include <stdlib.h>
#include <string.h>

static const char sample[] = "object @table constant size 8 align 1 data 0000000000000000\n"
                             "object @own private size 4 align 1\n"
                             "relocation @table 0 @table\n"
                             "function @\"g!\"(f32 %0) -> i32\n"
                             "function @f(f32 %0) {\n"
                             "b0:\n"
                             "   %1 = fadd f32 %0, 1.5\n"
                             "   %2 = call @\"g!\"(%1)\n"
                             "   store constant @own, @table align 1\n"
                             "   return\n"
                             "}\n";

static void
pieces_share_names(struct ir_context *context, void *data)
{
   struct ir_module *module = ir_module_create(context);
   struct ir_function *declared = ir_function_create(module, "f");
   struct ir_symbols symbols = {0};
   ir_add_parameter(declared, IR_F32);
   *map_insert(&context->arena, &symbols.functions, "f", 1) = declared;

   ir_parse_into(module, &symbols, sample, strlen(sample));
   ir_validate(declared);
   assert_int_equal(declared->blocks.count, 1);

   ir_parse_into(module, &symbols, sample, strstr(sample, "function @f") - sample);
   assert_int_equal(module->functions.count, 2);
   assert_int_equal(module->objects.count, 3);
   assert_int_equal(module->objects.items[2]->space, IR_PRIVATE);
   assert_int_equal(module->objects.items[0]->relocations.count, 1);
}

static void
a_printed_function_stands_alone(struct ir_context *context, void *data)
{
   struct text text = {0};
   ir_print_function(fixture_parse(context, sample)->functions.items[1], &text);
   struct ir_module *module = fixture_parse(context, text_string(&text));
   assert_int_equal(module->objects.count, 2);
   assert_int_equal(module->functions.count, 2);
   text_finish(&text);
}

static void
windows_text_reads(struct ir_context *context, void *data)
{
   struct ir_module *module =
      fixture_parse(context, "\xef\xbb\xbf; caf\xc3\xa9\r\nfunction @f() {\r\nb0:\r\n\treturn\r\n}\r\n");
   assert_int_equal(module->functions.items[0]->blocks.count, 1);
}

static void
parse_text(struct ir_context *context, void *data)
{
   const struct text *text = data;
   ir_parse(context, text->data, text->length);
}

/* Each piece has an allocation of its exact size, so a sanitizer sees any read past the end. */
static void
a_cut_body_is_refused(void **state)
{
   for (size_t length = strchr(sample, '{') - sample + 1; sample[length + 1]; length++) {
      struct text text = {.data = memcpy(malloc(length), sample, length), .length = length};
      fixture_run(parse_text, &text, "line ");
      text_finish(&text);
   }
}

enum damage {
   NULL_OPERAND,
   REMOVED_OPERAND,
   FOREIGN_PARAMETER,
   FOREIGN_CONSTANT,
   FOREIGN_OBJECT,
   DAMAGE_COUNT
};

static void
validate_damaged(struct ir_context *context, void *data)
{
   struct ir_function *function = fixture_parse(context, sample)->functions.items[1];
   struct ir_function *other = fixture_parse(context, sample)->functions.items[1];
   struct ir_value *sum = function->blocks.items[0]->first, *store = sum->next->next;

   switch (*(enum damage *)data) {
   case NULL_OPERAND: sum->operands[0] = NULL; break;
   case REMOVED_OPERAND: ir_remove(sum); break;
   case FOREIGN_PARAMETER: sum->operands[0] = other->parameters.items[0]; break;
   case FOREIGN_CONSTANT: sum->operands[1] = other->blocks.items[0]->first->operands[1]; break;
   default: store->operands[1] = ir_address(function, other->module->objects.items[0]);
   }
   ir_validate(function);
}

static void
operands_from_elsewhere_are_refused(void **state)
{
   for (enum damage damage = 0; damage < DAMAGE_COUNT; damage++)
      fixture_run(validate_damaged, &damage, "an operand is not in the function");
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      fixture_test(pieces_share_names),
      fixture_test(a_printed_function_stands_alone),
      fixture_test(windows_text_reads),
      cmocka_unit_test(a_cut_body_is_refused),
      cmocka_unit_test(operands_from_elsewhere_are_refused),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
