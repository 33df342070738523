/* The device's answers about optional features. They follow from the table of extensions. */
#include "icd/device.h"

#include "compiler/spirv/read/support.h"

#include <spirv/unified1/spirv.h>

#define BASIC_FLOATS (CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN)
#define DOUBLES (BASIC_FLOATS | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF | CL_FP_FMA | CL_FP_DENORM)

#define FLOAT_ATOMICS                                                                                        \
   (CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT | CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT |                            \
    CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT | CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT)

#define VARIABLE_SIZE_LIMIT (16 << 20)

/* `value` on a device that offers the extension or OpenCL C feature, and otherwise 0. */
#define IF_OFFERED(feature, value) (device_offers(device, feature) ? (value) : 0)

/* Where the device's fma, division and square root are not exact, the built-in library's are. */
static cl_device_fp_config
single_precision(cl_device_id device)
{
   return BASIC_FLOATS | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT | CL_FP_FMA |
          (device_has(device, COMPILER_FEATURE_FP32_DENORMALS) ? CL_FP_DENORM : 0);
}

static cl_device_atomic_capabilities
atomic_capabilities(cl_device_id device)
{
   return CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
          IF_OFFERED("__opencl_c_atomic_order_acq_rel", CL_DEVICE_ATOMIC_ORDER_ACQ_REL) |
          IF_OFFERED("__opencl_c_atomic_order_seq_cst", CL_DEVICE_ATOMIC_ORDER_SEQ_CST) |
          IF_OFFERED("__opencl_c_atomic_scope_device", CL_DEVICE_ATOMIC_SCOPE_DEVICE) |
          IF_OFFERED("__opencl_c_atomic_scope_all_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES);
}

/* Returns how many there are. Each is a bit of `set`. */
static size_t
list_subgroup_sizes(uint32_t set, size_t sizes[32])
{
   size_t count = 0;
   for (; set; set &= set - 1)
      sizes[count++] = (size_t)1 << trailing_zeros(set);
   return count;
}

static void
describe_spirv(cl_device_id device, struct spirv_support *support)
{
   spirv_describe_support(device->features, support);
   uint32_t kept = 0;
   for (uint32_t i = 0; i < support->capability_count; i++) {
      uint32_t capability = support->capabilities[i];
      if (device_has_double_atomics(device) || (capability != SpvCapabilityAtomicFloat64AddEXT &&
                                                capability != SpvCapabilityAtomicFloat64MinMaxEXT))
         support->capabilities[kept++] = capability;
   }
   support->capability_count = kept;
}

cl_int
device_describe_features(cl_device_id device, struct query query)
{
   const struct compiler_target *target = &device->info->target;
   size_t subgroup_sizes[32];
   size_t size_count = list_subgroup_sizes(target->subgroup_sizes | target->subgroup_size, subgroup_sizes);
   cl_uint subgroup_count = size_count ? device->info->max_group_size / subgroup_sizes[0] : 0;
   bool halves = device_offers(device, "cl_khr_fp16"), doubles = device_offers(device, "cl_khr_fp64");
   size_t variable_size = IF_OFFERED("__opencl_c_program_scope_global_variables", VARIABLE_SIZE_LIMIT);
   cl_device_atomic_capabilities atomics = atomic_capabilities(device);
   static const cl_device_integer_dot_product_acceleration_properties_khr no_acceleration;
   struct spirv_support spirv;
   describe_spirv(device, &spirv);

   const struct answer answers[] = {
      ANSWER(CL_DEVICE_SINGLE_FP_CONFIG, cl_device_fp_config, single_precision(device)),
      ANSWER(CL_DEVICE_HALF_FP_CONFIG, cl_device_fp_config, halves ? BASIC_FLOATS : 0),
      ANSWER(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, cl_uint, halves),
      ANSWER(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, cl_uint, halves),
      ANSWER(CL_DEVICE_DOUBLE_FP_CONFIG, cl_device_fp_config, doubles ? DOUBLES : 0),
      ANSWER(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, cl_uint, doubles),
      ANSWER(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, cl_uint, doubles),

      ANSWER(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, cl_device_atomic_capabilities, atomics),
      ANSWER(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, cl_device_atomic_capabilities,
             atomics | CL_DEVICE_ATOMIC_ORDER_ACQ_REL),
      ANSWER(CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT, cl_bitfield, 0),
      ANSWER(CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT, cl_bitfield,
             IF_OFFERED("__opencl_c_ext_fp32_global_atomic_add", FLOAT_ATOMICS)),
      ANSWER(CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT, cl_bitfield,
             IF_OFFERED("__opencl_c_ext_fp64_global_atomic_add", FLOAT_ATOMICS)),

      ANSWER(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, cl_bool,
             device_offers(device, "__opencl_c_generic_address_space")),
      ANSWER(CL_DEVICE_SVM_CAPABILITIES, cl_device_svm_capabilities,
             device->info->shared_addresses
                ? CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER
                : 0),
      ANSWER(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, size_t, variable_size),
      ANSWER(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, size_t, variable_size),

      ANSWER(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, cl_bool,
             device_offers(device, "__opencl_c_work_group_collective_functions")),
      ANSWER(CL_DEVICE_MAX_NUM_SUB_GROUPS, cl_uint, IF_OFFERED("__opencl_c_subgroups", subgroup_count)),
      ANSWER_ARRAY(CL_DEVICE_SUB_GROUP_SIZES_INTEL, subgroup_sizes, size_count),

      ANSWER(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR, cl_bitfield,
             IF_OFFERED("cl_khr_integer_dot_product", CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR |
                                                         CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR)),
      ANSWER_ARRAY(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR, &no_acceleration, 1),
      ANSWER_ARRAY(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR, &no_acceleration,
                   1),

      ANSWER_ARRAY(CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR, spirv.instruction_sets,
                   spirv.instruction_set_count),
      ANSWER_ARRAY(CL_DEVICE_SPIRV_EXTENSIONS_KHR, spirv.extensions, spirv.extension_count),
      ANSWER_ARRAY(CL_DEVICE_SPIRV_CAPABILITIES_KHR, spirv.capabilities, spirv.capability_count),
   };
   return query_answer(NULL, query, answers);
}
