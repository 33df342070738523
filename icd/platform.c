/* The platform, and the functions by which a loader finds it. */
#include "icd/platform.h"

#include "icd/query.h"

#include <pthread.h>

struct _cl_platform_id {
   struct object object;
} the_platform = {{&dispatch_table, OBJECT_PLATFORM}};

static struct _cl_device_id all_devices[RUNTIME_MAX_DEVICES];
static cl_uint device_count;

static void
find_devices(void)
{
   device_count = runtime_device_count();

   /* With one alignment for all, a sub-buffer that suits one device of a context suits every one. */
   uint32_t alignment = sizeof(cl_long16);
   for (cl_uint i = 0; i < device_count; i++)
      alignment = MAX(alignment, runtime_device_info(runtime_device_get(i))->buffer_alignment);

   for (cl_uint i = 0; i < device_count; i++)
      device_init(&all_devices[i], runtime_device_get(i), alignment);
}

cl_int
platform_select_devices(cl_context context, cl_device_type type, struct device_set *set)
{
   const cl_device_type known = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU |
                                CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
   REQUIRE(context, type == CL_DEVICE_TYPE_ALL || (type && !(type & ~known)), CL_INVALID_DEVICE_TYPE,
           "%#" PRIx64 " is not a device type", type);

   static pthread_once_t once = PTHREAD_ONCE_INIT;
   pthread_once(&once, find_devices);

   for (cl_uint i = 0; i < device_count; i++) {
      if (type & all_devices[i].type || (i == 0 && type & CL_DEVICE_TYPE_DEFAULT))
         set->items[set->count++] = &all_devices[i];
   }
   REQUIRE(context, set->count, CL_DEVICE_NOT_FOUND, "there is no device of type %#" PRIx64, type);
   return CL_SUCCESS;
}

/* Null stands for the only platform. */
static cl_int
check_platform(cl_platform_id platform)
{
   return platform ? object_check(platform, OBJECT_PLATFORM) : CL_SUCCESS;
}

static cl_int
check_list(cl_uint capacity, const void *list, const cl_uint *count_return)
{
   REQUIRE(NULL, list ? capacity != 0 : count_return != NULL, CL_INVALID_VALUE,
           "there is no room for a result");
   return CL_SUCCESS;
}

cl_int
clGetPlatformIDs(cl_uint capacity, cl_platform_id *platforms, cl_uint *count_return)
{
   TRY(check_list(capacity, platforms, count_return));
   query_list(&(cl_platform_id){&the_platform}, 1, sizeof(*platforms), capacity, platforms, count_return);
   return CL_SUCCESS;
}

EXPORTED cl_int
clIcdGetPlatformIDsKHR(cl_uint capacity, cl_platform_id *platforms, cl_uint *count_return)
{
   return clGetPlatformIDs(capacity, platforms, count_return);
}

EXPORTED cl_int
clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t capacity, void *value,
                  size_t *size_return)
{
   TRY(check_platform(platform));
   /* The platform has what every device has. */
   struct extension_list extensions = {0};
   extension_list_add(&extensions, EXTENSION_OF_API, 0);

   const struct answer answers[] = {
      ANSWER_STRING(CL_PLATFORM_PROFILE, "FULL_PROFILE"),
      ANSWER_STRING(CL_PLATFORM_VERSION, PLATFORM_VERSION_STRING " " CLINKER_VERSION),
      ANSWER(CL_PLATFORM_NUMERIC_VERSION, cl_version, PLATFORM_VERSION),
      ANSWER_STRING(CL_PLATFORM_NAME, "Clinker"),
      ANSWER_STRING(CL_PLATFORM_VENDOR, "Clinker"),
      ANSWER_STRING(CL_PLATFORM_EXTENSIONS, extensions.names),
      ANSWER_ARRAY(CL_PLATFORM_EXTENSIONS_WITH_VERSION, extensions.items, extensions.count),
      ANSWER(CL_PLATFORM_HOST_TIMER_RESOLUTION, cl_ulong, 1),
      ANSWER_STRING(CL_PLATFORM_ICD_SUFFIX_KHR, "CLINKER"),
   };
   struct query query = {name, capacity, value, size_return};
   return query_answer(NULL, query, answers);
}

cl_int
clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity, cl_device_id *devices,
               cl_uint *count_return)
{
   TRY(check_platform(platform));
   TRY(check_list(capacity, devices, count_return));

   struct device_set set = {0};
   cl_int status = platform_select_devices(NULL, type, &set);
   query_list(set.items, set.count, sizeof(*devices), capacity, devices, count_return);
   return status;
}

EXPORTED void *
clGetExtensionFunctionAddress(const char *name)
{
   static const struct {
      const char *name;
      void *function;
   } functions[] = {
      {"clIcdGetPlatformIDsKHR", clIcdGetPlatformIDsKHR},
      {"clCreateProgramWithILKHR", clCreateProgramWithIL},
      {"clCreateCommandQueueWithPropertiesKHR", clCreateCommandQueueWithProperties},
      {"clGetKernelSuggestedLocalWorkSizeKHR", clGetKernelSuggestedLocalWorkSizeKHR},
      {"clGetKernelSubGroupInfoKHR", clGetKernelSubGroupInfo},
      {"clSetKernelArgDevicePointerEXT", clSetKernelArgDevicePointerEXT},
   };
   for (size_t i = 0; name && i < ARRAY_LENGTH(functions); i++) {
      if (strcmp(functions[i].name, name) == 0)
         return functions[i].function;
   }
   return NULL;
}

void *
clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name)
{
   return object_is(platform, OBJECT_PLATFORM) ? clGetExtensionFunctionAddress(name) : NULL;
}

/* Unloading is a hint, and keeping the clang helper is what makes the next build fast. */
cl_int
clUnloadPlatformCompiler(cl_platform_id platform)
{
   return object_check(platform, OBJECT_PLATFORM);
}

cl_int
clUnloadCompiler(void)
{
   return CL_SUCCESS;
}
