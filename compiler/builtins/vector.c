/* The built-ins that move lanes without computing: selections, shuffles, and vector loads and stores. */

#include "compiler/builtins/expand.h"

#include <string.h>

static struct ir_value *
expand_bitselect(struct builtins_lane *lane)
{
   struct ir_builder *builder = lane->builder;
   struct ir_value *x = builtins_as_integer(builder, lane->x);
   struct ir_value *flips = ir_binary(builder, IR_OP_XOR, x, builtins_as_integer(builder, lane->y));
   flips = ir_binary(builder, IR_OP_AND, flips, builtins_as_integer(builder, lane->z));
   return ir_reinterpret(builder, lane->type, ir_binary(builder, IR_OP_XOR, x, flips));
}

/* A scalar condition holds if it is not zero, and a lane of a vector if its top bit is set. */
static void
expand_select(const struct builtins_call *call)
{
   const struct builtins_vector *operands = call->operands;
   unsigned count = call->result->count;
   builtins_require(call,
                    operands[0].count == count && operands[1].count == count && operands[2].count == count);

   for (unsigned i = 0; i < count; i++) {
      struct ir_value *holds =
         ir_immediate(call->builder, count == 1 ? IR_OP_NE : IR_OP_SLT, operands[2].lanes[i], 0);
      call->result->lanes[i] = ir_select(call->builder, holds, operands[1].lanes[i], operands[0].lanes[i]);
   }
}

/* Each bit of the index halves the candidates, whose count is a power of two. */
static struct ir_value *
pick(struct ir_builder *builder, struct ir_value *const *lanes, unsigned count, struct ir_value *index)
{
   struct ir_value *candidates[2 * IR_MAX_LANES] = {0};
   memcpy(candidates, lanes, count * sizeof(*lanes));
   for (unsigned half = count / 2; half; half /= 2) {
      struct ir_value *upper =
         ir_immediate(builder, IR_OP_NE, ir_immediate(builder, IR_OP_AND, index, half), 0);
      for (unsigned i = 0; i < half; i++)
         candidates[i] = ir_select(builder, upper, candidates[half + i], candidates[i]);
   }
   return candidates[0];
}

static void
expand_shuffle(const struct builtins_call *call)
{
   unsigned sources = call->builtin->instruction == OpenCLstd_Shuffle2 ? 2 : 1;
   unsigned width = call->operands[0].count;
   const struct builtins_vector *mask = &call->operands[sources];
   builtins_require(call, is_power_of_two(width) && mask->count == call->result->count);

   struct ir_value *lanes[2 * IR_MAX_LANES];
   for (unsigned i = 0; i < sources; i++) {
      builtins_require(call,
                       call->operands[i].type == call->result->type && call->operands[i].count == width);
      memcpy(&lanes[i * width], call->operands[i].lanes, width * sizeof(*lanes));
   }
   for (unsigned i = 0; i < mask->count; i++)
      call->result->lanes[i] = pick(call->builder, lanes, sources * width, mask->lanes[i]);
}

struct place {
   struct ir_value *pointer;
   uint32_t alignment;
};

/* `operands` are the index of the vector and the pointer. */
static struct place
locate(const struct builtins_call *call, const struct builtins_vector *operands, enum ir_type type,
       unsigned count)
{
   struct ir_builder *builder = call->builder;
   builtins_require(call, operands[0].count == 1);
   bool aligned = call->builtin->aligned;
   uint32_t size = ir_type_size(type), stride = size * (aligned && count == 3 ? 4 : count);

   struct ir_value *index = ir_resize(builder, IR_I64, operands[0].lanes[0], false);
   struct ir_value *offset = ir_immediate(builder, IR_OP_MUL, index, stride);
   return (struct place){ir_binary(builder, IR_OP_PTR_ADD, operands[1].lanes[0], offset),
                         aligned ? stride : size};
}

static void
load(const struct builtins_call *call, enum ir_type type)
{
   struct builtins_vector *result = call->result;
   struct place place = locate(call, call->operands, type, result->count);
   ir_load(call->builder, type, result->count, place.pointer, place.alignment, result->lanes);
}

static void
store(const struct builtins_call *call, struct ir_value *const *lanes)
{
   unsigned count = call->operands[0].count;
   builtins_require(call, call->operands[2].type != IR_CONSTANT);
   struct place place = locate(call, &call->operands[1], lanes[0]->type, count);
   ir_store(call->builder, place.pointer, place.alignment, count, lanes);
}

static void
expand_vload(const struct builtins_call *call)
{
   load(call, call->result->type);
}

static void
expand_vstore(const struct builtins_call *call)
{
   store(call, call->operands[0].lanes);
}

static void
expand_vload_half(const struct builtins_call *call)
{
   struct builtins_vector *result = call->result;
   builtins_require(call, result->type == IR_F32);
   load(call, IR_I16);
   for (unsigned i = 0; i < result->count; i++)
      result->lanes[i] = builtins_unpack_half(call->site, result->lanes[i]);
}

static void
store_halves(const struct builtins_call *call, enum builtins_rounding rounding)
{
   const struct builtins_vector *data = &call->operands[0];
   builtins_require(call, data->type != IR_F16);
   struct ir_value *halves[IR_MAX_LANES] = {builtins_pack_half(call->site, data->lanes[0], rounding)};
   for (unsigned i = 1; i < data->count; i++)
      halves[i] = builtins_pack_half(call->site, data->lanes[i], rounding);
   store(call, halves);
}

static void
expand_vstore_half(const struct builtins_call *call)
{
   store_halves(call, BUILTINS_ROUND_EVEN);
}

/* SPIR-V numbers the rounding modes in the order of enum builtins_rounding. */
static void
expand_vstore_half_r(const struct builtins_call *call)
{
   uint64_t rounding = BUILTINS_ROUND_EVEN + call->operands[3].lanes[0]->bits;
   builtins_require(call, rounding <= BUILTINS_ROUND_DOWN);
   store_halves(call, rounding);
}

/* Vulkan has no such hint. */
static void
expand_prefetch(const struct builtins_call *call)
{
}

const struct builtin builtins_vector[] = {
   {OpenCLstd_Bitselect, "bitselect", "a:xxx", expand_bitselect, .in_half = true},
   {OpenCLstd_Select, "select", "a:xxi", .whole = expand_select},
   {OpenCLstd_Shuffle, "shuffle", "a:AI", .whole = expand_shuffle},
   {OpenCLstd_Shuffle2, "shuffle2", "a:AAI", .whole = expand_shuffle},
   {OpenCLstd_Vloadn, "vloadn", "a:Ipk", .whole = expand_vload},
   {OpenCLstd_Vstoren, "vstoren", "v:AIp", .whole = expand_vstore},
   {OpenCLstd_Vload_half, "vload_half", "f:Ip", .whole = expand_vload_half},
   {OpenCLstd_Vload_halfn, "vload_halfn", "f:Ipk", .whole = expand_vload_half},
   {OpenCLstd_Vloada_halfn, "vloada_halfn", "f:Ipk", .whole = expand_vload_half, .aligned = true},
   {OpenCLstd_Vstore_half, "vstore_half", "v:FIp", .whole = expand_vstore_half},
   {OpenCLstd_Vstore_halfn, "vstore_halfn", "v:FIp", .whole = expand_vstore_half},
   {OpenCLstd_Vstorea_halfn, "vstorea_halfn", "v:FIp", .whole = expand_vstore_half, .aligned = true},
   {OpenCLstd_Vstore_half_r, "vstore_half_r", "v:FIpk", .whole = expand_vstore_half_r},
   {OpenCLstd_Vstore_halfn_r, "vstore_halfn_r", "v:FIpk", .whole = expand_vstore_half_r},
   {OpenCLstd_Vstorea_halfn_r, "vstorea_halfn_r", "v:FIpk", .whole = expand_vstore_half_r, .aligned = true},
   {OpenCLstd_Prefetch, "prefetch", "v:pI", .whole = expand_prefetch},
   {0},
};
