#include "compiler/ir/validate_types.h"

#include "compiler/ir/syntax.h"

#define REQUIRE(condition, rule)                                                                             \
   do {                                                                                                      \
      if (!(condition))                                                                                      \
         return rule;                                                                                        \
   } while (0)

static enum ir_type
operand_type(const struct ir_value *value, uint32_t index)
{
   return ir_operand(value, index)->type;
}

static bool
operands_are(const struct ir_value *value, uint32_t first, enum ir_type type)
{
   for (uint32_t i = first; i < value->operand_count; i++) {
      if (operand_type(value, i) != type)
         return false;
   }
   return true;
}

static bool
is_memory(enum ir_type type)
{
   return ir_type_is_pointer(type) && type != IR_IMAGE;
}

static bool
is_writable(enum ir_type pointer)
{
   return is_memory(pointer) && pointer != IR_CONSTANT && pointer != IR_ARGUMENTS;
}

static const char *
check_arithmetic(const struct ir_value *value, bool type_fits)
{
   REQUIRE(type_fits, "the opcode does not work on this type");
   REQUIRE(operands_are(value, 0, value->type), "the operands must have the type of the result");
   return NULL;
}

static const char *
check_comparison(const struct ir_value *value, bool type_fits)
{
   REQUIRE(type_fits, "the opcode does not compare this type");
   REQUIRE(operands_are(value, 1, operand_type(value, 0)), "the operands must have one type");
   REQUIRE(value->type == IR_BOOL, "a comparison gives a bool");
   return NULL;
}

static bool
can_convert(enum ir_opcode opcode, enum ir_type from, enum ir_type to)
{
   bool integers = ir_type_is_integer(from) && ir_type_is_integer(to);
   bool to_float = ir_type_is_integer(from) && ir_type_is_float(to);
   bool to_integer = ir_type_is_float(from) && ir_type_is_integer(to);

   switch (opcode) {
   case IR_OP_ZEXT:
   case IR_OP_SEXT: return integers && ir_type_bits(from) < ir_type_bits(to);
   case IR_OP_TRUNC: return integers && ir_type_bits(from) > ir_type_bits(to);
   case IR_OP_FCONVERT: return ir_type_is_float(from) && ir_type_is_float(to) && from != to;
   case IR_OP_FLOAT_TO_S:
   case IR_OP_FLOAT_TO_U: return to_integer;
   case IR_OP_S_TO_FLOAT:
   case IR_OP_U_TO_FLOAT: return to_float;
   case IR_OP_BITCAST: return (to_float || to_integer) && ir_type_bits(from) == ir_type_bits(to);
   case IR_OP_PTR_TO_INT: return ir_type_is_pointer(from) && to == IR_I64;
   case IR_OP_INT_TO_PTR: return from == IR_I64 && ir_type_is_pointer(to);
   default:
      assert(opcode == IR_OP_PTR_CAST);
      return is_memory(from) && is_memory(to) && (from == IR_GENERIC) != (to == IR_GENERIC);
   }
}

static const char *
check_select(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(operand_type(value, 0) == IR_BOOL, "the condition must be a bool");
   REQUIRE(operands_are(value, 1, value->type), "the choices must have the type of the result");
   return NULL;
}

static const char *
check_phi(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(value->operand_count == value->block->predecessors.count,
           "a phi has one operand for each predecessor");
   return check_arithmetic(value, value->type != IR_VOID);
}

static const char *
check_extract(const struct ir_function *function, const struct ir_value *value)
{
   const struct ir_value *source = ir_operand(value, 0);
   if (source->opcode == IR_OP_CALL) {
      REQUIRE(source->callee && value->index < source->callee->results.count, "the call has no such result");
      REQUIRE(value->type == source->callee->results.items[value->index],
              "the call's result has another type");
      return NULL;
   }
   REQUIRE(source->lanes > 1, "the operand must be a call or have lanes");
   REQUIRE(value->index < source->lanes, "there is no such lane");
   REQUIRE(value->type == source->type, "the lanes have another type");
   return NULL;
}

static const char *
check_call(const struct ir_function *function, const struct ir_value *value)
{
   const struct ir_function *callee = value->callee;
   REQUIRE(callee && callee->module == function->module, "the callee must be in the module");
   REQUIRE(value->operand_count == callee->parameters.count, "the callee takes another number of arguments");
   array_for_each (parameter, &callee->parameters)
      REQUIRE(operand_type(value, parameter_index) == parameter->type, "an argument has the wrong type");
   return NULL;
}

static const char *
check_return(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(value->operand_count == function->results.count, "the function has another number of results");
   array_for_each (result, &function->results)
      REQUIRE(operand_type(value, result_index) == result, "a result has the wrong type");
   return NULL;
}

static const char *
check_branch(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(operand_type(value, 0) == IR_BOOL, "the condition must be a bool");
   return NULL;
}

static const char *
check_system(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(value->index < IR_SYSTEM_VALUE_COUNT, "there is no such system value");
   REQUIRE(value->type == IR_I64 && operand_type(value, 0) == IR_I32,
           "a system value is an i64, and its dimension an i32");
   return NULL;
}

static const char *
check_input(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(value->index < IR_INPUT_COUNT, "there is no such input");
   REQUIRE(value->type == IR_I32, "an input is an i32");
   return NULL;
}

static const char *
check_ptr_add(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(is_memory(value->type) && operand_type(value, 0) == value->type,
           "the base and the result must be pointers into one space");
   REQUIRE(operand_type(value, 1) == IR_I64, "the offset must be an i64");
   return NULL;
}

static const char *
check_element(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(ir_operand(value, 0)->opcode == IR_OP_ADDRESS && operand_type(value, 0) == value->type,
           "the base must be an address of the result's type");
   REQUIRE(operand_type(value, 1) == IR_I32, "the index must be an i32");
   return NULL;
}

static const char *
check_binding_size(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(ir_operand(value, 0)->opcode == IR_OP_ADDRESS, "the operand must be an address");
   REQUIRE(value->type == IR_I32, "the size is an i32");
   return NULL;
}

static const char *
check_lanes(enum ir_type type, uint32_t count)
{
   REQUIRE(type != IR_VOID && type != IR_BOOL, "memory does not hold this type");
   REQUIRE(count >= 1 && count <= IR_MAX_LANES, "an access has 1 to 16 lanes");
   return NULL;
}

static const char *
check_load(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(is_memory(operand_type(value, 0)), "the source must be a pointer");
   return check_lanes(value->type, value->lanes);
}

static const char *
check_store(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(value->operand_count >= 2, "a store needs a pointer and a value");
   REQUIRE(is_writable(operand_type(value, 0)), "the target must be a pointer to writable memory");
   REQUIRE(operands_are(value, 2, operand_type(value, 1)), "the lanes must have one type");
   return check_lanes(operand_type(value, 1), value->operand_count - 1);
}

static const char *
check_copy_or_fill(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(is_writable(operand_type(value, 0)), "the target must be a pointer to writable memory");
   if (value->opcode == IR_OP_COPY)
      REQUIRE(is_memory(operand_type(value, 1)), "the source must be a pointer");
   else
      REQUIRE(operand_type(value, 1) == IR_I8, "the value must be an i8");
   REQUIRE(operand_type(value, 2) == IR_I64, "the size must be an i64");
   return NULL;
}

static const char *
check_atomic(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(value->atomic < IR_ATOMIC_COUNT, "there is no such atomic operation");
   uint32_t count = value->atomic == IR_ATOMIC_LOAD ? 1 : value->atomic == IR_ATOMIC_COMPARE_EXCHANGE ? 3 : 2;
   REQUIRE(value->operand_count == count, "the operation takes another number of operands");
   REQUIRE(is_writable(operand_type(value, 0)), "the target must be a pointer to writable memory");

   enum ir_type type = operand_type(value, count - 1);
   if (value->atomic == IR_ATOMIC_STORE)
      REQUIRE(value->type == IR_VOID, "the opcode has no result");
   else
      type = value->type;
   REQUIRE(ir_type_is_integer(type) && operands_are(value, 1, type),
           "an atomic works on integers of one type");
   REQUIRE(value->atomic < IR_ATOMIC_FADD || type != IR_I8, "no float has this width");
   return NULL;
}

static bool
can_combine(enum ir_opcode opcode, enum ir_type type)
{
   switch (opcode) {
   case IR_OP_AND:
   case IR_OP_OR:
   case IR_OP_XOR: return type == IR_BOOL || ir_type_is_integer(type);
   case IR_OP_ADD:
   case IR_OP_MUL:
   case IR_OP_UMIN:
   case IR_OP_UMAX:
   case IR_OP_SMIN:
   case IR_OP_SMAX: return ir_type_is_integer(type);
   case IR_OP_FADD:
   case IR_OP_FMUL:
   case IR_OP_FMIN:
   case IR_OP_FMAX: return ir_type_is_float(type);
   default: return false;
   }
}

static const char *
check_scan(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(can_combine(value->combine, value->type), "the operation cannot combine this type");
   REQUIRE(value->scan < IR_SCAN_COUNT, "there is no such scan");
   REQUIRE(!value->cluster || (value->opcode == IR_OP_SUBGROUP_SCAN && value->scan == IR_SCAN_REDUCE &&
                               is_power_of_two(value->cluster)),
           "a cluster is a power of two, in a sub-group's reduction");
   return check_arithmetic(value, true);
}

static const char *
check_shuffle(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(!ir_type_is_pointer(value->type), "the opcode does not work on this type");
   REQUIRE(operand_type(value, 0) == value->type, "the value must have the type of the result");
   REQUIRE(operand_type(value, 1) == IR_I32, "the index must be an i32");
   return NULL;
}

static const char *
check_ballot(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(value->type == IR_I32 && value->lanes == 4, "a ballot is four i32 lanes");
   return check_branch(function, value);
}

static bool
is_texel_lane(enum ir_type type)
{
   return type == IR_I32 || type == IR_F32;
}

static const char *
check_image_read(const struct ir_function *function, const struct ir_value *value)
{
   uint32_t first = value->operand_count - 3;
   enum ir_type type = value->opcode == IR_OP_IMAGE_FETCH    ? IR_I32
                       : value->opcode == IR_OP_IMAGE_SAMPLE ? IR_F32
                                                             : operand_type(value, first);
   REQUIRE(operand_type(value, 0) == IR_IMAGE, "the first operand must be an image");
   REQUIRE(value->opcode != IR_OP_IMAGE_READ || operand_type(value, 1) == IR_I64, "a sampler is an i64");
   REQUIRE(is_texel_lane(type) && operands_are(value, first, type), "a coordinate has the wrong type");
   REQUIRE(is_texel_lane(value->type) && value->lanes == 4, "a texel is four f32 or i32 lanes");
   return NULL;
}

static const char *
check_image_write(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(operand_type(value, 0) == IR_IMAGE, "the first operand must be an image");
   for (uint32_t i = 1; i <= 3; i++)
      REQUIRE(operand_type(value, i) == IR_I32, "a coordinate has the wrong type");
   enum ir_type type = operand_type(value, 4);
   REQUIRE(is_texel_lane(type) && operands_are(value, 4, type), "a texel is four f32 or i32 lanes");
   return NULL;
}

static const char *
check_image_query(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(operand_type(value, 0) == IR_IMAGE, "the first operand must be an image");
   REQUIRE(value->type == IR_I32 && value->index < sizeof(struct compiler_image_shape) / sizeof(uint32_t),
           "the result is an i32 word of the image's shape");
   return NULL;
}

static const char *
check_printf(const struct ir_function *function, const struct ir_value *value)
{
   REQUIRE(value->type == IR_I32, "the result is an i32");
   REQUIRE(value->operand_count && is_memory(operand_type(value, 0)), "the format must be a pointer");
   for (uint32_t i = 1; i < value->operand_count;) {
      const struct ir_value *count = ir_operand(value, i++);
      REQUIRE(ir_is_constant(count) && count->type == IR_I32 && count->bits >= 1 &&
                 count->bits <= MIN(IR_MAX_LANES, value->operand_count - i),
              "each argument starts with an i32 constant that counts its lanes");
      for (uint32_t first = i; i < first + count->bits; i++)
         REQUIRE(operand_type(value, i) == operand_type(value, first), "the lanes must have one type");
   }
   return NULL;
}

static const struct special_rule {
   const char *(*check)(const struct ir_function *function, const struct ir_value *value);
   bool is_void, has_lanes;
} special_rules[IR_OPCODE_COUNT] = {
   [IR_OP_SELECT] = {check_select},
   [IR_OP_PHI] = {check_phi},
   [IR_OP_EXTRACT] = {check_extract},
   [IR_OP_CALL] = {check_call, .is_void = true},
   [IR_OP_SYSTEM] = {check_system},
   [IR_OP_PTR_ADD] = {check_ptr_add},
   [IR_OP_LOAD] = {check_load, .has_lanes = true},
   [IR_OP_STORE] = {check_store, .is_void = true},
   [IR_OP_COPY] = {check_copy_or_fill, .is_void = true},
   [IR_OP_FILL] = {check_copy_or_fill, .is_void = true},
   [IR_OP_ATOMIC] = {check_atomic},
   [IR_OP_BARRIER] = {.is_void = true},
   [IR_OP_FENCE] = {.is_void = true},
   [IR_OP_GROUP_SCAN] = {check_scan},
   [IR_OP_GROUP_BROADCAST] = {check_shuffle},
   [IR_OP_SUBGROUP_SCAN] = {check_scan},
   [IR_OP_SUBGROUP_SHUFFLE] = {check_shuffle},
   [IR_OP_SUBGROUP_BALLOT] = {check_ballot, .has_lanes = true},
   [IR_OP_SUBGROUP_BARRIER] = {.is_void = true},
   [IR_OP_IMAGE_READ] = {check_image_read, .has_lanes = true},
   [IR_OP_IMAGE_WRITE] = {check_image_write, .is_void = true},
   [IR_OP_IMAGE_QUERY] = {check_image_query},
   [IR_OP_PRINTF] = {check_printf},
   [IR_OP_IMAGE_FETCH] = {check_image_read, .has_lanes = true},
   [IR_OP_IMAGE_SAMPLE] = {check_image_read, .has_lanes = true},
   [IR_OP_ELEMENT] = {check_element},
   [IR_OP_BINDING_SIZE] = {check_binding_size},
   [IR_OP_INPUT] = {check_input},
   [IR_OP_JUMP] = {.is_void = true},
   [IR_OP_BRANCH] = {check_branch, .is_void = true},
   [IR_OP_RETURN] = {check_return, .is_void = true},
   [IR_OP_UNREACHABLE] = {.is_void = true},
};

static const char *
check_special(const struct ir_function *function, const struct ir_value *value)
{
   const struct special_rule *rule = &special_rules[value->opcode];
   REQUIRE(rule->check || rule->is_void, "this kind of value stands in no block");
   REQUIRE(!rule->is_void || value->type == IR_VOID, "the opcode has no result");
   return rule->check ? rule->check(function, value) : NULL;
}

static const char *
check_types(const struct ir_function *function, const struct ir_value *value)
{
   bool is_native = value->opcode >= IR_OP_NATIVE_SIN && value->opcode <= IR_OP_NATIVE_LOG2;

   switch (ir_opcodes[value->opcode].typing) {
   case IR_TYPING_INTEGER: return check_arithmetic(value, ir_type_is_integer(value->type));
   case IR_TYPING_BITS:
      return check_arithmetic(value, ir_type_is_integer(value->type) || value->type == IR_BOOL);
   case IR_TYPING_FLOAT:
      return check_arithmetic(value, ir_type_is_float(value->type) && !(is_native && value->type == IR_F64));
   case IR_TYPING_COMPARE: return check_comparison(value, ir_type_is_integer(operand_type(value, 0)));
   case IR_TYPING_FLOAT_COMPARE: return check_comparison(value, ir_type_is_float(operand_type(value, 0)));
   case IR_TYPING_CONVERT:
      REQUIRE(can_convert(value->opcode, operand_type(value, 0), value->type),
              "the opcode does not convert between these types");
      return NULL;
   default: return check_special(function, value);
   }
}

const char *
ir_broken_typing_rule(const struct ir_function *function, const struct ir_value *value)
{
   int count = ir_opcodes[value->opcode].operand_count;
   REQUIRE(count == IR_VARIADIC || value->operand_count == (uint32_t)count,
           "the opcode takes another number of operands");
   REQUIRE(value->lanes == 1 || special_rules[value->opcode].has_lanes, "the result has no lanes");
   REQUIRE(!ir_has_alignment(value->opcode) || is_power_of_two(value->alignment),
           "the alignment must be a power of two");
   REQUIRE(!ir_has_property(value, IR_ORDERS) || value->order >> IR_ORDER_NAME_COUNT == 0,
           "there is no such memory order");

   if (value->opcode != IR_OP_EXTRACT) {
      ir_for_each_operand (operand, value)
         REQUIRE(operand->type != IR_VOID && operand->lanes <= 1, "an operand must be a single value");
   }
   return check_types(function, value);
}
