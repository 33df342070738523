/* The optimiser's passes, a file each. Every one returns whether it changed the function, and may leave dead
 * values behind. Those about loops, and `forward`, need a reducible graph. */
#pragma once

#include "compiler/ir/stage.h"

/* PASS(name) is the function opt_NAME, and the stage "NAME". */
#define OPT_PASSES(PASS)                                                                                     \
   PASS(branches)                                                                                            \
   PASS(irreducible)                                                                                         \
   PASS(promote)                                                                                             \
   PASS(borrow)                                                                                              \
   PASS(copies)                                                                                              \
   PASS(spaces)                                                                                              \
   PASS(fold)                                                                                                \
   PASS(dead)                                                                                                \
   PASS(flatten)                                                                                             \
   PASS(forward)                                                                                             \
   PASS(hoist)                                                                                               \
   PASS(hoist_pure)                                                                                          \
   PASS(unroll)                                                                                              \
   PASS(rotate)                                                                                              \
   PASS(carry)                                                                                               \
   PASS(unroll_partly)                                                                                       \
   PASS(narrow)                                                                                              \
   PASS(divide)                                                                                              \
   PASS(sink)

#define OPT_DECLARE_PASS(name) bool opt_##name(struct ir_function *function);
OPT_PASSES(OPT_DECLARE_PASS)
#undef OPT_DECLARE_PASS

/* The pass with this stage name, or null. */
ir_pass opt_find_pass(const char *name);
