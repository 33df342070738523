/* Reads property lists. */
#include "icd/properties.h"

static const cl_properties *
find(const struct properties *properties, cl_properties name)
{
   for (const cl_properties *item = properties->items; *item; item += 2) {
      if (*item == name)
         return item + 1;
   }
   return NULL;
}

cl_int
properties_init(cl_context context, struct properties *properties, const cl_properties *list,
                const cl_properties names[MAX_PROPERTIES], cl_int code)
{
   *properties = (struct properties){0};
   if (!list)
      return CL_SUCCESS;
   for (; list[0]; list += 2) {
      bool known = false;
      for (size_t i = 0; i < MAX_PROPERTIES; i++)
         known |= names[i] == list[0];
      REQUIRE(context, known, code, "%#" PRIx64 " is not a property of this object", list[0]);
      REQUIRE(context, !find(properties, list[0]), code, "property %#" PRIx64 " is given twice", list[0]);
      properties->items[properties->count++] = list[0];
      properties->items[properties->count++] = list[1];
   }
   properties->count++;
   return CL_SUCCESS;
}

cl_properties
properties_get(const struct properties *properties, cl_properties name, cl_properties otherwise)
{
   const cl_properties *value = find(properties, name);
   return value ? *value : otherwise;
}
