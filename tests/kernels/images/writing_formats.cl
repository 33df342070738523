/* Writes round to the nearest value that the format has, and saturate. */

//! require __opencl_c_images
//! run floats  value float -1 0.2 0.999 7  image 2d 1 1 rgba unorm8 out uchar 0 51 255 255
//! run floats  value float 1 0.2 0 nan  image 2d 1 1 bgra unorm8 out uchar 0 51 255 0
//! run floats  value float -1 0.2 1 7  image 2d 1 1 rgba unorm16 out ushort 0 13107 65535 65535
//! run floats  value float -1 0 0.5039 7  image 2d 1 1 rgba snorm8 out char -127 0 64 127
//! run floats  value float -2.5 0.125 inf 2048  image 2d 1 1 rgba float16 out half -2.5 0.125 inf 2048
//! run floats  value float 1e30 2 3 4  image 2d 1 1 r float32 out float 1e30
kernel void
floats(float4 colour, write_only image2d_t out)
{
   write_imagef(out, (int2)0, colour);
}

//! run signed_integers  value int -200 -1 127 200  image 2d 1 1 rgba int8 out char -128 -1 127 127
//! run signed_integers  value int -70000 -300 0 70000  image 2d 1 1 rgba int16 out short -32768 -300 0 32767
kernel void
signed_integers(int4 colour, write_only image2d_t out)
{
   write_imagei(out, (int2)0, colour);
}

//! run unsigned_integers  value uint 0 200 256 4000000000  image 2d 1 1 rgba uint8 out uchar 0 200 255 255
//! run unsigned_integers  value uint 4000000000 1 2 3  image 2d 1 1 rg uint32 out uint 4000000000 1
kernel void
unsigned_integers(uint4 colour, write_only image2d_t out)
{
   write_imageui(out, (int2)0, colour);
}
