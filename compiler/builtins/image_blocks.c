/* Intel's block reads and writes see a row of an image as raw bytes, whatever its format. The device only
 * gives converted texels, so these undo the conversion, for the format that the image has at run time.
 *
 * The extension allows texels of up to four bytes.
 */
#include "compiler/builtins/expand.h"

#include <spirv/unified1/spirv.h>

#define CHANNELS 4
#define SHAPE_WORD(field) (offsetof(struct compiler_image_shape, field) / sizeof(uint32_t))
#define ORDER(name) (1u << SpvImageChannelOrder##name)
#define TYPE(name) (1u << SpvImageChannelDataType##name)

/* Two bits for each channel in memory: the lane of a texel that it is. */
#define LANES(a, b, c, d) ((a) | (b) << 2 | (c) << 4 | (d) << 6)

/* The first row whose set has the image's order or type gives the value; the last row has all. */
struct choice {
   uint32_t set;
   uint32_t value;
};

static const struct choice channel_count_shifts[] = {
   {ORDER(RGBA) | ORDER(BGRA) | ORDER(ARGB) | ORDER(ABGR), 2},
   {ORDER(RG) | ORDER(RA), 1},
   {UINT32_MAX, 0},
};

static const struct choice channel_lanes[] = {
   {ORDER(BGRA), LANES(2, 1, 0, 3)}, {ORDER(ARGB) | ORDER(A), LANES(3, 0, 1, 2)},
   {ORDER(ABGR), LANES(3, 2, 1, 0)}, {ORDER(RA), LANES(0, 3, 1, 2)},
   {UINT32_MAX, LANES(0, 1, 2, 3)},
};

static const struct choice channel_size_shifts[] = {
   {TYPE(SnormInt8) | TYPE(UnormInt8) | TYPE(SignedInt8) | TYPE(UnsignedInt8), 0},
   {TYPE(SignedInt32) | TYPE(UnsignedInt32) | TYPE(Float), 2},
   {UINT32_MAX, 1},
};

static const struct choice scales[] = {
   {TYPE(SnormInt8), INT8_MAX},
   {TYPE(UnormInt8), UINT8_MAX},
   {TYPE(SnormInt16), INT16_MAX},
   {TYPE(UnormInt16), UINT16_MAX},
   {UINT32_MAX, 0},
};

struct format {
   const struct builtins_site *site;
   struct ir_builder *builder;
   struct ir_value *image, *width;
   struct ir_value *count_shift, *size_shift, *texel_shift; /* Logarithms of channels and of bytes. */
   struct ir_value *lanes;
   struct ir_value *scale; /* The float that a normalised 1 stands for. */
   struct ir_value *is_normalized, *is_half, *is_signed;
};

static struct ir_value *
number(struct ir_builder *builder, uint32_t value)
{
   return ir_constant(builder->function, IR_I32, value);
}

static struct ir_value *
is_in(struct ir_builder *builder, struct ir_value *member, uint32_t set)
{
   struct ir_value *bit = ir_binary(builder, IR_OP_SHL, number(builder, 1), member);
   return ir_immediate(builder, IR_OP_NE, ir_immediate(builder, IR_OP_AND, bit, set), 0);
}

static struct ir_value *
choose(struct ir_builder *builder, struct ir_value *member, const struct choice *choices, size_t count)
{
   struct ir_value *value = number(builder, choices[--count].value);
   while (count--)
      value = ir_select(builder, is_in(builder, member, choices[count].set),
                        number(builder, choices[count].value), value);
   return value;
}

static struct ir_value *
query(struct ir_builder *builder, struct ir_value *image, uint32_t word)
{
   struct ir_value *value = ir_emit(builder, IR_OP_IMAGE_QUERY, IR_I32, 1, &image);
   value->index = word;
   return value;
}

static struct format
find_format(const struct builtins_site *site, struct ir_value *image)
{
   struct ir_builder *builder = site->builder;
   struct ir_value *order = query(builder, image, SHAPE_WORD(channel_order));
   struct ir_value *type = query(builder, image, SHAPE_WORD(channel_type));
   struct ir_value *scale = choose(builder, type, scales, ARRAY_LENGTH(scales));

   struct format format = {site, builder, image, query(builder, image, SHAPE_WORD(extent))};
   format.count_shift = choose(builder, order, channel_count_shifts, ARRAY_LENGTH(channel_count_shifts));
   format.size_shift = choose(builder, type, channel_size_shifts, ARRAY_LENGTH(channel_size_shifts));
   format.texel_shift = ir_binary(builder, IR_OP_ADD, format.count_shift, format.size_shift);
   format.lanes = choose(builder, order, channel_lanes, ARRAY_LENGTH(channel_lanes));
   format.scale = ir_convert(builder, IR_OP_U_TO_FLOAT, IR_F32, scale);
   format.is_normalized = ir_immediate(builder, IR_OP_NE, scale, 0);
   format.is_half = is_in(builder, type, TYPE(HalfFloat));
   format.is_signed =
      is_in(builder, type, TYPE(SnormInt8) | TYPE(SnormInt16) | TYPE(SignedInt8) | TYPE(SignedInt16));
   return format;
}

/* The bits of `value` below bit number `count`. */
static struct ir_value *
bits_below(struct ir_builder *builder, struct ir_value *value, struct ir_value *count)
{
   struct ir_value *above = ir_binary(builder, IR_OP_SHL, number(builder, UINT32_MAX), count);
   return ir_binary(builder, IR_OP_AND, value, ir_not(builder, above));
}

static struct ir_value *
is_lane(const struct format *format, struct ir_value *channel, uint32_t lane)
{
   struct ir_builder *builder = format->builder;
   struct ir_value *found =
      ir_binary(builder, IR_OP_LSHR, format->lanes, ir_immediate(builder, IR_OP_SHL, channel, 1));
   return ir_immediate(builder, IR_OP_EQ, ir_immediate(builder, IR_OP_AND, found, CHANNELS - 1), lane);
}

/* From the bits of a texel's lane to those of its channel in memory. */
static struct ir_value *
encode(const struct format *format, struct ir_value *lane)
{
   struct ir_builder *builder = format->builder;
   struct ir_value *real = ir_reinterpret(builder, IR_F32, lane);
   struct ir_value *half =
      ir_resize(builder, IR_I32, builtins_pack_half(format->site, real, BUILTINS_ROUND_ZERO), false);
   struct ir_value *scaled =
      ir_unary(builder, IR_OP_ROUND_EVEN, ir_binary(builder, IR_OP_FMUL, real, format->scale));
   struct ir_value *steps = ir_convert(builder, IR_OP_FLOAT_TO_S, IR_I32, scaled);
   return ir_select(builder, format->is_normalized, steps, ir_select(builder, format->is_half, half, lane));
}

/* The other way, from a channel in the low bits of a word. */
static struct ir_value *
decode(const struct format *format, struct ir_value *word)
{
   struct ir_builder *builder = format->builder;
   struct ir_value *width = ir_binary(builder, IR_OP_SHL, number(builder, 8), format->size_shift);
   struct ir_value *spare = ir_binary(builder, IR_OP_SUB, number(builder, 32), width);
   struct ir_value *high = ir_binary(builder, IR_OP_SHL, word, spare);
   struct ir_value *extended = ir_binary(builder, IR_OP_ASHR, high, spare);
   struct ir_value *integer =
      ir_select(builder, format->is_signed, extended, ir_binary(builder, IR_OP_LSHR, high, spare));

   struct ir_value *half = builtins_unpack_half(format->site, ir_resize(builder, IR_I16, word, false));
   struct ir_value *fraction =
      ir_binary(builder, IR_OP_FDIV, ir_convert(builder, IR_OP_S_TO_FLOAT, IR_F32, integer), format->scale);
   struct ir_value *real = builtins_as_integer(builder, ir_select(builder, format->is_half, half, fraction));
   return ir_select(builder, ir_binary(builder, IR_OP_OR, format->is_half, format->is_normalized), real,
                    integer);
}

static struct ir_value *
load_byte(const struct format *format, struct ir_value *x, struct ir_value *y)
{
   struct ir_builder *builder = format->builder;
   struct ir_value *sampler = ir_constant(builder->function, IR_I64, COMPILER_ADDRESS_CLAMP_TO_EDGE);
   struct ir_value *column = ir_binary(builder, IR_OP_LSHR, x, format->texel_shift);
   struct ir_value *texel =
      ir_emit(builder, IR_OP_IMAGE_READ, IR_I32, 5,
              (struct ir_value *[]){format->image, sampler, column, y, number(builder, 0)});
   texel->lanes = CHANNELS;

   struct ir_value *channel =
      bits_below(builder, ir_binary(builder, IR_OP_LSHR, x, format->size_shift), format->count_shift);
   struct ir_value *lane = ir_extract(builder, texel, 0);
   for (uint32_t i = 1; i < CHANNELS; i++) {
      struct ir_value *other = ir_extract(builder, texel, i);
      lane = ir_select(builder, is_lane(format, channel, i), other, lane);
   }

   struct ir_value *skipped = ir_immediate(builder, IR_OP_SHL, bits_below(builder, x, format->size_shift), 3);
   return ir_resize(builder, IR_I8, ir_binary(builder, IR_OP_LSHR, encode(format, lane), skipped), false);
}

struct ir_value *
builtins_image_block_load(const struct builtins_site *site, struct ir_value *image, struct ir_value *x,
                          struct ir_value *y, enum ir_type type)
{
   struct ir_builder *builder = site->builder;
   const struct format format = find_format(site, image);
   struct ir_value *row_size = ir_binary(builder, IR_OP_SHL, format.width, format.texel_shift);
   x = ir_binary(builder, IR_OP_SMIN, x, ir_immediate(builder, IR_OP_SUB, row_size, ir_type_size(type)));
   x = ir_immediate(builder, IR_OP_SMAX, x, 0);

   struct ir_value *bytes[sizeof(uint32_t)], *value;
   for (unsigned i = 0; i < ir_type_size(type); i++)
      bytes[i] = load_byte(&format, ir_immediate(builder, IR_OP_ADD, x, i), y);
   ir_repack(builder, bytes, 0, type, 1, &value);
   return value;
}

static void
store_texel(const struct format *format, struct ir_value *column, struct ir_value *y, struct ir_value *bits)
{
   struct ir_builder *builder = format->builder;
   struct ir_value *channels[CHANNELS];
   for (uint32_t i = 0; i < CHANNELS; i++) {
      struct ir_value *skipped = ir_binary(builder, IR_OP_SHL, number(builder, 8 * i), format->size_shift);
      channels[i] = decode(format, ir_binary(builder, IR_OP_LSHR, bits, skipped));
   }

   struct ir_value *operands[4 + CHANNELS] = {format->image, column, y, number(builder, 0)};
   for (uint32_t lane = 0; lane < CHANNELS; lane++) {
      operands[4 + lane] = channels[0];
      for (uint32_t i = 1; i < CHANNELS; i++)
         operands[4 + lane] =
            ir_select(builder, is_lane(format, number(builder, i), lane), channels[i], operands[4 + lane]);
   }
   ir_emit(builder, IR_OP_IMAGE_WRITE, IR_VOID, ARRAY_LENGTH(operands), operands);
}

/* The value may cover a texel for each of its bytes. Vulkan drops a write outside the image, so that is where
 * the texels go that it does not cover. */
void
builtins_image_block_store(const struct builtins_site *site, struct ir_value *image, struct ir_value *x,
                           struct ir_value *y, struct ir_value *value)
{
   struct ir_builder *builder = site->builder;
   const struct format format = find_format(site, image);
   struct ir_value *word = ir_resize(builder, IR_I32, value, false);
   struct ir_value *first = ir_binary(builder, IR_OP_ASHR, x, format.texel_shift);

   for (unsigned i = 0; i < ir_type_size(value->type); i++) {
      struct ir_value *skipped = ir_binary(builder, IR_OP_SHL, number(builder, 8 * i), format.texel_shift);
      struct ir_value *is_covered = ir_immediate(builder, IR_OP_ULT, skipped, ir_type_bits(value->type));
      struct ir_value *column =
         ir_select(builder, is_covered, ir_immediate(builder, IR_OP_ADD, first, i), format.width);
      store_texel(&format, column, y, ir_binary(builder, IR_OP_LSHR, word, skipped));
   }
}
