/* What linking does to fit a function to the device. `functions` holds the library's declarations. */
#pragma once

#include "compiler/builtins/expand.h"

/* Replaces each value for which `rule` builds another. The new values are not visited. */
void builtins_rewrite(struct ir_function *function, struct map *functions,
                      struct ir_value *(*rule)(const struct builtins_site *site,
                                               const struct ir_value *value));

/* Leaves no arithmetic on doubles. Every function of the module must go through this, or none. */
void builtins_soften_doubles(struct ir_function *function, struct map *functions);

/* The bits that an operation on doubles gives, computed with integers. The operands are doubles or their
 * bits. */
struct ir_value *builtins_call_soft(const struct builtins_site *site, enum ir_opcode opcode,
                                    struct ir_value *const *operands);

/* The rule that turns a reduction or scan of doubles into plain arithmetic. */
struct ir_value *builtins_serialize_double_scan(const struct builtins_site *site,
                                                const struct ir_value *value);

/* The rule that makes fma, division and square root as accurate as OpenCL asks. */
struct ir_value *builtins_fit_arithmetic(const struct builtins_site *site, const struct ir_value *value);
