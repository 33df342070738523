/* An ordinary OpenCL program: multiplies two matrices on the first device, checks the result, prints timings.
 *
 * Usage: matrix_product FILE, which is OpenCL C, or IL if its name ends in .spv
 */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
   SIZE = 256,
   TILE = 8,
};

static float a[SIZE][SIZE], b[SIZE][SIZE], c[SIZE][SIZE];

static void
check(cl_int status, const char *action)
{
   if (status != CL_SUCCESS)
      errx(1, "cannot %s: OpenCL error %d", action, status);
}

/* Prints the time since the last call, unless `step` is null. */
static void
lap(const char *step)
{
   static double last;
   struct timespec time;
   clock_gettime(CLOCK_MONOTONIC, &time);
   double now = (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
   if (step)
      printf("%-14s %7.1f ms\n", step, now - last);
   last = now;
}

static cl_device_id
find_device(void)
{
   cl_platform_id platform;
   cl_device_id device;
   char platform_name[256], device_name[256];
   check(clGetPlatformIDs(1, &platform, NULL), "find a platform");
   check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), "find a device");
   check(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof(platform_name), platform_name, NULL),
         "name it");
   check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof(device_name), device_name, NULL), "name it");
   printf("%s on %s\n", platform_name, device_name);
   return device;
}

static cl_program
load_program(cl_context context, const char *path)
{
   static char contents[1 << 20];
   FILE *file = fopen(path, "rb");
   if (!file)
      err(1, "cannot open %s", path);
   size_t size = fread(contents, 1, sizeof(contents), file);
   if (!feof(file))
      errx(1, "cannot read all of %s", path);
   fclose(file);

   cl_int status;
   const char *suffix = strrchr(path, '.');
   cl_program program =
      suffix && !strcmp(suffix, ".spv")
         ? clCreateProgramWithIL(context, contents, size, &status)
         : clCreateProgramWithSource(context, 1, (const char *[]){contents}, &size, &status);
   check(status, "create the program");
   return program;
}

static cl_kernel
build_kernel(cl_context context, cl_device_id device, const char *path)
{
   cl_program program = load_program(context, path);
   char options[32], log[16384] = "";
   snprintf(options, sizeof(options), "-DTILE=%d", TILE);
   if (clBuildProgram(program, 1, &device, options, NULL, NULL) != CL_SUCCESS) {
      clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof(log), log, NULL);
      errx(1, "cannot build %s:\n%s", path, log);
   }

   cl_int status;
   cl_kernel kernel = clCreateKernel(program, "matrix_product", &status);
   check(status, "create the kernel");
   clReleaseProgram(program);
   return kernel;
}

static cl_mem
pass_matrix(cl_context context, cl_kernel kernel, cl_uint index, float matrix[SIZE][SIZE])
{
   cl_int status;
   cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof(a), matrix, &status);
   check(status, "create a buffer");
   check(clSetKernelArg(kernel, index, sizeof(buffer), &buffer), "pass a buffer");
   return buffer;
}

static void
multiply(cl_command_queue queue, cl_kernel kernel, cl_mem product)
{
   const size_t range[] = {SIZE, SIZE}, group[] = {TILE, TILE};
   check(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, range, group, 0, NULL, NULL), "launch the kernel");
   check(clEnqueueReadBuffer(queue, product, CL_TRUE, 0, sizeof(c), c, 0, NULL, NULL), "read the result");
}

/* Small whole numbers, so that the product is exact. */
static void
fill_inputs(void)
{
   for (int row = 0; row < SIZE; row++) {
      for (int column = 0; column < SIZE; column++) {
         a[row][column] = (float)(rand() % 19 - 9);
         b[row][column] = (float)(rand() % 19 - 9);
      }
   }
}

static void
verify(void)
{
   for (int row = 0; row < SIZE; row++) {
      for (int column = 0; column < SIZE; column++) {
         float sum = 0;
         for (int i = 0; i < SIZE; i++)
            sum += a[row][i] * b[i][column];
         if (c[row][column] != sum)
            errx(1, "element %d,%d is %g instead of %g", row, column, c[row][column], sum);
      }
   }
   printf("The %dx%d product matches the host's.\n", SIZE, SIZE);
}

int
main(int argument_count, char **arguments)
{
   if (argument_count != 2)
      errx(2, "expected the path of matrix_product.cl or matrix_product.spv");
   fill_inputs();

   lap(NULL);
   cl_int status;
   cl_device_id device = find_device();
   cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
   check(status, "create a context");
   cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, &status);
   check(status, "create a queue");
   lap("start-up");

   cl_kernel kernel = build_kernel(context, device, arguments[1]);
   lap("build");

   cl_mem buffers[] = {pass_matrix(context, kernel, 0, a), pass_matrix(context, kernel, 1, b),
                       pass_matrix(context, kernel, 2, c)};
   check(clSetKernelArg(kernel, 3, sizeof(cl_int), &(cl_int){SIZE}), "pass the size");
   multiply(queue, kernel, buffers[2]);
   lap("first product");
   multiply(queue, kernel, buffers[2]);
   lap("second product");
   verify();

   for (int i = 0; i < 3; i++)
      clReleaseMemObject(buffers[i]);
   clReleaseKernel(kernel);
   clReleaseCommandQueue(queue);
   clReleaseContext(context);
   return 0;
}
