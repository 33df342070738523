/* The table of extensions. docs/features.md explains it. */
#include "compiler/extensions.h"

#define DOUBLE_ATOMICS (COMPILER_FEATURE_FP64 | COMPILER_FEATURE_INT64_ATOMICS)

static const struct compiler_extension extensions[] = {
   {"cl_khr_icd"},
   {"cl_khr_create_command_queue"},
   {"cl_khr_device_uuid"},
   {"cl_khr_extended_versioning"},
   {"cl_khr_suggested_local_work_size"},
   {"cl_ext_buffer_device_address", COMPILER_FEATURE_DEVICE_ADDRESSES, {1, 0, 2}},

   {"cl_khr_il_program"},
   {"cl_khr_spirv_linkonce_odr"},
   {"cl_khr_spirv_no_integer_wrap_decoration"},
   {"cl_khr_spirv_queries"},

   {"cl_khr_byte_addressable_store"},
   {"cl_khr_expect_assume"},
   {"cl_khr_extended_bit_ops"},
   {"cl_khr_integer_dot_product", 0, {2, 0, 0}},
   {"__opencl_c_integer_dot_product_input_4x8bit"},
   {"__opencl_c_integer_dot_product_input_4x8bit_packed"},
   {"__opencl_c_int64"},
   {"cl_khr_fp16", COMPILER_FEATURE_FP16},
   {"cl_khr_fp64", COMPILER_FEATURE_FP64},
   {"__opencl_c_fp64", COMPILER_FEATURE_FP64},

   {"__opencl_c_generic_address_space"},
   {"__opencl_c_program_scope_global_variables"},
   {"__opencl_c_work_group_collective_functions"},

   {"__opencl_c_images", COMPILER_FEATURE_IMAGES},
   {"cl_khr_3d_image_writes", COMPILER_FEATURE_IMAGES},
   {"__opencl_c_3d_image_writes", COMPILER_FEATURE_IMAGES},
   {"cl_khr_image2d_from_buffer", COMPILER_FEATURE_IMAGES},
   {"__opencl_c_read_write_images", COMPILER_FEATURE_IMAGES | COMPILER_FEATURE_READ_WRITE_IMAGES},

   {"cl_khr_global_int32_base_atomics"},
   {"cl_khr_global_int32_extended_atomics"},
   {"cl_khr_local_int32_base_atomics"},
   {"cl_khr_local_int32_extended_atomics"},
   {"cl_khr_int64_base_atomics", COMPILER_FEATURE_INT64_ATOMICS},
   {"cl_khr_int64_extended_atomics", COMPILER_FEATURE_INT64_ATOMICS},
   {"__opencl_c_atomic_order_acq_rel"},
   {"__opencl_c_atomic_order_seq_cst"},
   {"__opencl_c_atomic_scope_device"},
   {"cl_ext_float_atomics"},
   {"__opencl_c_ext_fp32_global_atomic_add"},
   {"__opencl_c_ext_fp32_global_atomic_min_max"},
   {"__opencl_c_ext_fp32_local_atomic_add"},
   {"__opencl_c_ext_fp32_local_atomic_min_max"},
   {"__opencl_c_ext_fp64_global_atomic_add", DOUBLE_ATOMICS},
   {"__opencl_c_ext_fp64_global_atomic_min_max", DOUBLE_ATOMICS},
   {"__opencl_c_ext_fp64_local_atomic_add", DOUBLE_ATOMICS},
   {"__opencl_c_ext_fp64_local_atomic_min_max", DOUBLE_ATOMICS},

   /* Not cl_khr_subgroups, which promises independent forward progress. Vulkan does not. */
   {"__opencl_c_subgroups", COMPILER_FEATURE_SUBGROUPS},
   {"cl_khr_subgroup_ballot", COMPILER_FEATURE_SUBGROUPS},
   {"cl_khr_subgroup_clustered_reduce", COMPILER_FEATURE_SUBGROUPS},
   {"cl_khr_subgroup_extended_types", COMPILER_FEATURE_SUBGROUPS},
   {"cl_khr_subgroup_non_uniform_arithmetic", COMPILER_FEATURE_SUBGROUPS},
   {"cl_khr_subgroup_non_uniform_vote", COMPILER_FEATURE_SUBGROUPS},
   {"cl_khr_subgroup_rotate", COMPILER_FEATURE_SUBGROUPS},
   {"cl_khr_subgroup_shuffle", COMPILER_FEATURE_SUBGROUPS},
   {"cl_khr_subgroup_shuffle_relative", COMPILER_FEATURE_SUBGROUPS},
   {"cl_intel_subgroups", COMPILER_FEATURE_SUBGROUPS},
   {"cl_intel_required_subgroup_size", COMPILER_FEATURE_SUBGROUPS},
};

_Static_assert(ARRAY_LENGTH(extensions) <= COMPILER_MAX_EXTENSIONS, "a list can hold them all");

const struct compiler_extension *
compiler_next_extension(const struct compiler_extension *previous, uint32_t features)
{
   for (size_t i = previous ? previous - extensions + 1 : 0; i < ARRAY_LENGTH(extensions); i++) {
      if (!(extensions[i].needs & ~features))
         return &extensions[i];
   }
   return NULL;
}
