/* A device's answers to queries. */
#include "compiler/frontend/frontend.h"
#include "compiler/printf.h"
#include "icd/platform.h"
#include "icd/query.h"

/* Vulkan does not tell, and applications multiply by it to rank devices. OpenCL leaves its meaning open. */
#define NOMINAL_MEGAHERTZ 1000

static const cl_name_version language_versions[] = {
   {CL_MAKE_VERSION(1, 0, 0), "OpenCL C"},
   {CL_MAKE_VERSION(1, 1, 0), "OpenCL C"},
   {CL_MAKE_VERSION(1, 2, 0), "OpenCL C"},
   {CL_MAKE_VERSION(3, 0, 0), "OpenCL C"},
};

static const cl_name_version il_versions[] = {
   {CL_MAKE_VERSION(1, 0, 0), "SPIR-V"}, {CL_MAKE_VERSION(1, 1, 0), "SPIR-V"},
   {CL_MAKE_VERSION(1, 2, 0), "SPIR-V"}, {CL_MAKE_VERSION(1, 3, 0), "SPIR-V"},
   {CL_MAKE_VERSION(1, 4, 0), "SPIR-V"}, {CL_MAKE_VERSION(1, 5, 0), "SPIR-V"},
   {CL_MAKE_VERSION(1, 6, 0), "SPIR-V"},
};
static const char il_names[] = "SPIR-V_1.0 SPIR-V_1.1 SPIR-V_1.2 SPIR-V_1.3 SPIR-V_1.4 SPIR-V_1.5 SPIR-V_1.6";

static const struct answer common_answers[] = {
   ANSWER(CL_DEVICE_PLATFORM, cl_platform_id, &the_platform),
   ANSWER_LITERAL(CL_DEVICE_PROFILE, "FULL_PROFILE"),
   ANSWER_LITERAL(CL_DEVICE_VERSION, PLATFORM_VERSION_STRING),
   ANSWER(CL_DEVICE_NUMERIC_VERSION, cl_version, PLATFORM_VERSION),
   /* Given a GPU vendor's name, libraries switch to that vendor's inline assembly. */
   ANSWER_LITERAL(CL_DEVICE_VENDOR, "Clinker"),
   /* The form that says that no run was submitted to Khronos. */
   ANSWER_LITERAL(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, "v0000-01-01-00"),
   ANSWER(CL_DEVICE_AVAILABLE, cl_bool, CL_TRUE),
   ANSWER(CL_DEVICE_REFERENCE_COUNT, cl_uint, 1),
   ANSWER(CL_DEVICE_LUID_VALID_KHR, cl_bool, CL_FALSE),
   ANSWER(CL_DEVICE_LUID_KHR, uint64_t, 0),
   ANSWER(CL_DEVICE_NODE_MASK_KHR, cl_uint, 0),

   ANSWER(CL_DEVICE_LINKER_AVAILABLE, cl_bool, CL_TRUE),
   ANSWER_LITERAL(CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.2 Clinker"),
   ANSWER_ARRAY(CL_DEVICE_OPENCL_C_ALL_VERSIONS, language_versions, ARRAY_LENGTH(language_versions)),
   /* cl_khr_extended_versioning's name for the highest version that includes all earlier ones. */
   ANSWER(CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR, cl_version, CL_MAKE_VERSION(1, 2, 0)),
   ANSWER_LITERAL(CL_DEVICE_IL_VERSION, il_names),
   ANSWER_ARRAY(CL_DEVICE_ILS_WITH_VERSION, il_versions, ARRAY_LENGTH(il_versions)),

   ANSWER(CL_DEVICE_ADDRESS_BITS, cl_uint, 64),
   ANSWER(CL_DEVICE_ENDIAN_LITTLE, cl_bool, CL_TRUE),
   ANSWER(CL_DEVICE_ERROR_CORRECTION_SUPPORT, cl_bool, CL_FALSE),
   ANSWER(CL_DEVICE_MAX_CLOCK_FREQUENCY, cl_uint, NOMINAL_MEGAHERTZ),
   ANSWER(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, cl_uint, 3),
   ANSWER(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, cl_bool, CL_TRUE),
   ANSWER(CL_DEVICE_MAX_PARAMETER_SIZE, size_t, COMPILER_MAX_ARGUMENTS),
   ANSWER(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, cl_uint, sizeof(cl_long16)),
   ANSWER(CL_DEVICE_EXECUTION_CAPABILITIES, cl_device_exec_capabilities, CL_EXEC_KERNEL),
   ANSWER(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, cl_command_queue_properties, DEVICE_QUEUE_PROPERTIES),
   ANSWER(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, cl_bool, CL_TRUE),
   ANSWER(CL_DEVICE_PRINTF_BUFFER_SIZE, size_t, COMPILER_PRINTF_BUFFER_SIZE),

   /* Vulkan says nothing about caches. */
   ANSWER(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, cl_device_mem_cache_type, CL_NONE),
   ANSWER(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, cl_ulong, 0),
   ANSWER(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, cl_uint, 64),

   ANSWER(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, cl_uint, 0),
   ANSWER(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, cl_uint, 0),
   ANSWER(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, cl_uint, 0),

   /* Arithmetic is scalar: the driver spreads work-items over the lanes. */
   ANSWER(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, cl_uint, 1),
   ANSWER(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, cl_uint, 1),
   ANSWER(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, cl_uint, 1),
   ANSWER(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, cl_uint, 1),
   ANSWER(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, cl_uint, 1),
   ANSWER(CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, cl_uint, 1),
   ANSWER(CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, cl_uint, 1),
   ANSWER(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, cl_uint, 1),
   ANSWER(CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, cl_uint, 1),
   ANSWER(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, cl_uint, 1),

   /* What no device has. */

   ANSWER(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, cl_bool, CL_FALSE),
   ANSWER(CL_DEVICE_PIPE_SUPPORT, cl_bool, CL_FALSE),
   ANSWER(CL_DEVICE_MAX_PIPE_ARGS, cl_uint, 0),
   ANSWER(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, cl_uint, 0),
   ANSWER(CL_DEVICE_PIPE_MAX_PACKET_SIZE, cl_uint, 0),
   ANSWER(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, cl_device_device_enqueue_capabilities, 0),
   ANSWER(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, cl_command_queue_properties, 0),
   ANSWER(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, cl_uint, 0),
   ANSWER(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, cl_uint, 0),
   ANSWER(CL_DEVICE_MAX_ON_DEVICE_QUEUES, cl_uint, 0),
   ANSWER(CL_DEVICE_MAX_ON_DEVICE_EVENTS, cl_uint, 0),
   ANSWER(CL_DEVICE_PARTITION_MAX_SUB_DEVICES, cl_uint, 0),
   ANSWER(CL_DEVICE_PARENT_DEVICE, cl_device_id, NULL),
   ANSWER(CL_DEVICE_PARTITION_PROPERTIES, cl_device_partition_property, 0),
   ANSWER(CL_DEVICE_PARTITION_TYPE, cl_device_partition_property, 0),
   ANSWER(CL_DEVICE_PARTITION_AFFINITY_DOMAIN, cl_device_affinity_domain, 0),
   ANSWER_LITERAL(CL_DEVICE_BUILT_IN_KERNELS, ""),
   ANSWER_EMPTY(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION),
};

cl_int
clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t capacity, void *value, size_t *size_return)
{
   TRY(object_check(device, OBJECT_DEVICE));
   struct query query = {name, capacity, value, size_return};
   if (query_find(name, common_answers, ARRAY_LENGTH(common_answers)))
      return query_answer(NULL, query, common_answers);

   const struct runtime_device_info *info = device->info;
   const struct runtime_image_limits *images = &info->images;
   bool has_images = device_has(device, COMPILER_FEATURE_IMAGES);
   const size_t max_local_size[] = {info->max_local_size[0], info->max_local_size[1],
                                    info->max_local_size[2]};
   const struct answer answers[] = {
      ANSWER(CL_DEVICE_TYPE, cl_device_type, device->type),
      ANSWER_STRING(CL_DEVICE_NAME, info->name),
      ANSWER(CL_DEVICE_VENDOR_ID, cl_uint, info->vendor_id),
      ANSWER_ARRAY(CL_DEVICE_UUID_KHR, info->device_uuid, CL_UUID_SIZE_KHR),
      ANSWER_ARRAY(CL_DRIVER_UUID_KHR, info->driver_uuid, CL_UUID_SIZE_KHR),
      ANSWER_STRING(CL_DRIVER_VERSION, device->driver_version),

      ANSWER(CL_DEVICE_COMPILER_AVAILABLE, cl_bool,
             name == CL_DEVICE_COMPILER_AVAILABLE && frontend_available()),
      ANSWER_STRING(CL_DEVICE_EXTENSIONS, device->extensions.names),
      ANSWER_ARRAY(CL_DEVICE_EXTENSIONS_WITH_VERSION, device->extensions.items, device->extensions.count),
      ANSWER_ARRAY(CL_DEVICE_OPENCL_C_FEATURES, device->language_features.items,
                   device->language_features.count),

      ANSWER(CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint, info->compute_units),
      ANSWER(CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t, info->max_group_size),
      ANSWER_ARRAY(CL_DEVICE_MAX_WORK_ITEM_SIZES, max_local_size, 3),
      ANSWER(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, size_t, info->subgroup_size),
      ANSWER(CL_DEVICE_PROFILING_TIMER_RESOLUTION, size_t, info->timer_resolution),

      ANSWER(CL_DEVICE_GLOBAL_MEM_SIZE, cl_ulong, info->memory_size),
      ANSWER(CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl_ulong, info->max_allocation_size),
      ANSWER(CL_DEVICE_MEM_BASE_ADDR_ALIGN, cl_uint, device->buffer_alignment * 8),
      ANSWER(CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool, info->unified_memory),
      /* Constant memory is global memory. Applications size tables by this, so it stays modest. */
      ANSWER(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, cl_ulong, MIN(info->max_allocation_size, 64 << 20)),
      ANSWER(CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint, MIN(info->target.storage_buffers, 16)),
      ANSWER(CL_DEVICE_LOCAL_MEM_TYPE, cl_device_local_mem_type,
             info->dedicated_local_memory ? CL_LOCAL : CL_GLOBAL),
      ANSWER(CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong, info->local_memory_size),

      ANSWER(CL_DEVICE_IMAGE_SUPPORT, cl_bool, has_images),
      ANSWER(CL_DEVICE_IMAGE2D_MAX_WIDTH, size_t, images->size_2d),
      ANSWER(CL_DEVICE_IMAGE2D_MAX_HEIGHT, size_t, images->size_2d),
      ANSWER(CL_DEVICE_IMAGE3D_MAX_WIDTH, size_t, images->size_3d),
      ANSWER(CL_DEVICE_IMAGE3D_MAX_HEIGHT, size_t, images->size_3d),
      ANSWER(CL_DEVICE_IMAGE3D_MAX_DEPTH, size_t, images->size_3d),
      ANSWER(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, size_t, images->array_layers),
      ANSWER(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, size_t, images->buffer_size),
      ANSWER(CL_DEVICE_IMAGE_PITCH_ALIGNMENT, cl_uint, has_images),
      ANSWER(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, cl_uint, has_images),
      ANSWER(CL_DEVICE_MAX_SAMPLERS, cl_uint, images->samplers),
      ANSWER(CL_DEVICE_MAX_READ_IMAGE_ARGS, cl_uint, images->read_arguments),
      ANSWER(CL_DEVICE_MAX_WRITE_IMAGE_ARGS, cl_uint, images->write_arguments),
      ANSWER(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, cl_uint,
             device_has(device, COMPILER_FEATURE_READ_WRITE_IMAGES) ? images->write_arguments : 0),
   };
   if (query_find(name, answers, ARRAY_LENGTH(answers)))
      return query_answer(NULL, query, answers);
   return device_describe_features(device, query);
}
