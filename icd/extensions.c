/* Lists of extensions, from the compiler's table. */
#include "icd/extensions.h"

#include <string.h>

void
extension_list_add(struct extension_list *list, enum extension_kind kind, uint32_t features)
{
   cl_version usual = kind == EXTENSION_OF_LANGUAGE ? CL_MAKE_VERSION(3, 0, 0) : CL_MAKE_VERSION(1, 0, 0);
   char *end = strchr(list->names, '\0');
   for (const struct compiler_extension *next = NULL; (next = compiler_next_extension(next, features));) {
      if ((next->name[0] == '_') != (kind == EXTENSION_OF_LANGUAGE))
         continue;
      end = stpcpy(stpcpy(end, list->count ? " " : ""), next->name);
      cl_name_version *item = &list->items[list->count++];
      item->version =
         next->version[0] ? CL_MAKE_VERSION(next->version[0], next->version[1], next->version[2]) : usual;
      memcpy(item->name, next->name, strlen(next->name) + 1);
   }
}

bool
extension_list_has(const struct extension_list *list, const char *name)
{
   for (cl_uint i = 0; i < list->count; i++) {
      if (strcmp(list->items[i].name, name) == 0)
         return true;
   }
   return false;
}
