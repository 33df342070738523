/* Halves can be loaded and stored on every device. */

//! run widen
//!    in half 1 -0.5 65504 0x1p-24 inf
//!    out float -0.5 65504 0x1p-24 inf
kernel void
widen(global const half *in, global float4 *out)
{
   *out = vload_half4(0, in + 1);
}

//! run narrow range 3
//!    in float 0x1.006p0 -0x1.002p0 70000
//!    out half 0x1.008p0 0x1.004p0,  -1 -1,  inf 65504
kernel void
narrow(global const float *in, global half *out)
{
   size_t i = get_global_id(0);
   vstore_half(in[i], 2 * i, out);
   vstore_half_rtz(in[i], 2 * i + 1, out);
}
