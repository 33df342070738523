/* How a kernel's groups divide into sub-groups. All of them are full but the last. */
#include "icd/kernel.h"
#include "icd/query.h"

struct subgroups {
   cl_context context;
   size_t max_group_size, max_width;
   const struct compiler_kernel *description;
   size_t size;
};

/* The input is a local size of one to three dimensions. */
static cl_int
describe_group(const struct subgroups *subgroups, const size_t *local_size, size_t input_size,
               struct query query)
{
   size_t dimensions = input_size / sizeof(*local_size), total = 1;
   REQUIRE(subgroups->context,
           local_size && input_size % sizeof(*local_size) == 0 && dimensions >= 1 && dimensions <= 3,
           CL_INVALID_VALUE, "the input is not a local size");
   for (size_t i = 0; i < dimensions; i++)
      total *= local_size[i];

   const struct answer answers[] = {
      ANSWER(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, size_t, subgroups->size),
      ANSWER(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, size_t, divide_up(total, subgroups->size)),
   };
   return query_answer(subgroups->context, query, answers);
}

/* The answer has as many dimensions as there is room for, and is all zeros if no group gives that count. */
static cl_int
find_local_size(const struct subgroups *subgroups, const size_t *count, size_t input_size, struct query query)
{
   REQUIRE(subgroups->context, count && input_size == sizeof(*count), CL_INVALID_VALUE,
           "the input is not a count of sub-groups");
   size_t dimensions = query.value ? MAX(MIN(query.capacity / sizeof(size_t), 3), 1) : 3;
   size_t largest = MIN(subgroups->max_group_size, subgroups->max_width) / subgroups->size;

   const uint32_t *required = subgroups->description->required_local_size;
   size_t size[3] = {*count * subgroups->size, 1, 1};
   for (unsigned i = 0; required[0] && i < 3; i++)
      size[i] = required[i];
   size_t total = size[0] * (dimensions > 1 ? size[1] : 1) * (dimensions > 2 ? size[2] : 1);
   bool possible = required[0] ? total == size[0] * size[1] * size[2] && total == *count * subgroups->size
                               : *count && *count <= largest;

   const size_t none[3] = {0};
   const struct answer answers[] = {
      ANSWER_ARRAY(CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, possible ? size : none, dimensions)};
   return query_answer(subgroups->context, query, answers);
}

cl_int
clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info name,
                        size_t input_size, const void *input, size_t capacity, void *value,
                        size_t *size_return)
{
   struct runtime_kernel *runtime;
   TRY(kernel_choose_device(kernel, &device, &runtime));
   cl_context context = kernel->object.context;
   REQUIRE(context, device_offers(device, "__opencl_c_subgroups"), CL_INVALID_OPERATION,
           "the device does not support sub-groups");

   const struct compiler_kernel *description = runtime_kernel_description(runtime);
   uint32_t required = description->required_subgroup_size;
   struct subgroups subgroups = {context, kernel_max_group_size(description, device->info),
                                 device->info->max_local_size[0], description,
                                 required ? required : device->info->target.subgroup_size};
   struct query query = {name, capacity, value, size_return};
   if (name == CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE || name == CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE)
      return describe_group(&subgroups, input, input_size, query);
   if (name == CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT)
      return find_local_size(&subgroups, input, input_size, query);

   const struct answer answers[] = {
      ANSWER(CL_KERNEL_MAX_NUM_SUB_GROUPS, size_t, divide_up(subgroups.max_group_size, subgroups.size)),
      ANSWER(CL_KERNEL_COMPILE_NUM_SUB_GROUPS, size_t, 0),
      ANSWER(CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL, size_t, required),
   };
   return query_answer(context, query, answers);
}
