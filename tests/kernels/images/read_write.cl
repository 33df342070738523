/* After a fence, a work-item reads what it has written to an image. */

//! require __opencl_c_read_write_images
//! options "-cl-std=CL3.0"
//! run double_twice range 2 2  image 2d 2 2 rgba uint8 inout uchar 1..16 -> 4..64:4
//! run double_twice range 2 2  image 2d 2 2 r uint32 inout uint 1..4 -> 4..16:4
kernel void
double_twice(read_write image2d_t image)
{
   int2 place = (int2)(get_global_id(0), get_global_id(1));
   write_imageui(image, place, 2 * read_imageui(image, place));
   atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
   write_imageui(image, place, 2 * read_imageui(image, place));
}
