/* The optional features of OpenCL 3.0 that no device offers. Each call gives the error that the specification
 * names for that case.
 */
#include "icd/context.h"

static cl_int
refuse(const void *handle, enum object_kind kind, cl_int code, const char *feature)
{
   TRY(object_check(handle, kind));
   cl_context context =
      kind == OBJECT_CONTEXT ? (cl_context)handle : ((const struct object *)handle)->context;
   return report(context, code, "the device does not support %s", feature);
}

cl_mem
clCreatePipe(cl_context context, cl_mem_flags flags, cl_uint packet_size, cl_uint packet_count,
             const cl_pipe_properties *properties, cl_int *status)
{
   return object_return(NULL, refuse(context, OBJECT_CONTEXT, CL_INVALID_OPERATION, "pipes"), status);
}

cl_int
clGetPipeInfo(cl_mem pipe, cl_pipe_info name, size_t capacity, void *value, size_t *size_return)
{
   return refuse(pipe, OBJECT_MEMORY, CL_INVALID_MEM_OBJECT, "pipes");
}

cl_int
clSetDefaultDeviceCommandQueue(cl_context context, cl_device_id device, cl_command_queue queue)
{
   return refuse(context, OBJECT_CONTEXT, CL_INVALID_OPERATION, "queues on the device");
}

cl_int
clEnqueueNativeKernel(cl_command_queue queue, void (*function)(void *), void *arguments, size_t size,
                      cl_uint memory_count, const cl_mem *memories, const void **locations,
                      cl_uint wait_count, const cl_event *waits, cl_event *event)
{
   return refuse(queue, OBJECT_QUEUE, CL_INVALID_OPERATION, "native kernels");
}

cl_int
clSetProgramReleaseCallback(cl_program program, void (*callback)(cl_program, void *), void *data)
{
   return refuse(program, OBJECT_PROGRAM, CL_INVALID_OPERATION, "destructors of program-scope variables");
}

cl_int
clCreateSubDevices(cl_device_id device, const cl_device_partition_property *properties, cl_uint capacity,
                   cl_device_id *devices, cl_uint *count_return)
{
   return refuse(device, OBJECT_DEVICE, CL_INVALID_VALUE, "partitioning");
}
