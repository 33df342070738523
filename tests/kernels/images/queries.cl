/* A kernel can ask for an image's size and format, and gets the answers for each launch's image. */

//! require __opencl_c_images
//! run describe  image 2d 3 2 bgra unorm8 in uint 0*6  image 3d 2 3 4 r int16 in short 0*24
//!    out int 3 2 0x10b6 0x10d2,  2 3 4 0,  4 0x10b0 0x10d8 1
//! run describe  image 2d 1 5 rg float32 in float 0*10  image 3d 1 1 2 rgba uint8 in uint 0*2
//!    out int 1 5 0x10b2 0x10de,  1 1 2 0,  2 0x10b5 0x10da 0
kernel void
describe(write_only image2d_t flat, read_only image3d_t deep, global int4 *out)
{
   out[0] = (int4)(get_image_width(flat), get_image_height(flat), get_image_channel_order(flat),
                   get_image_channel_data_type(flat));
   out[1] = get_image_dim(deep);
   out[2] = (int4)(get_image_depth(deep), get_image_channel_order(deep), get_image_channel_data_type(deep),
                   get_image_channel_order(deep) == CLK_R);
}
