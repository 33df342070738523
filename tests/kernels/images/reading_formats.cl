/* Channels are converted and put in order, and those that a format lacks read as 0, or 1 for alpha. */

//! require __opencl_c_images
//! run floats  image 2d 1 1 rgba unorm8 in uchar 0 51 204 255  out float ulps 2 0 0.2 0.8 1
//! run floats  image 2d 1 1 bgra unorm8 in uchar 0 51 204 255  out float ulps 2 0.8 0.2 0 1
//! run floats  image 2d 1 1 rgba unorm16 in ushort 0 13107 65535 0  out float ulps 2 0 0.2 1 0
//! run floats  image 2d 1 1 rgba snorm8 in char -128 -127 0 127  out float -1 -1 0 1
//! run floats  image 2d 1 1 rgba float16 in half -2.5 0.125 inf 65504  out float -2.5 0.125 inf 65504
//! run floats  image 2d 1 1 rg float32 in float 1e30 -3  out float 1e30 -3 0 1
//! run floats  image 2d 1 1 r unorm8 in uchar 255  out float 1 0 0 1
kernel void
floats(read_only image2d_t in, global float4 *out)
{
   *out = read_imagef(in, (int2)0);
}

//! run signed_integers  image 2d 1 1 rgba int8 in char -128 -1 0 127  out int -128 -1 0 127
//! run signed_integers  image 2d 1 1 rg int16 in short -300 300  out int -300 300 0 1
kernel void
signed_integers(read_only image2d_t in, global int4 *out)
{
   *out = read_imagei(in, (int2)0);
}

//! run unsigned_integers  image 2d 1 1 rgba uint8 in uchar 128 255 0 1  out uint 128 255 0 1
//! run unsigned_integers  image 2d 1 1 r uint32 in uint 4000000000  out uint 4000000000 0 0 1
kernel void
unsigned_integers(read_only image2d_t in, global uint4 *out)
{
   *out = read_imageui(in, (int2)0);
}
