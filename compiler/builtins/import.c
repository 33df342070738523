/* Built-ins that a translator leaves as calls: to mangled OpenCL C names, or to LLVM's intrinsics. */

#include "compiler/builtins/expand.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_NAME 48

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

/* Splits an Itanium name. The kind of the first parameter is 's', 'u' or 'f', as the tables' names start. */
static bool
demangle(const char *mangled, char name[LONGEST_NAME], char *kind)
{
   char *rest;
   unsigned long length = skip(&mangled, "_Z") ? strtoul(mangled, &rest, 10) : 0;
   if (!length || length >= LONGEST_NAME || strlen(rest) <= length)
      return false;
   snprintf(name, LONGEST_NAME, "%.*s", (int)length, rest);

   const char *parameter = rest + length;
   if (skip(&parameter, "Dv"))
      parameter += strspn(parameter, "0123456789_");
   *kind = strspn(parameter, "acsil") ? 's' : strspn(parameter, "htjm") ? 'u' : 'f';
   return true;
}

static const struct builtin *
find_overload(const char *name, char kind)
{
   char qualified[LONGEST_NAME + 2];
   snprintf(qualified, sizeof(qualified), "%c_%s", kind, name);
   const struct builtin *builtin = builtins_find(qualified);
   return builtin ? builtin : builtins_find(name);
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
   static const char *const roundings[] = {
      [BUILTINS_ROUND_EVEN] = "_rte",
      [BUILTINS_ROUND_ZERO] = "_rtz",
      [BUILTINS_ROUND_UP] = "_rtp",
      [BUILTINS_ROUND_DOWN] = "_rtn",
   };
   struct builtins_conversion conversion = {
      .type = result->type, .from_signed = kind == 's', .to_signed = suffix[0] != 'u'};
   suffix += strcspn(suffix, "_");
   conversion.saturate = skip(&suffix, "_sat");
   for (unsigned rounding = BUILTINS_ROUND_EVEN; rounding < ARRAY_LENGTH(roundings); rounding++)
      if (skip(&suffix, roundings[rounding]))
         conversion.rounding = rounding;
   if (*suffix || !is_number(operand) || !is_number(result) || operand->count != result->count)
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
   char plain[LONGEST_NAME], kind;

   if (skip(&name, "llvm.") || skip(&name, "spirv.llvm_")) {
      builtin = find_intrinsic(name);
   } else if (demangle(name, plain, &kind)) {
      name = plain;
      if (skip(&name, "convert_"))
         return operand_count == 1 && convert(site, name, kind, operands, result);
      skip(&name, "__spirv_ocl_");
      builtin = find_overload(name, kind);
   }
   if (builtin)
      builtins_expand(site, builtin, operands, operand_count, result);
   return builtin;
}
