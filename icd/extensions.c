/* The one table of extensions and OpenCL C features. Queries and the front end both read it. */
#include "icd/extensions.h"

#include "compiler/builtins/builtins.h"
#include "runtime/environment.h"

#include <string.h>

enum scope {
   SCOPE_DEVICE,
   SCOPE_LANGUAGE,
};

#define NEEDS_DOUBLES (UINT64_C(1) << 32)

static const struct extension {
   const char *name;
   enum scope scope;
   uint64_t needs; /* enum compiler_feature, and the bits above. */
} extensions[] = {
   {"cl_khr_icd"},
   {"cl_khr_create_command_queue"},
   {"cl_khr_device_uuid"},
   {"cl_khr_extended_versioning"},
   {"cl_khr_il_program"},
   {"cl_khr_spirv_linkonce_odr"},
   {"cl_khr_spirv_no_integer_wrap_decoration"},
   {"cl_khr_byte_addressable_store"},
   {"cl_khr_global_int32_base_atomics"},
   {"cl_khr_global_int32_extended_atomics"},
   {"cl_khr_local_int32_base_atomics"},
   {"cl_khr_local_int32_extended_atomics"},
   {"cl_khr_fp16", SCOPE_DEVICE, COMPILER_FEATURE_FP16},
   {"cl_khr_fp64", SCOPE_DEVICE, NEEDS_DOUBLES},
   {"cl_khr_3d_image_writes", SCOPE_DEVICE, COMPILER_FEATURE_IMAGES},
   {"cl_khr_image2d_from_buffer", SCOPE_DEVICE, COMPILER_FEATURE_IMAGES},

   {"__opencl_c_int64", SCOPE_LANGUAGE},
   {"__opencl_c_fp64", SCOPE_LANGUAGE, NEEDS_DOUBLES},
   {"__opencl_c_images", SCOPE_LANGUAGE, COMPILER_FEATURE_IMAGES},
   {"__opencl_c_3d_image_writes", SCOPE_LANGUAGE, COMPILER_FEATURE_IMAGES},
   {"__opencl_c_read_write_images", SCOPE_LANGUAGE, COMPILER_FEATURE_READ_WRITE_IMAGES},
};

_Static_assert(ARRAY_LENGTH(extensions) <= MAX_EXTENSIONS, "a list can hold them all");

static uint64_t
abilities(const struct runtime_device_info *info)
{
   /* Offered doubles make a bare 1.0 a double, and software doubles would slow such float kernels down. */
   const char *forced = environment_get()->fp64;
   bool doubles = builtins_doubles_are_native(&info->target) || (forced && strcmp(forced, "1") == 0);
   return info->target.features | (doubles ? NEEDS_DOUBLES : 0);
}

static void
add_scope(struct extension_list *list, enum scope scope, uint64_t features)
{
   cl_version version = scope == SCOPE_LANGUAGE ? CL_MAKE_VERSION(3, 0, 0) : CL_MAKE_VERSION(1, 0, 0);
   char *end = strchr(list->names, '\0');
   for (size_t i = 0; i < ARRAY_LENGTH(extensions); i++) {
      const struct extension *extension = &extensions[i];
      if (extension->scope != scope || extension->needs & ~features)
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
   add_scope(list, SCOPE_DEVICE, 0);
}

void
extensions_of_device(struct extension_list *list, const struct runtime_device_info *info)
{
   add_scope(list, SCOPE_DEVICE, abilities(info));
}

void
extensions_of_language(struct extension_list *list, const struct runtime_device_info *info)
{
   add_scope(list, SCOPE_LANGUAGE, abilities(info));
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
