/* A memory object: a buffer, a sub-buffer or an image. Immutable once made. */
#pragma once

#include "compiler/image.h"
#include "icd/command.h"

#define MEMORY_DEVICE_ACCESS (CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)
#define MEMORY_HOST_ACCESS (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)
#define MEMORY_PLACEMENT (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR)

struct image {
   enum compiler_image_type type;
   cl_image_format format;
   size_t pixel_size;
   size_t extent[3];              /* The layers of an array follow its last dimension; the rest are 1. */
   size_t row_pitch, slice_pitch; /* As the application sees them. */
};

struct _cl_mem {
   struct object object;
   struct runtime_memory *runtime;
   cl_mem_object_type type;
   cl_mem_flags flags;
   size_t size;
   void *host_pointer; /* Only with CL_MEM_USE_HOST_PTR. */
   cl_mem parent;      /* Retained: the buffer whose bytes this object shares, or null. */
   size_t offset;      /* In the parent. */
   struct properties properties;
   bool shared; /* Its bytes are shared virtual memory. */

   /* Where the application may point into it, as entered in the context's map. */
   struct address_range *ranges;
   cl_uint range_count;

   struct image image; /* Unless it is a buffer. */
};

/* The arguments that buffers and images are both made with. */
struct memory_request {
   cl_context context;
   const cl_mem_properties *properties;
   cl_mem_flags flags;
   void *host_pointer;
   bool shared; /* For clSVMAlloc. */
};

/* Checks the request and makes an object that lacks only its size and `runtime`. With a parent, which the
 * caller has checked, the object inherits its flags. Release the result after a failure too. */
cl_int memory_create(const struct memory_request *request, cl_mem_object_type type, cl_mem parent,
                     cl_mem *result);

cl_int memory_check_flags(cl_context context, cl_mem_flags flags);

/* Checks that the host may read (CL_MAP_READ) or write (any other flag) the object. */
cl_int memory_check_host_access(cl_mem memory, cl_map_flags access);

/* Checks the flags of a map, and gives the runtime's. */
cl_int memory_check_map(cl_mem memory, cl_map_flags flags, uint32_t *runtime_flags);

cl_int memory_check_migration(cl_context context, bool has_objects, cl_mem_migration_flags flags);
