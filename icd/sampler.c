/* Samplers. */
#include "icd/sampler.h"

#include "icd/image.h"
#include "icd/query.h"

/* OpenCL numbers the addressing modes in the compiler's order. */
_Static_assert(CL_ADDRESS_MIRRORED_REPEAT - CL_ADDRESS_NONE == COMPILER_ADDRESS_MIRRORED_REPEAT,
               "same order");

static cl_int
set_mode(cl_sampler sampler, cl_properties normalized, cl_properties addressing, cl_properties filter)
{
   cl_context context = sampler->object.context;
   REQUIRE(context, normalized == CL_TRUE || normalized == CL_FALSE, CL_INVALID_VALUE,
           "CL_SAMPLER_NORMALIZED_COORDS is neither true nor false");
   REQUIRE(context, addressing >= CL_ADDRESS_NONE && addressing <= CL_ADDRESS_MIRRORED_REPEAT,
           CL_INVALID_VALUE, "%#" PRIx64 " is not an addressing mode", addressing);
   REQUIRE(context, filter == CL_FILTER_NEAREST || filter == CL_FILTER_LINEAR, CL_INVALID_VALUE,
           "%#" PRIx64 " is not a filter mode", filter);
   sampler->mode = (addressing - CL_ADDRESS_NONE) | (normalized ? COMPILER_SAMPLER_NORMALIZED : 0) |
                   (filter == CL_FILTER_LINEAR ? COMPILER_SAMPLER_LINEAR : 0);
   return CL_SUCCESS;
}

/* The three values count where the list names no others. */
static cl_int
create(cl_context context, const cl_sampler_properties *list, cl_bool normalized,
       cl_addressing_mode addressing, cl_filter_mode filter, cl_sampler *result)
{
   TRY(image_check_context(context));
   cl_sampler sampler = *result = object_create(sizeof(*sampler), OBJECT_SAMPLER, context, object_free);
   REQUIRE_MEMORY(context, sampler);

   static const cl_properties names[MAX_PROPERTIES] = {CL_SAMPLER_NORMALIZED_COORDS,
                                                       CL_SAMPLER_ADDRESSING_MODE, CL_SAMPLER_FILTER_MODE};
   struct properties *properties = &sampler->properties;
   TRY(properties_init(context, properties, list, names, CL_INVALID_VALUE));
   return set_mode(sampler, properties_get(properties, CL_SAMPLER_NORMALIZED_COORDS, normalized),
                   properties_get(properties, CL_SAMPLER_ADDRESSING_MODE, addressing),
                   properties_get(properties, CL_SAMPLER_FILTER_MODE, filter));
}

cl_sampler
clCreateSamplerWithProperties(cl_context context, const cl_sampler_properties *properties,
                              cl_int *status_return)
{
   cl_sampler sampler = NULL;
   cl_int status = create(context, properties, CL_TRUE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, &sampler);
   return object_return(sampler, status, status_return);
}

cl_sampler
clCreateSampler(cl_context context, cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter,
                cl_int *status_return)
{
   cl_sampler sampler = NULL;
   cl_int status = create(context, NULL, normalized, addressing, filter, &sampler);
   return object_return(sampler, status, status_return);
}

cl_int
clRetainSampler(cl_sampler sampler)
{
   return object_check_and_retain(sampler, OBJECT_SAMPLER);
}

cl_int
clReleaseSampler(cl_sampler sampler)
{
   return object_check_and_release(sampler, OBJECT_SAMPLER);
}

cl_int
clGetSamplerInfo(cl_sampler sampler, cl_sampler_info name, size_t capacity, void *value, size_t *size_return)
{
   TRY(object_check(sampler, OBJECT_SAMPLER));
   uint32_t mode = sampler->mode;
   const struct answer answers[] = {
      ANSWER(CL_SAMPLER_REFERENCE_COUNT, cl_uint, sampler->object.references),
      ANSWER(CL_SAMPLER_CONTEXT, cl_context, sampler->object.context),
      ANSWER(CL_SAMPLER_NORMALIZED_COORDS, cl_bool, (mode & COMPILER_SAMPLER_NORMALIZED) != 0),
      ANSWER(CL_SAMPLER_ADDRESSING_MODE, cl_addressing_mode,
             CL_ADDRESS_NONE + (mode & COMPILER_ADDRESS_MASK)),
      ANSWER(CL_SAMPLER_FILTER_MODE, cl_filter_mode,
             mode & COMPILER_SAMPLER_LINEAR ? CL_FILTER_LINEAR : CL_FILTER_NEAREST),
      ANSWER_ARRAY(CL_SAMPLER_PROPERTIES, sampler->properties.items, sampler->properties.count),
   };
   struct query query = {name, capacity, value, size_return};
   return query_answer(sampler->object.context, query, answers);
}
