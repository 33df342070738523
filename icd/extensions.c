/* The one table of extensions and OpenCL C features. Queries and the front end both read it. */
#include "icd/extensions.h"

#include <string.h>

enum scope {
   SCOPE_PLATFORM = 1 << 0,
   SCOPE_DEVICE = 1 << 1,
   SCOPE_LANGUAGE = 1 << 2,
};

static const struct extension {
   const char *name;
   unsigned scopes;                                         /* enum scope */
   bool (*offered)(const struct runtime_device_info *info); /* Null for every device. */
} extensions[] = {
   {"cl_khr_icd", SCOPE_PLATFORM | SCOPE_DEVICE},
   {"cl_khr_create_command_queue", SCOPE_PLATFORM | SCOPE_DEVICE},
   {"cl_khr_extended_versioning", SCOPE_PLATFORM | SCOPE_DEVICE},
   {"cl_khr_il_program", SCOPE_PLATFORM | SCOPE_DEVICE},
   {"cl_khr_device_uuid", SCOPE_PLATFORM | SCOPE_DEVICE},
   {"cl_khr_byte_addressable_store", SCOPE_PLATFORM | SCOPE_DEVICE},
   {"cl_khr_global_int32_base_atomics", SCOPE_PLATFORM | SCOPE_DEVICE},
   {"cl_khr_global_int32_extended_atomics", SCOPE_PLATFORM | SCOPE_DEVICE},
   {"cl_khr_local_int32_base_atomics", SCOPE_PLATFORM | SCOPE_DEVICE},
   {"cl_khr_local_int32_extended_atomics", SCOPE_PLATFORM | SCOPE_DEVICE},

   {"__opencl_c_int64", SCOPE_LANGUAGE},
};

_Static_assert(ARRAY_LENGTH(extensions) <= MAX_EXTENSIONS, "a list can hold them all");

static void
add_scope(struct extension_list *list, enum scope scope, const struct runtime_device_info *info)
{
   cl_version version = scope == SCOPE_LANGUAGE ? CL_MAKE_VERSION(3, 0, 0) : CL_MAKE_VERSION(1, 0, 0);
   char *end = strchr(list->names, '\0');
   for (size_t i = 0; i < ARRAY_LENGTH(extensions); i++) {
      const struct extension *extension = &extensions[i];
      if (!(extension->scopes & scope) || (extension->offered && !extension->offered(info)))
         continue;
      end = stpcpy(stpcpy(end, list->count ? " " : ""), extension->name);
      cl_name_version *item = &list->items[list->count++];
      item->version = version;
      memcpy(item->name, extension->name, strlen(extension->name) + 1);
   }
}

void
extensions_of_platform(struct extension_list *list)
{
   add_scope(list, SCOPE_PLATFORM, NULL);
}

void
extensions_of_device(struct extension_list *list, const struct runtime_device_info *info)
{
   add_scope(list, SCOPE_DEVICE, info);
}

void
extensions_of_language(struct extension_list *list, const struct runtime_device_info *info)
{
   add_scope(list, SCOPE_LANGUAGE, info);
}
