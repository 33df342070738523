/* Opening a device, building programs and moving data, with every status checked. */
#include "tests/support/host.h"

#include <stdlib.h>
#include <string.h>

#define STATUS(name) [-(name)] = #name

static const char *const status_names[] = {
   STATUS(CL_SUCCESS),
   STATUS(CL_DEVICE_NOT_FOUND),
   STATUS(CL_DEVICE_NOT_AVAILABLE),
   STATUS(CL_COMPILER_NOT_AVAILABLE),
   STATUS(CL_MEM_OBJECT_ALLOCATION_FAILURE),
   STATUS(CL_OUT_OF_RESOURCES),
   STATUS(CL_OUT_OF_HOST_MEMORY),
   STATUS(CL_PROFILING_INFO_NOT_AVAILABLE),
   STATUS(CL_MEM_COPY_OVERLAP),
   STATUS(CL_IMAGE_FORMAT_MISMATCH),
   STATUS(CL_IMAGE_FORMAT_NOT_SUPPORTED),
   STATUS(CL_BUILD_PROGRAM_FAILURE),
   STATUS(CL_MAP_FAILURE),
   STATUS(CL_MISALIGNED_SUB_BUFFER_OFFSET),
   STATUS(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
   STATUS(CL_COMPILE_PROGRAM_FAILURE),
   STATUS(CL_LINKER_NOT_AVAILABLE),
   STATUS(CL_LINK_PROGRAM_FAILURE),
   STATUS(CL_DEVICE_PARTITION_FAILED),
   STATUS(CL_KERNEL_ARG_INFO_NOT_AVAILABLE),
   STATUS(CL_INVALID_VALUE),
   STATUS(CL_INVALID_DEVICE_TYPE),
   STATUS(CL_INVALID_PLATFORM),
   STATUS(CL_INVALID_DEVICE),
   STATUS(CL_INVALID_CONTEXT),
   STATUS(CL_INVALID_QUEUE_PROPERTIES),
   STATUS(CL_INVALID_COMMAND_QUEUE),
   STATUS(CL_INVALID_HOST_PTR),
   STATUS(CL_INVALID_MEM_OBJECT),
   STATUS(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
   STATUS(CL_INVALID_IMAGE_SIZE),
   STATUS(CL_INVALID_SAMPLER),
   STATUS(CL_INVALID_BINARY),
   STATUS(CL_INVALID_BUILD_OPTIONS),
   STATUS(CL_INVALID_PROGRAM),
   STATUS(CL_INVALID_PROGRAM_EXECUTABLE),
   STATUS(CL_INVALID_KERNEL_NAME),
   STATUS(CL_INVALID_KERNEL_DEFINITION),
   STATUS(CL_INVALID_KERNEL),
   STATUS(CL_INVALID_ARG_INDEX),
   STATUS(CL_INVALID_ARG_VALUE),
   STATUS(CL_INVALID_ARG_SIZE),
   STATUS(CL_INVALID_KERNEL_ARGS),
   STATUS(CL_INVALID_WORK_DIMENSION),
   STATUS(CL_INVALID_WORK_GROUP_SIZE),
   STATUS(CL_INVALID_WORK_ITEM_SIZE),
   STATUS(CL_INVALID_GLOBAL_OFFSET),
   STATUS(CL_INVALID_EVENT_WAIT_LIST),
   STATUS(CL_INVALID_EVENT),
   STATUS(CL_INVALID_OPERATION),
   STATUS(CL_INVALID_GL_OBJECT),
   STATUS(CL_INVALID_BUFFER_SIZE),
   STATUS(CL_INVALID_MIP_LEVEL),
   STATUS(CL_INVALID_GLOBAL_WORK_SIZE),
   STATUS(CL_INVALID_PROPERTY),
   STATUS(CL_INVALID_IMAGE_DESCRIPTOR),
   STATUS(CL_INVALID_COMPILER_OPTIONS),
   STATUS(CL_INVALID_LINKER_OPTIONS),
   STATUS(CL_INVALID_DEVICE_PARTITION_COUNT),
   STATUS(CL_INVALID_PIPE_SIZE),
   STATUS(CL_INVALID_DEVICE_QUEUE),
   STATUS(CL_INVALID_SPEC_ID),
   STATUS(CL_MAX_SIZE_RESTRICTION_EXCEEDED),
};

const char *
host_status_name(cl_int status)
{
   const size_t index = -(size_t)status;
   return index < ARRAY_LENGTH(status_names) && status_names[index] ? status_names[index] : "an error";
}

void
host_check(cl_int status, const char *call, const char *file, int line)
{
   if (status != CL_SUCCESS)
      fail_with("%s:%d: %s gives %s (%d)", file, line, call, host_status_name(status), status);
}

struct host
host_open(cl_platform_id platform)
{
   struct host host = {.platform = platform};
   if (!platform)
      CL_CHECK(clGetPlatformIDs(1, &host.platform, NULL));
   CL_CHECK(clGetDeviceIDs(host.platform, CL_DEVICE_TYPE_ALL, 1, &host.device, NULL));
   host.context = CL_CREATE(clCreateContext, NULL, 1, &host.device, NULL, NULL);
   host.queue = CL_CREATE(clCreateCommandQueueWithProperties, host.context, host.device, NULL);
   return host;
}

void
host_close(struct host *host)
{
   CL_CHECK(clFinish(host->queue));
   CL_CHECK(clReleaseCommandQueue(host->queue));
   CL_CHECK(clReleaseContext(host->context));
}

static void
append_names(const struct host *host, cl_device_info query, struct text *features)
{
   size_t size;
   CL_CHECK(clGetDeviceInfo(host->device, query, 0, NULL, &size));
   cl_name_version *names = allocate(size + 1);
   CL_CHECK(clGetDeviceInfo(host->device, query, size, names, NULL));
   for (size_t i = 0; i < size / sizeof(*names); i++)
      text_printf(features, "%s ", names[i].name);
   free(names);
}

void
host_append_features(const struct host *host, struct text *features)
{
   append_names(host, CL_DEVICE_EXTENSIONS_WITH_VERSION, features);
   append_names(host, CL_DEVICE_OPENCL_C_FEATURES, features);
}

bool
host_has_feature(const struct host *host, const char *name)
{
   struct text features = {0}, word = {0};
   text_printf(&features, " ");
   host_append_features(host, &features);
   text_printf(&word, " %s ", name);
   const bool found = strstr(text_string(&features), text_string(&word));
   text_finish(&word);
   text_finish(&features);
   return found;
}

void
host_append_build_log(const struct host *host, cl_program program, struct text *log)
{
   size_t size;
   CL_CHECK(clGetProgramBuildInfo(program, host->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
   char *lines = allocate(size + 1);
   CL_CHECK(clGetProgramBuildInfo(program, host->device, CL_PROGRAM_BUILD_LOG, size, lines, NULL));
   text_printf(log, "%s", lines);
   free(lines);
}

void
host_build(const struct host *host, cl_program program, const char *options)
{
   const cl_int status = clBuildProgram(program, 1, &host->device, options, NULL, NULL);
   if (status == CL_SUCCESS)
      return;

   struct text log = {0};
   host_append_build_log(host, program, &log);
   fail_with("clBuildProgram gives %s:\n%s", host_status_name(status), text_string(&log));
}

cl_program
host_build_source(const struct host *host, const char *source, const char *options)
{
   cl_program program = CL_CREATE(clCreateProgramWithSource, host->context, 1, &source, NULL);
   host_build(host, program, options);
   return program;
}

cl_program
host_build_il(const struct host *host, const void *il, size_t size, const char *options)
{
   cl_program program = CL_CREATE(clCreateProgramWithIL, host->context, il, size);
   host_build(host, program, options);
   return program;
}

cl_mem
host_buffer(const struct host *host, size_t size, const void *contents)
{
   const cl_mem_flags flags = CL_MEM_READ_WRITE | (contents ? CL_MEM_COPY_HOST_PTR : 0);
   return CL_CREATE(clCreateBuffer, host->context, flags, size, (void *)contents);
}

void
host_read(const struct host *host, cl_mem buffer, size_t size, void *contents)
{
   CL_CHECK(clEnqueueReadBuffer(host->queue, buffer, CL_TRUE, 0, size, contents, 0, NULL, NULL));
}
