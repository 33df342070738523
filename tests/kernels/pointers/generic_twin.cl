/* Built with NAMED, the functions take pointers to named spaces. same-code checks that both builds compile to
 * the same bytes: a generic pointer whose space is known costs nothing.
 */

//! options "-cl-std=CL3.0"
//! require __opencl_c_generic_address_space
//! run sum_pairs range 4 group 4  in int 1..8  value int 2  out int 18 18 18 18
#ifdef NAMED
#define IN(space) space
#else
#define IN(space)
#endif

int
sum(IN(global) const int *first, int count)
{
   int total = 0;
   for (IN(global) const int *next = first; next < first + count; next++)
      total += *next;
   return total;
}

void
store(IN(local) int *target, IN(private) const int *value)
{
   *target = *value;
}

kernel void
sum_pairs(global const int *in, int count, global int *out)
{
   local int shared[4];
   size_t i = get_local_id(0);
   int own = sum(in + count * i, count);
   store(&shared[i], &own);
   barrier(CLK_LOCAL_MEM_FENCE);
   out[i] = own + shared[3 - i];
}
