/* The interpreter is the reference of other tests, so here it is held against results worked out in C. */
#include "compiler/ir/interpret.h"
#include "tests/ir/fixture.h"

#define STEP_LIMIT 10000

static void
calls_and_phis_work(struct ir_context *context, void *data)
{
   struct ir_module *module = fixture_parse(context, "function @difference(i32 %n) -> i32 {\n"
                                                     "entry:\n"
                                                     "   %pair = call @swap(i32 10, i32 3, %n)\n"
                                                     "   %a = extract i32 %pair, 0\n"
                                                     "   %b = extract i32 %pair, 1\n"
                                                     "   %result = sub i32 %a, %b\n"
                                                     "   return %result\n"
                                                     "}\n"
                                                     "function @swap(i32 %x, i32 %y, i32 %n) -> i32, i32 {\n"
                                                     "entry:\n"
                                                     "   jump loop\n"
                                                     "loop:\n"
                                                     "   %a = phi i32 entry: %x, loop: %b\n"
                                                     "   %b = phi i32 entry: %y, loop: %a\n"
                                                     "   %i = phi i32 entry: 0, loop: %next\n"
                                                     "   %next = add i32 %i, 1\n"
                                                     "   %again = ult i32 %i, %n\n"
                                                     "   branch %again, loop, done\n"
                                                     "done:\n"
                                                     "   return %a, %b\n"
                                                     "}\n");
   for (uint64_t swaps = 0; swaps < 4; swaps++) {
      uint64_t result;
      ir_interpret_function(module->functions.items[0], &swaps, &result, STEP_LIMIT);
      assert_int_equal(result, swaps % 2 ? (uint32_t)-7 : 7);
   }
}

static void
relocations_are_applied(struct ir_context *context, void *data)
{
   struct ir_module *module = fixture_parse(context, "object @pointer constant size 8 data 0200000000000000\n"
                                                     "object @bytes constant size 4 data 0a0b0c0d\n"
                                                     "relocation @pointer 0 @bytes\n"
                                                     "function @f() -> i16 {\n"
                                                     "entry:\n"
                                                     "   %p = load constant @pointer\n"
                                                     "   %x = load i16 %p\n"
                                                     "   return %x\n"
                                                     "}\n");
   uint64_t result;
   ir_interpret_function(module->functions.items[0], NULL, &result, STEP_LIMIT);
   assert_int_equal(result, 0x0d0c);
}

/* Each work-item outputs the sum of the global ids in its group. */
static void
groups_share_local_memory(struct ir_context *context, void *data)
{
   struct ir_module *module = fixture_parse(context, "object @out global argument 0\n"
                                                     "object @sum local argument 1\n"
                                                     "object @own private size 8\n"
                                                     "function @f() {\n"
                                                     "entry:\n"
                                                     "   %id = system.global_id i64 0\n"
                                                     "   store i64 @own, %id\n"
                                                     "   atomic.store i64 @sum, 0\n"
                                                     "   barrier\n"
                                                     "   %old = atomic.add i64 @sum, %id\n"
                                                     "   barrier\n"
                                                     "   %index = load i64 @own\n"
                                                     "   %offset = mul i64 %index, 8\n"
                                                     "   %p = ptr_add global @out, %offset\n"
                                                     "   copy %p, @sum, 8\n"
                                                     "   return\n"
                                                     "}\n"
                                                     "kernel @f(global, local) = @f\n");
   const struct ir_interpreter_range range = {.dimensions = 1, .offset = {1}, .size = {5}, .local_size = {3}};
   uint64_t out[6] = {0}, expected[6] = {0, 6, 6, 6, 9, 9};
   const struct ir_interpreter_argument arguments[] = {{out, sizeof(out)}, {NULL, 8}};
   ir_interpret_kernel(module->kernels.items[0], &range, arguments, STEP_LIMIT);
   assert_memory_equal(out, expected, sizeof(out));
}

static void
groups_compute_together(struct ir_context *context, void *data)
{
   struct ir_module *module = fixture_parse(context, "object @out global argument 0\n"
                                                     "function @f() {\n"
                                                     "entry:\n"
                                                     "   %id = system.local_id i64 0\n"
                                                     "   %x = sub i64 5, %id\n"
                                                     "   %all = group_scan.add.reduce i64 %x\n"
                                                     "   %up_to = group_scan.mul.inclusive i64 %x\n"
                                                     "   %before = group_scan.umin.exclusive i64 %x\n"
                                                     "   %last = group_broadcast i64 %x, 2\n"
                                                     "   %offset = mul i64 %id, 32\n"
                                                     "   %p = ptr_add global @out, %offset\n"
                                                     "   store i64 %p, %all, %up_to, %before, %last\n"
                                                     "   %sum = ptr_add global @out, 96\n"
                                                     "   %old = atomic.fadd i64 %sum, 0x3ff0000000000000\n"
                                                     "   return\n"
                                                     "}\n"
                                                     "kernel @f(global) = @f\n");
   const struct ir_interpreter_range range = {.dimensions = 1, .size = {3}, .local_size = {3}};
   const uint64_t expected[] = {12, 5, UINT64_MAX, 3, 12, 20, 5, 3, 12, 60, 4, 3, 0x4008000000000000};
   uint64_t out[ARRAY_LENGTH(expected)] = {0};
   ir_interpret_kernel(module->kernels.items[0], &range, &(struct ir_interpreter_argument){out, sizeof(out)},
                       STEP_LIMIT);
   assert_memory_equal(out, expected, sizeof(out));
}

static void
run_body(struct ir_context *context, void *body)
{
   const struct ir_interpreter_range range = {.dimensions = 2, .size = {1, 2}, .local_size = {1, 2}};
   const char *text = arena_format(&context->arena,
                                   "object @o private size 8\n"
                                   "function @f() {\nentry:\n%s\nreturn\n}\n"
                                   "kernel @f() = @f\n",
                                   (const char *)body);
   ir_interpret_kernel(fixture_parse(context, text)->kernels.items[0], &range, NULL, STEP_LIMIT);
}

static void
faults_are_reported(void **state)
{
   static char *const faults[][2] = {
      {"%x = load i32x3 @o", "load of 12 bytes at offset 0 of 'o' is out of bounds"},
      {"%p = ptr_add private @o, -1\nstore i8 %p, 0", "is in no object"},
      {"%p = ptr_add private @o, 2\nstore i32 %p, 0", "is misaligned"},
      {"fill @o, 0, -1", "is out of bounds"},
      {"%x = load i32 global 0", "is in no object"},
      {"%n = ptr_to_int i64 @o\n%p = int_to_ptr local %n\nstore i8 %p, 0", "is in another address space"},
      {"jump loop\nloop:\nbranch true, loop, done\ndone:", "limit of steps"},
      {"unreachable\nrest:", "reaches 'unreachable'"},
      {"call @f()", "is recursive"},
      {"%y = system.local_id i64 1\n%c = eq i64 %y, 0\nbranch %c, wait, done\nwait:\nbarrier\njump "
       "done\ndone:",
       "only part of a work-group"},
      {"%x = input.local_id_x i32", "'input' cannot be interpreted"},
   };
   for (size_t i = 0; i < ARRAY_LENGTH(faults); i++)
      fixture_run(run_body, faults[i][0], faults[i][1]);
}

int
main(void)
{
   const struct CMUnitTest tests[] = {
      fixture_test(calls_and_phis_work),       fixture_test(relocations_are_applied),
      fixture_test(groups_share_local_memory), fixture_test(groups_compute_together),
      cmocka_unit_test(faults_are_reported),
   };
   return cmocka_run_group_tests(tests, NULL, NULL);
}
