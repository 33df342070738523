/* The function that reads each instruction, file by file, and what those files share. */
#pragma once

#include "compiler/spirv/read/reader.h"

/* instructions.c. An opcode that is not supported has no rule. */
const struct rule *instruction_rule(uint32_t opcode);

/* Reads the instruction at a word offset, which stands in `place`: one of the RULE_IN flags. */
void instruction_read(struct reader *reader, uint32_t offset, unsigned place);

/* Declares the functions in the table of rules. */
typedef void instruction_reader(struct reader *reader);

/* annotations.c */
instruction_reader read_nothing, read_memory_model, read_set_import, read_string, read_name, read_decoration,
   read_decoration_group, read_group_decoration;

/* types.c */
instruction_reader read_simple_type, read_integer_type, read_float_type, read_vector_type, read_array_type,
   read_struct_type, read_pointer_type, read_forward_pointer, read_function_type, read_image_type,
   read_sampled_image_type;

/* constants.c */
instruction_reader read_bool_constant, read_number_constant, read_composite_constant, read_null_constant,
   read_constant_operation;
void constant_define(struct reader *reader, struct constant constant);
struct ir_value **constant_leaves(struct reader *reader, const struct constant *constant, struct type *type);
void constant_initialize(struct reader *reader, struct ir_object *object, const struct id *initializer);

/* variables.c */
instruction_reader read_variable;
struct ir_object *variable_create(struct reader *reader, const struct id *id, enum ir_type space,
                                  const struct type *type);

/* functions.c */
instruction_reader read_function, read_call;
struct ir_value *function_copy_argument(struct reader *reader, const struct parameter *parameter,
                                        struct ir_value *pointer);

/* blocks.c */
void blocks_read(struct reader *reader, struct function *function);
struct block *block_target(struct reader *reader, uint32_t index);
instruction_reader read_phi, read_loop_merge, read_selector, read_return;

/* switch.c: ends the builder's block with the branches of the current OpSwitch. */
void switch_build(struct reader *reader, struct block *block);

/* kernels.c */
instruction_reader read_source_extension, read_entry_point, read_execution_mode;
void kernels_note_string(struct reader *reader, const char *string);
void kernels_create(struct reader *reader);

/* integers.c */
instruction_reader read_integer_binary, read_integer_unary, read_shift, read_signed_modulo, read_bit_count,
   read_carrying, read_integer_comparison, read_logical, read_any_or_all;

/* These move an integer of the type's width between its zero-extended and its sign-extended form. */
struct ir_value *integer_extend(struct reader *reader, const struct type *type, struct ir_value *value,
                                bool is_signed);
struct ir_value *integer_wrap(struct reader *reader, const struct type *type, struct ir_value *value);

/* An integer operand as an i64, or the number of a lane as an i32. */
struct ir_value *integer_operand(struct reader *reader, uint32_t index, bool is_signed);
struct ir_value *integer_lane_operand(struct reader *reader, uint32_t index);

/* For a result that is bools, or from a function of OpenCL C integers: true is 1, or -1 in a vector. */
void integer_expect_truths(struct reader *reader, uint64_t count);
struct ir_value *integer_truth(struct reader *reader, struct ir_value *holds);

/* Like ir_binary, with the no-wrap flags that apply to the opcode. */
struct ir_value *integer_promise(struct reader *reader, enum ir_opcode opcode, struct ir_value *a,
                                 struct ir_value *b, unsigned flags);

/* wide.c: the same instructions where an integer has more than 64 bits. */
instruction_reader read_wide_binary, read_wide_shift, read_wide_conversion, read_wide_comparison;

/* floats.c */
instruction_reader read_float_binary, read_float_negation, read_vector_times_scalar, read_dot,
   read_float_comparison, read_less_or_greater, read_ordered, read_float_class, read_quantization;
uint8_t float_flags(const struct reader *reader, const struct decorations *decorations);

/* conversions.c */
instruction_reader read_conversion, read_pointer_to_integer, read_integer_to_pointer, read_generic_cast,
   read_checked_cast, read_pointer_semantics, read_bitcast;

/* composites.c */
instruction_reader read_copy, read_logical_copy, read_select, read_construct, read_extract, read_insert,
   read_shuffle, read_dynamic_extract, read_dynamic_insert;

/* pointers.c */
instruction_reader read_access_chain, read_pointer_difference, read_size_of;

/* memory.c */
instruction_reader read_load, read_store, read_memory_copy;

struct access {
   struct ir_value *pointer;
   uint32_t alignment;
   uint8_t flags; /* enum ir_flag */
};

void memory_load(struct reader *reader, struct access access, struct type *type, struct ir_value **leaves);
void memory_store_operand(struct reader *reader, struct access access, struct type *type, uint32_t index);
void memory_copy(struct reader *reader, struct access to, struct access from, struct ir_value *size);
void memory_expect_writable(struct reader *reader, const struct ir_value *pointer);

/* work_items.c */
instruction_reader read_input_variable, read_input_load;
struct ir_value *input_lane(struct reader *reader, const struct id *variable, struct ir_value *dimension);

/* The offset that the first operand points to, and the way to make the result such a pointer. */
struct ir_value *input_offset(struct reader *reader);
void input_derive(struct reader *reader, const struct id *variable, struct ir_value *offset);

/* If the first operand points into a built-in variable, makes the result do so too and returns true. */
bool input_forward(struct reader *reader);

/* Reads a call to the work-item function of that name. Returns false if there is none. */
bool input_read_call(struct reader *reader, const char *name);

/* synchronization.c */
instruction_reader read_atomic, read_atomic_flag, read_control_barrier, read_memory_barrier, read_group_copy,
   read_group_wait;

/* groups.c */
instruction_reader read_integer_scan, read_float_scan, read_logical_scan, read_vote, read_all_equal,
   read_broadcast, read_first_broadcast, read_subgroup_shuffle, read_rotation, read_intel_shuffle,
   read_intel_shift;
void group_expect_subgroups(struct reader *reader);
enum ir_scan group_scan_operand(struct reader *reader);

/* Checks the execution scope, which is the first operand or part of a called function's name. If it is not
 * the sub-group, it is the work-group. */
bool group_is_subgroup(struct reader *reader);

/* As an i32. */
struct ir_value *group_system_value(struct reader *reader, enum ir_system_value which);

/* ballots.c */
instruction_reader read_election, read_ballot, read_ballot_bit, read_ballot_count, read_ballot_search;
struct ir_value *ballot_first_active(struct reader *reader);

/* One word of the built-in variable for a mask of lanes. */
struct ir_value *ballot_mask(struct reader *reader, SpvBuiltIn mask, struct ir_value *word);

/* block_access.c */
instruction_reader read_block_load, read_block_store, read_image_block_load, read_image_block_store;

/* bit_fields.c */
instruction_reader read_field_insertion, read_field_extraction, read_bit_reversal;

/* dot_products.c */
instruction_reader read_integer_dot;

/* Reads a call if its demangled name is that of a dot product, and returns whether it is. */
bool dot_product_read_import(struct reader *reader, const char *name);

/* images.c */
instruction_reader read_sampler_constant, read_sampled_image, read_image_of_sampled, read_texel_read,
   read_texel_write, read_image_size, read_image_format;
struct image_form image_read_form(struct reader *reader);

/* The first operand, which is an image or a sampled image that allows an enum compiler_access. */
struct value image_operand(struct reader *reader, enum type_kind kind, uint32_t access);

/* Fills three coordinates from the second operand. */
void image_coordinates(struct reader *reader, const struct type *image, unsigned kinds,
                       struct ir_value **coordinates);

/* named.c: reads a call to an import as the instruction that it stands for. Returns false if there is none.
 */
bool named_read_import(struct reader *reader, const char *mangled);

/* extended.c */
instruction_reader read_extended;

/* `format` is the index of that operand, which the arguments follow. */
void extended_read_printf(struct reader *reader, uint32_t format);

/* Reads a call to an import as the built-in of that name. Returns false if there is none. */
bool extended_read_import(struct reader *reader, const char *name);
