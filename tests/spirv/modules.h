/* What the reader's tests share: modules from assembly, and targets to build them for. */
#pragma once

#include "compiler/compiler.h"

extern const struct compiler_target full_target, lean_target;

/* Assembles prelude.spvasm and `declarations`. Unless it is null, `body` follows as the first block of
 * kernel "test", whose parameters are %out and %n. */
struct text assemble(const char *declarations, const char *body);

/* Builds a program and compiles each of its kernels, with the IR validated throughout. */
enum compiler_status build(const struct compiler_target *target, const struct compiler_module *modules,
                           uint32_t module_count, struct text *log);
