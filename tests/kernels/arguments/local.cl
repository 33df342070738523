/* Local arguments get separate, aligned memory of the size that each launch asks for. */

//! run exchange range 4 group 2  local 2  local 32  local 4  out int 1111 0 3333 2222
//! run exchange range 5 group 5  local 5  local 80  local 10  out int 4444..0:-1111
kernel void
exchange(local char *bytes, local int4 *vectors, local short *shorts, global int *out)
{
   local int fixed[8];
   int own = get_local_id(0), other = get_local_size(0) - 1 - own, id = get_global_id(0);
   bytes[own] = id;
   vectors[own] = 10 * id;
   shorts[own] = 100 * id;
   fixed[own] = 1000 * id;
   barrier(CLK_LOCAL_MEM_FENCE);
   out[id] = bytes[other] + vectors[other].w + shorts[other] + fixed[other] + (ulong)vectors % 16;
}
