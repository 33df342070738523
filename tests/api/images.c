/* Images and samplers. */
#include "tests/api/api.h"

#include <math.h>

static const cl_image_format bytes_format = {CL_R, CL_UNSIGNED_INT8};
static const size_t corner[3] = {0};

static cl_mem
image_of(cl_mem_flags flags, cl_image_format format, cl_image_desc description, void *pointer)
{
   return CL_CREATE(clCreateImage, host.context, flags, &format, &description, pointer);
}

static void
assert_no_image(cl_int code, const char *cause, cl_image_format format, cl_image_desc description)
{
   assert_not_created(code, cause, clCreateImage, host.context, 0, &format, &description, NULL);
}

static void
creation_checks_format_and_description(void **state)
{
   const cl_image_desc square = {CL_MEM_OBJECT_IMAGE2D, 4, 4};
   assert_no_image(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "format", (cl_image_format){CL_R, CL_UNORM_SHORT_565},
                   square);
   assert_no_image(CL_IMAGE_FORMAT_NOT_SUPPORTED, "lacks", (cl_image_format){CL_DEPTH, CL_FLOAT}, square);
   assert_no_image(CL_INVALID_IMAGE_DESCRIPTOR, "not a type", bytes_format,
                   (cl_image_desc){CL_MEM_OBJECT_BUFFER, 4});
   assert_no_image(CL_INVALID_IMAGE_DESCRIPTOR, "coordinate 1", bytes_format,
                   (cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 4});
   assert_no_image(CL_INVALID_IMAGE_DESCRIPTOR, "needs a buffer", bytes_format,
                   (cl_image_desc){CL_MEM_OBJECT_IMAGE1D_BUFFER, 4});
   assert_no_image(CL_INVALID_IMAGE_DESCRIPTOR, "no pitches", bytes_format,
                   (cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 4, 4, .image_row_pitch = 8});
   assert_no_image(CL_INVALID_IMAGE_SIZE, "limits", bytes_format,
                   (cl_image_desc){CL_MEM_OBJECT_IMAGE3D, 1 << 30, 1 << 30, 1 << 30});
}

static void
the_required_formats_are_listed(void **state)
{
   cl_image_format formats[256];
   cl_uint count, found = 0;
   CL_CHECK(clGetSupportedImageFormats(host.context, CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE3D,
                                       ARRAY_LENGTH(formats), formats, &count));
   for (cl_uint i = 0; i < count; i++)
      found += formats[i].image_channel_order == CL_RGBA || formats[i].image_channel_order == CL_BGRA;
   assert_true(found >= 11);
}

static void
layers_of_a_1d_array_follow_the_slice_pitch(void **state)
{
   char padded[] = "ab....cd....ef....", found[8] = "--------";
   cl_mem image =
      image_of(CL_MEM_USE_HOST_PTR, bytes_format,
               (cl_image_desc){CL_MEM_OBJECT_IMAGE1D_ARRAY, 2, .image_array_size = 3, 3, 6}, padded);
   assert_int_equal(CL_QUERY(size_t, clGetImageInfo, image, CL_IMAGE_ARRAY_SIZE), 3);
   assert_int_equal(CL_QUERY(size_t, clGetImageInfo, image, CL_IMAGE_HEIGHT), 0);
   const size_t origin[] = {0, 1, 0}, region[] = {2, 2, 1};
   CL_CHECK(clEnqueueReadImage(host.queue, image, CL_TRUE, origin, region, 0, 4, found, 0, NULL, NULL));
   assert_memory_equal(found, "cd--ef--", 8);

   size_t row_pitch, slice_pitch;
   char *mapped = CL_CREATE(clEnqueueMapImage, host.queue, image, CL_TRUE, CL_MAP_READ, origin, region,
                            &row_pitch, &slice_pitch, 0, NULL, NULL);
   assert_ptr_equal(mapped, padded + 6);
   assert_int_equal(row_pitch, 3);
   assert_int_equal(slice_pitch, 6);
   CL_CHECK(clEnqueueUnmapMemObject(host.queue, image, mapped, 0, NULL, NULL));
   CL_CHECK(clFinish(host.queue));
   CL_CHECK(clReleaseMemObject(image));
}

static void
copies_join_images_of_any_type_and_buffers(void **state)
{
   cl_mem flat = image_of(0, bytes_format, (cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 3, 2}, NULL);
   cl_mem deep = image_of(CL_MEM_COPY_HOST_PTR, bytes_format, (cl_image_desc){CL_MEM_OBJECT_IMAGE3D, 2, 2, 2},
                          "........");
   cl_mem buffer = host_buffer(&host, 8, "xxabcdef");
   const size_t whole[] = {3, 2, 1}, square[] = {2, 2, 1}, right[] = {1, 0, 0}, back[] = {0, 0, 1};
   CL_CHECK(clEnqueueCopyBufferToImage(host.queue, buffer, flat, 2, corner, whole, 0, NULL, NULL));
   assert_refused(clEnqueueCopyImage(host.queue, flat, flat, corner, right, square, 0, NULL, NULL),
                  CL_MEM_COPY_OVERLAP, "overlap");
   assert_refused(clEnqueueCopyImage(host.queue, flat, deep, back, back, square, 0, NULL, NULL),
                  CL_INVALID_VALUE, "coordinate 2");
   CL_CHECK(clEnqueueCopyImage(host.queue, flat, deep, right, back, square, 0, NULL, NULL));
   CL_CHECK(
      clEnqueueCopyImageToBuffer(host.queue, deep, buffer, corner, (size_t[]){2, 2, 2}, 0, 0, NULL, NULL));

   char found[8];
   host_read(&host, buffer, 8, found);
   assert_memory_equal(found, "....bcef", 8);
   CL_CHECK(clReleaseMemObject(flat));
   CL_CHECK(clReleaseMemObject(deep));
   CL_CHECK(clReleaseMemObject(buffer));
}

static void
assert_fill(cl_image_format format, const void *color, uint32_t expected)
{
   cl_mem image = image_of(0, format, (cl_image_desc){CL_MEM_OBJECT_IMAGE1D, 1}, NULL);
   const size_t one[] = {1, 1, 1};
   uint32_t found = 0;
   CL_CHECK(clEnqueueFillImage(host.queue, image, color, corner, one, 0, NULL, NULL));
   CL_CHECK(clEnqueueReadImage(host.queue, image, CL_TRUE, corner, one, 0, 0, &found, 0, NULL, NULL));
   assert_int_equal(found, expected);
   CL_CHECK(clReleaseMemObject(image));
}

static void
fills_round_and_saturate(void **state)
{
   assert_fill((cl_image_format){CL_BGRA, CL_UNORM_INT8}, (float[]){0.5f, NAN, 2, -1}, 0x008000ff);
   assert_fill((cl_image_format){CL_RGBA, CL_SIGNED_INT8}, (int[]){-200, 200, -1, 5}, 0x05ff7f80);
   assert_fill((cl_image_format){CL_RGBA, CL_UNSIGNED_INT8}, (unsigned[]){256, 1, -1, 0}, 0x00ff01ff);
   assert_fill((cl_image_format){CL_RG, CL_HALF_FLOAT}, (float[]){1, -2, 0, 0}, 0xc0003c00);
}

static void
a_kernel_samples_an_image_made_from_a_buffer(void **state)
{
   cl_kernel kernel = kernel_from(
      "kernel void k(read_only image2d_t in, sampler_t sampler, write_only image1d_t out)\n"
      "{ int x = get_global_id(0); write_imageui(out, x, read_imageui(in, sampler, (int2)(x, 1))); }",
      NULL);
   cl_mem buffer = host_buffer(&host, 6, NULL);
   cl_mem in =
      image_of(CL_MEM_READ_ONLY, bytes_format,
               (cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 2, 2, .image_row_pitch = 3, .buffer = buffer}, NULL);
   cl_mem out = image_of(CL_MEM_WRITE_ONLY, bytes_format, (cl_image_desc){CL_MEM_OBJECT_IMAGE1D, 4}, NULL);
   cl_sampler sampler =
      CL_CREATE(clCreateSampler, host.context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST);
   assert_refused(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer), CL_INVALID_MEM_OBJECT,
                  "needs an image");
   assert_refused(clSetKernelArg(kernel, 0, sizeof(cl_mem), &out), CL_INVALID_ARG_VALUE, "another type");
   assert_refused(clSetKernelArg(kernel, 1, sizeof(cl_mem), &in), CL_INVALID_SAMPLER, "needs a sampler");
   SET_ARGUMENT(kernel, 0, in);
   SET_ARGUMENT(kernel, 1, sampler);
   SET_ARGUMENT(kernel, 2, out);

   const size_t region[] = {4, 1, 1};
   char found[4];
   CL_CHECK(clEnqueueWriteBuffer(host.queue, buffer, CL_FALSE, 0, 6, "ab.cd.", 0, NULL, NULL));
   CL_CHECK(clReleaseMemObject(buffer));
   CL_CHECK(clEnqueueNDRangeKernel(host.queue, kernel, 1, NULL, region, NULL, 0, NULL, NULL));
   CL_CHECK(clEnqueueReadImage(host.queue, out, CL_TRUE, corner, region, 0, 0, found, 0, NULL, NULL));
   assert_memory_equal(found, "cddd", 4);
   CL_CHECK(clReleaseSampler(sampler));
   CL_CHECK(clReleaseMemObject(in));
   CL_CHECK(clReleaseMemObject(out));
   CL_CHECK(clReleaseKernel(kernel));
}

static void
samplers_have_defaults_and_are_checked(void **state)
{
   cl_sampler_properties properties[] = {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
   cl_sampler sampler = CL_CREATE(clCreateSamplerWithProperties, host.context, properties);
   assert_int_equal(CL_QUERY(cl_uint, clGetSamplerInfo, sampler, CL_SAMPLER_FILTER_MODE), CL_FILTER_LINEAR);
   assert_int_equal(CL_QUERY(cl_uint, clGetSamplerInfo, sampler, CL_SAMPLER_ADDRESSING_MODE),
                    CL_ADDRESS_CLAMP);
   assert_int_equal(CL_QUERY(cl_uint, clGetSamplerInfo, sampler, CL_SAMPLER_NORMALIZED_COORDS), CL_TRUE);
   CL_CHECK(clReleaseSampler(sampler));
   assert_not_created(CL_INVALID_VALUE, "addressing mode", clCreateSampler, host.context, CL_TRUE, 0,
                      CL_FILTER_LINEAR);
}

TEST_GROUP(image, cmocka_unit_test(creation_checks_format_and_description),
           cmocka_unit_test(the_required_formats_are_listed),
           cmocka_unit_test(layers_of_a_1d_array_follow_the_slice_pitch),
           cmocka_unit_test(copies_join_images_of_any_type_and_buffers),
           cmocka_unit_test(fills_round_and_saturate),
           cmocka_unit_test(a_kernel_samples_an_image_made_from_a_buffer),
           cmocka_unit_test(samplers_have_defaults_and_are_checked));
