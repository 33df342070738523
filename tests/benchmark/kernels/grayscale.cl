/* Packed three-byte pixels to their brightness. */
kernel void
to_gray(global uchar *grays, global const uchar *colours)
{
   size_t i = get_global_id(0);
   float3 colour = convert_float3(vload3(i, colours));
   grays[i] = convert_uchar_sat_rte(dot(colour, (float3)(0.299f, 0.587f, 0.114f)));
}
