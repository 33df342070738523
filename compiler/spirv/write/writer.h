/* What the parts of the writer share. */
#pragma once

#include "compiler/spirv/write/assembly.h"
#include "compiler/spirv/write/structure.h"

struct written_value {
   uint32_t id;
   uint32_t phi_variable; /* What the edges into a phi store to. */
   bool outlives_scope; /* It is used where Vulkan does not see its definition dominate, so it is also kept */
   uint32_t variable;   /* in this. */
};

struct writer {
   struct assembly assembly;
   struct ir_function *function;
   const struct shader_interface *interface;
   uint32_t glsl; /* The extended instruction set. */
   bool uses_addresses;

   struct written_value *values; /* By id. */
   uint32_t *scope_ends;         /* By block: the step from which its values can no longer be named. */
   uint32_t step;                /* The one being written. */
};

/* values.c */
void writer_find_scopes(struct writer *writer, const struct structure *structure);
uint32_t writer_operand(struct writer *writer, const struct ir_value *value, uint32_t index);
uint32_t writer_vector(struct writer *writer, const struct ir_value *value, uint32_t first, uint32_t count);
void writer_block(struct writer *writer, const struct ir_block *block);
void writer_edge(struct writer *writer, const struct ir_block *target, uint32_t predecessor);

/* flow.c */
void writer_steps(struct writer *writer, const struct structure *structure);

/* Each returns the id of the result, or 0. */
uint32_t writer_arithmetic(struct writer *writer, const struct ir_value *value);
uint32_t writer_load(struct writer *writer, const struct ir_value *load);
uint32_t writer_store(struct writer *writer, const struct ir_value *store);
uint32_t writer_atomic(struct writer *writer, const struct ir_value *atomic);
uint32_t writer_barrier(struct writer *writer, const struct ir_value *barrier);
uint32_t writer_binding_size(struct writer *writer, const struct ir_value *value);
uint32_t writer_input(struct writer *writer, const struct ir_value *input);
uint32_t writer_subgroup(struct writer *writer, const struct ir_value *value);
uint32_t writer_image_read(struct writer *writer, const struct ir_value *read);
uint32_t writer_image_write(struct writer *writer, const struct ir_value *write);

static inline uint32_t
writer_compute(struct writer *writer, SpvOp opcode, uint32_t type, struct operands operands)
{
   return assembly_result(&writer->assembly, SECTION_CODE, opcode, type, operands);
}

static inline void
writer_do(struct writer *writer, SpvOp opcode, struct operands operands)
{
   assembly_add(&writer->assembly, SECTION_CODE, opcode, operands);
}

static inline void
writer_decorate(struct writer *writer, struct operands operands)
{
   assembly_add(&writer->assembly, SECTION_DECORATIONS, SpvOpDecorate, operands);
}

static inline uint32_t
writer_word(struct writer *writer, uint32_t number)
{
   return assembly_constant(&writer->assembly, IR_I32, number);
}

/* An `element` stands for its index, and any other pointer for its address. */
static inline enum ir_type
writer_scalar_type(const struct ir_value *value)
{
   if (!ir_type_is_pointer(value->type))
      return value->type;
   return value->opcode == IR_OP_ELEMENT ? IR_I32 : IR_I64;
}

static inline uint32_t
writer_type_of(struct writer *writer, const struct ir_value *value)
{
   return assembly_type(&writer->assembly, writer_scalar_type(value), value->lanes);
}
