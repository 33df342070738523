/* Delivers error messages. */
#include "icd/error.h"

#include "icd/context.h"
#include "runtime/environment.h"

#include <stdarg.h>
#include <stdio.h>

#define NAME(code) [-(code)] = #code

static const char *const code_names[] = {
   NAME(CL_DEVICE_NOT_FOUND),
   NAME(CL_DEVICE_NOT_AVAILABLE),
   NAME(CL_COMPILER_NOT_AVAILABLE),
   NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE),
   NAME(CL_OUT_OF_RESOURCES),
   NAME(CL_OUT_OF_HOST_MEMORY),
   NAME(CL_PROFILING_INFO_NOT_AVAILABLE),
   NAME(CL_MEM_COPY_OVERLAP),
   NAME(CL_IMAGE_FORMAT_MISMATCH),
   NAME(CL_IMAGE_FORMAT_NOT_SUPPORTED),
   NAME(CL_BUILD_PROGRAM_FAILURE),
   NAME(CL_MAP_FAILURE),
   NAME(CL_MISALIGNED_SUB_BUFFER_OFFSET),
   NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
   NAME(CL_COMPILE_PROGRAM_FAILURE),
   NAME(CL_LINKER_NOT_AVAILABLE),
   NAME(CL_LINK_PROGRAM_FAILURE),
   NAME(CL_KERNEL_ARG_INFO_NOT_AVAILABLE),
   NAME(CL_INVALID_VALUE),
   NAME(CL_INVALID_DEVICE_TYPE),
   NAME(CL_INVALID_PLATFORM),
   NAME(CL_INVALID_DEVICE),
   NAME(CL_INVALID_CONTEXT),
   NAME(CL_INVALID_QUEUE_PROPERTIES),
   NAME(CL_INVALID_COMMAND_QUEUE),
   NAME(CL_INVALID_HOST_PTR),
   NAME(CL_INVALID_MEM_OBJECT),
   NAME(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR),
   NAME(CL_INVALID_IMAGE_SIZE),
   NAME(CL_INVALID_SAMPLER),
   NAME(CL_INVALID_BINARY),
   NAME(CL_INVALID_BUILD_OPTIONS),
   NAME(CL_INVALID_PROGRAM),
   NAME(CL_INVALID_PROGRAM_EXECUTABLE),
   NAME(CL_INVALID_KERNEL_NAME),
   NAME(CL_INVALID_KERNEL_DEFINITION),
   NAME(CL_INVALID_KERNEL),
   NAME(CL_INVALID_ARG_INDEX),
   NAME(CL_INVALID_ARG_VALUE),
   NAME(CL_INVALID_ARG_SIZE),
   NAME(CL_INVALID_KERNEL_ARGS),
   NAME(CL_INVALID_WORK_DIMENSION),
   NAME(CL_INVALID_WORK_GROUP_SIZE),
   NAME(CL_INVALID_WORK_ITEM_SIZE),
   NAME(CL_INVALID_GLOBAL_OFFSET),
   NAME(CL_INVALID_EVENT_WAIT_LIST),
   NAME(CL_INVALID_EVENT),
   NAME(CL_INVALID_OPERATION),
   NAME(CL_INVALID_BUFFER_SIZE),
   NAME(CL_INVALID_GLOBAL_WORK_SIZE),
   NAME(CL_INVALID_PROPERTY),
   NAME(CL_INVALID_IMAGE_DESCRIPTOR),
   NAME(CL_INVALID_COMPILER_OPTIONS),
   NAME(CL_INVALID_LINKER_OPTIONS),
   NAME(CL_INVALID_DEVICE_QUEUE),
   NAME(CL_INVALID_SPEC_ID),
};

static const struct {
   cl_int code;
   const char *cause;
} statuses[] = {
   [RUNTIME_SUCCESS] = {CL_SUCCESS},
   [RUNTIME_OUT_OF_HOST_MEMORY] = {CL_OUT_OF_HOST_MEMORY, "out of memory"},
   [RUNTIME_OUT_OF_DEVICE_MEMORY] = {CL_MEM_OBJECT_ALLOCATION_FAILURE, "the device is out of memory"},
   [RUNTIME_OUT_OF_RESOURCES] = {CL_OUT_OF_RESOURCES, "the device cannot take this work"},
   [RUNTIME_DEVICE_LOST] = {CL_OUT_OF_RESOURCES, "the device is lost"},
   [RUNTIME_NOT_MAPPED] = {CL_INVALID_VALUE, "the pointer is not a mapping of this object"},
   [RUNTIME_ABORTED] = {CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "an event that it waits for failed"},
};

void
report_message(cl_context context, cl_int code, const char *format, ...)
{
   bool notify = context && context->notify;
   bool print = environment_has(DEBUG_ERRORS);
   if (!notify && !print)
      return;

   char message[1024];
   int length = snprintf(message, sizeof(message), "%s: ", code_names[-code]);
   va_list arguments;
   va_start(arguments, format);
   vsnprintf(message + length, sizeof(message) - length, format, arguments);
   va_end(arguments);

   if (print)
      fprintf(stderr, "clinker: %s\n", message);
   if (notify)
      context->notify(message, NULL, 0, context->notify_data);
}

cl_int
error_code(enum runtime_status status)
{
   return statuses[status].code;
}

cl_int
report_status(cl_context context, enum runtime_status status, const char *detail)
{
   REQUIRE(context, status == RUNTIME_SUCCESS, error_code(status), "%s%s%s", statuses[status].cause,
           *detail ? ": " : "", detail);
   return CL_SUCCESS;
}
