/* Built-ins that a translator leaves as calls: to mangled OpenCL C names, or to LLVM's intrinsics. */

#include "compiler/builtins/expand.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define MOST_ACCESS_OPERANDS 4

static const struct {
   const char *intrinsic, *builtin;
} intrinsics[] = {
   {"fmuladd", "mad"},        {"fma", "fma"},
   {"sqrt", "sqrt"},          {"fabs", "fabs"},
   {"copysign", "copysign"},  {"maxnum", "fmax"},
   {"minnum", "fmin"},        {"ctpop", "popcount"},
   {"smax", "s_max"},         {"umax", "u_max"},
   {"smin", "s_min"},         {"umin", "u_min"},
   {"sadd.sat", "s_add_sat"}, {"uadd.sat", "u_add_sat"},
   {"ssub.sat", "s_sub_sat"}, {"usub.sat", "u_sub_sat"},
};

static bool
skip(const char **text, const char *prefix)
{
   size_t length = strlen(prefix);
   if (strncmp(*text, prefix, length) != 0)
      return false;
   *text += length;
   return true;
}

/* The translator writes "spirv.llvm_uadd_sat_i32" for "llvm.uadd.sat.i32". */
static const struct builtin *
find_intrinsic(const char *name)
{
   for (size_t i = 0; i < ARRAY_LENGTH(intrinsics); i++) {
      const char *wanted = intrinsics[i].intrinsic, *rest = name;
      for (; *wanted && (*wanted == *rest || (*wanted == '.' && *rest == '_')); wanted++)
         rest++;
      if (!*wanted && (*rest == '.' || *rest == '_'))
         return builtins_find(intrinsics[i].builtin);
   }
   return NULL;
}

bool
builtins_demangle(const char *mangled, struct builtins_name *name)
{
   char *rest;
   unsigned long length = skip(&mangled, "_Z") ? strtoul(mangled, &rest, 10) : 0;
   if (!length || length >= sizeof(name->text) || strnlen(rest, length + 1) <= length)
      return false;
   snprintf(name->text, sizeof(name->text), "%.*s", (int)length, rest);

   const char *parameter = rest + length;
   if (skip(&parameter, "P")) {
      skip(&parameter, "U3AS");
      parameter += strspn(parameter, DIGITS "VK");
      skip(&parameter, "U7_Atomic");
   }
   if (skip(&parameter, "Dv"))
      parameter += strspn(parameter, DIGITS "_");
   name->kind = strspn(parameter, "acsil") ? 's' : strspn(parameter, "htjm") ? 'u' : 'f';
   return true;
}

static const struct builtin *
find_overload(const char *name, char kind)
{
   char qualified[sizeof(struct builtins_name) + 2];
   snprintf(qualified, sizeof(qualified), "%c_%s", kind, name);
   const struct builtin *builtin = builtins_find(qualified);
   return builtin ? builtin : builtins_find(name);
}

static enum builtins_rounding
find_rounding(const char *name)
{
   static const char *const suffixes[] = {
      [BUILTINS_ROUND_EVEN] = "_rte",
      [BUILTINS_ROUND_ZERO] = "_rtz",
      [BUILTINS_ROUND_UP] = "_rtp",
      [BUILTINS_ROUND_DOWN] = "_rtn",
   };
   for (unsigned rounding = BUILTINS_ROUND_EVEN; rounding < ARRAY_LENGTH(suffixes); rounding++)
      if (!strcmp(name, suffixes[rounding]))
         return rounding;
   return BUILTINS_ROUND_DEFAULT;
}

/* vload4 is vloadn, and vstore_half4_rtz is vstore_halfn_r, with what the name said as a last operand. */
static bool
access_vector(const struct builtins_site *site, const char *name, const struct builtins_vector *operands,
              unsigned operand_count, struct builtins_vector *result)
{
   const char *suffix = strstr(name, "_rt");
   enum builtins_rounding rounding = suffix ? find_rounding(suffix) : BUILTINS_ROUND_DEFAULT;
   size_t length = strlen(name) - (rounding ? strlen(suffix) : 0), stem = MIN(strcspn(name, DIGITS), length);
   if (stem + strspn(name + stem, DIGITS) != length || operand_count >= MOST_ACCESS_OPERANDS)
      return false;

   char standard[sizeof(struct builtins_name)];
   snprintf(standard, sizeof(standard), "%.*s%s%s", (int)stem, name, stem < length ? "n" : "",
            rounding ? "_r" : "");
   const struct builtin *builtin = builtins_find(standard);
   if (!builtin)
      return false;

   struct builtins_vector all[MOST_ACCESS_OPERANDS];
   memcpy(all, operands, operand_count * sizeof(*operands));
   if (rounding || (stem < length && result->count)) {
      uint64_t literal = rounding ? rounding - BUILTINS_ROUND_EVEN : result->count;
      all[operand_count++] =
         (struct builtins_vector){IR_I32, 1, {ir_constant(site->builder->function, IR_I32, literal)}};
   }
   builtins_expand(site, builtin, all, operand_count, result);
   return true;
}

static bool
is_number(const struct builtins_vector *vector)
{
   return ir_type_is_integer(vector->type) || ir_type_is_float(vector->type);
}

/* `suffix` is what follows "convert_". */
static bool
convert(const struct builtins_site *site, const char *suffix, char kind,
        const struct builtins_vector *operand, struct builtins_vector *result)
{
   struct builtins_conversion conversion = {
      .type = result->type, .from_signed = kind == 's', .to_signed = suffix[0] != 'u'};
   suffix += strcspn(suffix, "_");
   conversion.saturate = skip(&suffix, "_sat");
   conversion.rounding = find_rounding(suffix);
   if ((*suffix && !conversion.rounding) || !is_number(operand) || !is_number(result) ||
       operand->count != result->count)
      return false;

   for (unsigned i = 0; i < result->count; i++)
      result->lanes[i] = builtins_convert(site, operand->lanes[i], &conversion);
   return true;
}

bool
builtins_import(const struct builtins_site *site, const char *name, const struct builtins_vector *operands,
                unsigned operand_count, struct builtins_vector *result)
{
   const struct builtin *builtin = NULL;
   struct builtins_name plain;

   if (skip(&name, "llvm.") || skip(&name, "spirv.llvm_")) {
      builtin = find_intrinsic(name);
   } else if (builtins_demangle(name, &plain)) {
      name = plain.text;
      if (skip(&name, "convert_"))
         return operand_count == 1 && convert(site, name, plain.kind, operands, result);
      if (!strncmp(name, "vload", 5) || !strncmp(name, "vstore", 6))
         return access_vector(site, name, operands, operand_count, result);
      skip(&name, "__spirv_ocl_");
      builtin = find_overload(name, plain.kind);
   }
   if (builtin)
      builtins_expand(site, builtin, operands, operand_count, result);
   return builtin;
}
