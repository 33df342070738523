/* Fills an image with gradients. */
kernel void
paint(write_only image2d_t out)
{
   int2 place = (int2)(get_global_id(0), get_global_id(1));
   float2 share = convert_float2(place) / convert_float2(get_image_dim(out));
   write_imagef(out, place, (float4)(share, share.x * share.y, 1));
}
