/* Each type of image is read and written at the right place, and knows its size. Each kernel turns one over.
 */

//! require __opencl_c_images
//! run in_1d range 4  image 1d 4 r int32 in int 1..4  image 1d 4 r int32 out int 4..1:-1
kernel void
in_1d(read_only image1d_t in, write_only image1d_t out)
{
   int x = get_global_id(0);
   write_imagei(out, get_image_width(out) - 1 - x, read_imagei(in, x));
}

//! run in_1d_buffer range 4  image 1d_buffer 4 r int32 in int 1..4  image 1d_buffer 4 r int32 out int 4..1:-1
kernel void
in_1d_buffer(read_only image1d_buffer_t in, write_only image1d_buffer_t out)
{
   int x = get_global_id(0);
   write_imagei(out, get_image_width(out) - 1 - x, read_imagei(in, x));
}

//! run in_1d_array range 3 2  image 1d_array 3 2 r int32 in int 1..6  image 1d_array 3 2 r int32 out int
//!       6..1:-1
kernel void
in_1d_array(read_only image1d_array_t in, write_only image1d_array_t out)
{
   int2 place = (int2)(get_global_id(0), get_global_id(1));
   int2 size = (int2)(get_image_width(in), get_image_array_size(out));
   write_imagei(out, size - 1 - place, read_imagei(in, place));
}

//! run in_2d range 3 2  image 2d 3 2 r int32 in int 1..6  image 2d 3 2 r int32 out int 6..1:-1
kernel void
in_2d(read_only image2d_t in, write_only image2d_t out)
{
   int2 place = (int2)(get_global_id(0), get_global_id(1));
   write_imagei(out, get_image_dim(in) - 1 - place, read_imagei(in, place));
}

//! run in_2d_array range 4 3 2
//!    image 2d_array 4 3 2 r int32 in int 1..24
//!    image 2d_array 4 3 2 r int32 out int 24..1:-1
kernel void
in_2d_array(read_only image2d_array_t in, write_only image2d_array_t out)
{
   int4 place = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
   int4 size = (int4)(get_image_dim(out), get_image_array_size(in), 1);
   write_imagei(out, size - 1 - place, read_imagei(in, place));
}
