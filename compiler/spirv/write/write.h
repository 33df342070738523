/* A lowered kernel to Vulkan SPIR-V 1.5, under the GLSL memory model. */
#pragma once

#include "compiler/lower/interface.h"

typedef ARRAY(uint32_t) spirv_words;

/* The words last as long as the context. Fails if the kernel needs a type that the target lacks. */
spirv_words spirv_write(struct ir_function *function, const struct shader_interface *interface);
