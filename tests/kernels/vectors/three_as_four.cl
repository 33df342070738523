/* clang loads and stores a 3-vector as a 4-vector, but vload3 and vstore3 touch only three elements. */

//! run through_each_space range 2 group 2
//!    in float 1 2 3 ?  4 5 6 ?
//!    out float 7 7 7 ?  7 7 7 ?
kernel void
through_each_space(constant float3 *in, global float3 *out)
{
   local float3 shared[2];
   size_t i = get_local_id(0);
   float3 own[2] = {in[0], in[1]};
   shared[i] = own[i].zyx;
   barrier(CLK_LOCAL_MEM_FENCE);
   out[i] = shared[1 - i] + own[i];
}

//! run reinterpret
//!    in int 1 2 3 4
//!    out int 3 2 1 6
kernel void
reinterpret(global const int4 *in, global int *out)
{
   int3 three = as_int3(*in);
   int4 four = *(int4 *)&three;
   vstore3(four.zyx, 0, out);
   out[3] = three.x + three.y + three.z;
}

//! run packed range 2
//!    inout uchar 1..8 -> 1 4 3 2 7 6 5 8
kernel void
packed(global uchar *bytes)
{
   vstore3(vload3(get_global_id(0), bytes + 1).zyx, get_global_id(0), bytes + 1);
}
