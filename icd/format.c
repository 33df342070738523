/* Tables of channel orders and types. */
#include "icd/format.h"

#include <CL/cl_half.h>
#include <math.h>
#include <string.h>

enum encoding {
   ENCODING_UNSIGNED_NORMALIZED,
   ENCODING_SIGNED_NORMALIZED,
   ENCODING_UNSIGNED,
   ENCODING_SIGNED,
   ENCODING_FLOAT,
};

#define TYPE(name) [(name) - CL_SNORM_INT8]
#define ORDER(name) [(name) - CL_R]

static const struct channel_type {
   enum encoding encoding;
   uint8_t size;                      /* Bytes of a channel, or of a packed pixel. */
   cl_channel_order packed_orders[2]; /* The only ones that a packed type goes with. */
} types[] = {
   TYPE(CL_SNORM_INT8) = {ENCODING_SIGNED_NORMALIZED, 1},
   TYPE(CL_SNORM_INT16) = {ENCODING_SIGNED_NORMALIZED, 2},
   TYPE(CL_UNORM_INT8) = {ENCODING_UNSIGNED_NORMALIZED, 1},
   TYPE(CL_UNORM_INT16) = {ENCODING_UNSIGNED_NORMALIZED, 2},
   TYPE(CL_UNORM_SHORT_565) = {ENCODING_UNSIGNED_NORMALIZED, 2, {CL_RGB, CL_RGBx}},
   TYPE(CL_UNORM_SHORT_555) = {ENCODING_UNSIGNED_NORMALIZED, 2, {CL_RGB, CL_RGBx}},
   TYPE(CL_UNORM_INT_101010) = {ENCODING_UNSIGNED_NORMALIZED, 4, {CL_RGB, CL_RGBx}},
   TYPE(CL_UNORM_INT_101010_2) = {ENCODING_UNSIGNED_NORMALIZED, 4, {CL_RGBA}},
   TYPE(CL_SIGNED_INT8) = {ENCODING_SIGNED, 1},
   TYPE(CL_SIGNED_INT16) = {ENCODING_SIGNED, 2},
   TYPE(CL_SIGNED_INT32) = {ENCODING_SIGNED, 4},
   TYPE(CL_UNSIGNED_INT8) = {ENCODING_UNSIGNED, 1},
   TYPE(CL_UNSIGNED_INT16) = {ENCODING_UNSIGNED, 2},
   TYPE(CL_UNSIGNED_INT32) = {ENCODING_UNSIGNED, 4},
   TYPE(CL_HALF_FLOAT) = {ENCODING_FLOAT, 2},
   TYPE(CL_FLOAT) = {ENCODING_FLOAT, 4},
};

/* The channels in memory order. */
static const char *const orders[] = {
   ORDER(CL_R) = "r",        ORDER(CL_A) = "a",         ORDER(CL_RG) = "rg",       ORDER(CL_RA) = "ra",
   ORDER(CL_RGB) = "rgb",    ORDER(CL_RGBA) = "rgba",   ORDER(CL_BGRA) = "bgra",   ORDER(CL_ARGB) = "argb",
   ORDER(CL_ABGR) = "abgr",  ORDER(CL_INTENSITY) = "r", ORDER(CL_LUMINANCE) = "r", ORDER(CL_DEPTH) = "r",
   ORDER(CL_Rx) = "rx",      ORDER(CL_RGx) = "rgx",     ORDER(CL_RGBx) = "rgbx",   ORDER(CL_sRGB) = "rgb",
   ORDER(CL_sRGBx) = "rgbx", ORDER(CL_sRGBA) = "rgba",  ORDER(CL_sBGRA) = "bgra",
};

size_t
format_pixel_size(cl_image_format format)
{
   struct runtime_image_format index = format_to_runtime(format);
   if (index.channel_order >= ARRAY_LENGTH(orders) || !orders[index.channel_order] ||
       index.channel_type >= ARRAY_LENGTH(types))
      return 0;

   const struct channel_type *type = &types[index.channel_type];
   if (!type->packed_orders[0])
      return type->size * strlen(orders[index.channel_order]);
   cl_channel_order order = format.image_channel_order;
   return order == type->packed_orders[0] || order == type->packed_orders[1] ? type->size : 0;
}

static float
clamp(float value, float lowest)
{
   return isnan(value) ? 0 : fminf(fmaxf(value, lowest), 1);
}

/* Converts as a kernel's write does: to nearest, with saturation. */
static uint32_t
encode(enum encoding encoding, unsigned bits, uint32_t channel)
{
   float value;
   memcpy(&value, &channel, sizeof(value));
   int64_t highest_signed = (int64_t)low_bits(bits - 1);
   switch (encoding) {
   case ENCODING_UNSIGNED_NORMALIZED: return (uint32_t)roundevenf(clamp(value, 0) * (float)low_bits(bits));
   case ENCODING_SIGNED_NORMALIZED: return (int32_t)roundevenf(clamp(value, -1) * (float)highest_signed);
   case ENCODING_UNSIGNED: return MIN(channel, low_bits(bits));
   case ENCODING_SIGNED: return MAX(MIN((int32_t)channel, highest_signed), -highest_signed - 1);
   default: return bits == 16 ? cl_half_from_float(value, CL_HALF_RTE) : channel;
   }
}

void
format_pack(cl_image_format format, const void *color, void *pixel)
{
   const struct channel_type *type = &types[format.image_channel_data_type - CL_SNORM_INT8];
   uint32_t channels[5] = {0}; /* The last is padding. */
   memcpy(channels, color, 4 * sizeof(*channels));

   static const char names[] = "rgbax";
   for (const char *name = orders[format.image_channel_order - CL_R]; *name; name++) {
      uint32_t word = encode(type->encoding, type->size * 8, channels[strchr(names, *name) - names]);
      pixel = mempcpy(pixel, &word, type->size);
   }
}
