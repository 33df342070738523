/* The table through which the loader calls the driver.
 *
 * It has slots for extensions that Clinker does not offer. A loader calls them without looking, so each gets
 * a function that refuses.
 */
#include "icd/object.h"

static cl_int
refuse_sharing(void)
{
   return report(NULL, CL_INVALID_OPERATION, "objects cannot be shared with graphics APIs");
}

static cl_mem
share_gl_buffer(cl_context context, cl_mem_flags flags, cl_GLuint buffer, cl_int *status)
{
   return object_return(NULL, refuse_sharing(), status);
}

static cl_mem
share_gl_texture(cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level, cl_GLuint texture,
                 cl_int *status)
{
   return object_return(NULL, refuse_sharing(), status);
}

static cl_event
share_gl_fence(cl_context context, cl_GLsync fence, cl_int *status)
{
   return object_return(NULL, refuse_sharing(), status);
}

static cl_int
describe_gl_object(cl_mem memory, cl_gl_object_type *type, cl_GLuint *name)
{
   return refuse_sharing();
}

static cl_int
describe_gl_texture(cl_mem memory, cl_gl_texture_info name, size_t capacity, void *value, size_t *size_return)
{
   return refuse_sharing();
}

static cl_int
describe_gl_context(const cl_context_properties *properties, cl_gl_context_info name, size_t capacity,
                    void *value, size_t *size_return)
{
   return refuse_sharing();
}

static cl_mem
share_egl_image(cl_context context, CLeglDisplayKHR display, CLeglImageKHR image, cl_mem_flags flags,
                const cl_egl_image_properties_khr *properties, cl_int *status)
{
   return object_return(NULL, refuse_sharing(), status);
}

static cl_event
share_egl_fence(cl_context context, CLeglSyncKHR fence, CLeglDisplayKHR display, cl_int *status)
{
   return object_return(NULL, refuse_sharing(), status);
}

static cl_mem
share_direct3d_buffer(cl_context context, cl_mem_flags flags, void *resource, cl_int *status)
{
   return object_return(NULL, refuse_sharing(), status);
}

static cl_mem
share_direct3d_texture(cl_context context, cl_mem_flags flags, void *resource, cl_uint subresource,
                       cl_int *status)
{
   return object_return(NULL, refuse_sharing(), status);
}

static cl_mem
share_media_surface(cl_context context, cl_mem_flags flags, cl_uint adapter_type, void *surface,
                    cl_uint plane, cl_int *status)
{
   return object_return(NULL, refuse_sharing(), status);
}

static cl_int
list_direct3d_devices(cl_platform_id platform, cl_uint source, void *object, cl_uint set, cl_uint capacity,
                      cl_device_id *devices, cl_uint *count_return)
{
   return refuse_sharing();
}

static cl_int
list_media_devices(cl_platform_id platform, cl_uint adapter_count, cl_uint *adapter_types, void *adapters,
                   cl_uint set, cl_uint capacity, cl_device_id *devices, cl_uint *count_return)
{
   return refuse_sharing();
}

static cl_int
transfer_shared_objects(cl_command_queue queue, cl_uint count, const cl_mem *objects, cl_uint wait_count,
                        const cl_event *waits, cl_event *event)
{
   return refuse_sharing();
}

static cl_int
partition_device(cl_device_id device, const cl_device_partition_property_ext *properties, cl_uint capacity,
                 cl_device_id *devices, cl_uint *count_return)
{
   return clCreateSubDevices(device, NULL, capacity, devices, count_return);
}

#define ENTRY(name) .name = (name)

const cl_icd_dispatch dispatch_table = {
   ENTRY(clGetPlatformIDs),
   ENTRY(clGetPlatformInfo),
   ENTRY(clGetDeviceIDs),
   ENTRY(clGetDeviceInfo),
   ENTRY(clCreateContext),
   ENTRY(clCreateContextFromType),
   ENTRY(clRetainContext),
   ENTRY(clReleaseContext),
   ENTRY(clGetContextInfo),
   ENTRY(clCreateCommandQueue),
   ENTRY(clRetainCommandQueue),
   ENTRY(clReleaseCommandQueue),
   ENTRY(clGetCommandQueueInfo),
   ENTRY(clSetCommandQueueProperty),
   ENTRY(clCreateBuffer),
   ENTRY(clCreateImage2D),
   ENTRY(clCreateImage3D),
   ENTRY(clRetainMemObject),
   ENTRY(clReleaseMemObject),
   ENTRY(clGetSupportedImageFormats),
   ENTRY(clGetMemObjectInfo),
   ENTRY(clGetImageInfo),
   ENTRY(clCreateSampler),
   ENTRY(clRetainSampler),
   ENTRY(clReleaseSampler),
   ENTRY(clGetSamplerInfo),
   ENTRY(clCreateProgramWithSource),
   ENTRY(clCreateProgramWithBinary),
   ENTRY(clRetainProgram),
   ENTRY(clReleaseProgram),
   ENTRY(clBuildProgram),
   ENTRY(clUnloadCompiler),
   ENTRY(clGetProgramInfo),
   ENTRY(clGetProgramBuildInfo),
   ENTRY(clCreateKernel),
   ENTRY(clCreateKernelsInProgram),
   ENTRY(clRetainKernel),
   ENTRY(clReleaseKernel),
   ENTRY(clSetKernelArg),
   ENTRY(clGetKernelInfo),
   ENTRY(clGetKernelWorkGroupInfo),
   ENTRY(clWaitForEvents),
   ENTRY(clGetEventInfo),
   ENTRY(clRetainEvent),
   ENTRY(clReleaseEvent),
   ENTRY(clGetEventProfilingInfo),
   ENTRY(clFlush),
   ENTRY(clFinish),
   ENTRY(clEnqueueReadBuffer),
   ENTRY(clEnqueueWriteBuffer),
   ENTRY(clEnqueueCopyBuffer),
   ENTRY(clEnqueueReadImage),
   ENTRY(clEnqueueWriteImage),
   ENTRY(clEnqueueCopyImage),
   ENTRY(clEnqueueCopyImageToBuffer),
   ENTRY(clEnqueueCopyBufferToImage),
   ENTRY(clEnqueueMapBuffer),
   ENTRY(clEnqueueMapImage),
   ENTRY(clEnqueueUnmapMemObject),
   ENTRY(clEnqueueNDRangeKernel),
   ENTRY(clEnqueueTask),
   ENTRY(clEnqueueNativeKernel),
   ENTRY(clEnqueueMarker),
   ENTRY(clEnqueueWaitForEvents),
   ENTRY(clEnqueueBarrier),
   ENTRY(clGetExtensionFunctionAddress),
   ENTRY(clSetEventCallback),
   ENTRY(clCreateSubBuffer),
   ENTRY(clSetMemObjectDestructorCallback),
   ENTRY(clCreateUserEvent),
   ENTRY(clSetUserEventStatus),
   ENTRY(clEnqueueReadBufferRect),
   ENTRY(clEnqueueWriteBufferRect),
   ENTRY(clEnqueueCopyBufferRect),
   ENTRY(clCreateSubDevices),
   ENTRY(clRetainDevice),
   ENTRY(clReleaseDevice),
   ENTRY(clCreateImage),
   ENTRY(clCreateProgramWithBuiltInKernels),
   ENTRY(clCompileProgram),
   ENTRY(clLinkProgram),
   ENTRY(clUnloadPlatformCompiler),
   ENTRY(clGetKernelArgInfo),
   ENTRY(clEnqueueFillBuffer),
   ENTRY(clEnqueueFillImage),
   ENTRY(clEnqueueMigrateMemObjects),
   ENTRY(clEnqueueMarkerWithWaitList),
   ENTRY(clEnqueueBarrierWithWaitList),
   ENTRY(clGetExtensionFunctionAddressForPlatform),
   ENTRY(clCreateCommandQueueWithProperties),
   ENTRY(clCreatePipe),
   ENTRY(clGetPipeInfo),
   ENTRY(clSVMAlloc),
   ENTRY(clSVMFree),
   ENTRY(clEnqueueSVMFree),
   ENTRY(clEnqueueSVMMemcpy),
   ENTRY(clEnqueueSVMMemFill),
   ENTRY(clEnqueueSVMMap),
   ENTRY(clEnqueueSVMUnmap),
   ENTRY(clCreateSamplerWithProperties),
   ENTRY(clSetKernelArgSVMPointer),
   ENTRY(clSetKernelExecInfo),
   ENTRY(clCloneKernel),
   ENTRY(clCreateProgramWithIL),
   ENTRY(clEnqueueSVMMigrateMem),
   ENTRY(clGetDeviceAndHostTimer),
   ENTRY(clGetHostTimer),
   ENTRY(clGetKernelSubGroupInfo),
   ENTRY(clSetDefaultDeviceCommandQueue),
   ENTRY(clSetProgramReleaseCallback),
   ENTRY(clSetProgramSpecializationConstant),
   ENTRY(clCreateBufferWithProperties),
   ENTRY(clCreateImageWithProperties),
   ENTRY(clSetContextDestructorCallback),

   .clCreateFromGLBuffer = share_gl_buffer,
   .clCreateFromGLTexture2D = share_gl_texture,
   .clCreateFromGLTexture3D = share_gl_texture,
   .clCreateFromGLRenderbuffer = share_gl_buffer,
   .clGetGLObjectInfo = describe_gl_object,
   .clGetGLTextureInfo = describe_gl_texture,
   .clEnqueueAcquireGLObjects = transfer_shared_objects,
   .clEnqueueReleaseGLObjects = transfer_shared_objects,
   .clGetGLContextInfoKHR = describe_gl_context,
   .clGetDeviceIDsFromD3D10KHR = list_direct3d_devices,
   .clCreateFromD3D10BufferKHR = share_direct3d_buffer,
   .clCreateFromD3D10Texture2DKHR = share_direct3d_texture,
   .clCreateFromD3D10Texture3DKHR = share_direct3d_texture,
   .clEnqueueAcquireD3D10ObjectsKHR = transfer_shared_objects,
   .clEnqueueReleaseD3D10ObjectsKHR = transfer_shared_objects,
   .clCreateSubDevicesEXT = partition_device,
   .clRetainDeviceEXT = clRetainDevice,
   .clReleaseDeviceEXT = clReleaseDevice,
   .clCreateEventFromGLsyncKHR = share_gl_fence,
   .clCreateFromGLTexture = share_gl_texture,
   .clGetDeviceIDsFromD3D11KHR = list_direct3d_devices,
   .clCreateFromD3D11BufferKHR = share_direct3d_buffer,
   .clCreateFromD3D11Texture2DKHR = share_direct3d_texture,
   .clCreateFromD3D11Texture3DKHR = share_direct3d_texture,
   .clCreateFromDX9MediaSurfaceKHR = share_media_surface,
   .clEnqueueAcquireD3D11ObjectsKHR = transfer_shared_objects,
   .clEnqueueReleaseD3D11ObjectsKHR = transfer_shared_objects,
   .clGetDeviceIDsFromDX9MediaAdapterKHR = list_media_devices,
   .clEnqueueAcquireDX9MediaSurfacesKHR = transfer_shared_objects,
   .clEnqueueReleaseDX9MediaSurfacesKHR = transfer_shared_objects,
   .clCreateFromEGLImageKHR = share_egl_image,
   .clEnqueueAcquireEGLObjectsKHR = transfer_shared_objects,
   .clEnqueueReleaseEGLObjectsKHR = transfer_shared_objects,
   .clCreateEventFromEGLSyncKHR = share_egl_fence,
   .clGetKernelSubGroupInfoKHR = clGetKernelSubGroupInfo,
};
