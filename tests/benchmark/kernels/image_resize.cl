/* Stretches one image over another with the sampler's linear filter. */
constant sampler_t linear = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void
resize(write_only image2d_t out, read_only image2d_t in)
{
   int2 place = (int2)(get_global_id(0), get_global_id(1));
   float2 centre = (convert_float2(place) + 0.5f) / convert_float2(get_image_dim(out));
   write_imagef(out, place, read_imagef(in, linear, centre));
}
