/* One pass of a radix-2 Stockham transform, which joins spectra of length `span`, with sin and cos in line.
 */
kernel void
butterflies(global float2 *out, global const float2 *in, int span)
{
   int i = get_global_id(0), frequency = i & (span - 1);
   float angle = -M_PI_F * frequency / span, cosine = cos(angle), sine = sin(angle);
   float2 even = in[i], odd = in[i + get_global_size(0)];
   float2 turned = (float2)(odd.x * cosine - odd.y * sine, odd.x * sine + odd.y * cosine);
   out[2 * i - frequency] = even + turned;
   out[2 * i - frequency + span] = even - turned;
}
