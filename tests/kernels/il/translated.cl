/* What clang and the translator make of ordinary code, optimised or not. The mutation test starts from it too. */

typedef struct {
   char tag;
   float3 position;
   short counts[3];
} particle;

constant int primes[] = {2, 3, 5, 7};
constant int *constant third_prime = &primes[2];

particle moved(particle p, float by)
{
   p.position += by;
   p.counts[1]++;
   return p;
}

int classify(int n)
{
   switch (n) {
   case 0: return 10;
   case 1:
   case 2: n += 5; /* Falls through. */
   case 100: return n * 2;
   default: return -1;
   }
}

//! run mixture range 4 group 4
//!    out int 23 26 30 17
//!    inout int 0 -> 26
//!    value char 1 ?*15 float 1 2 3 ? short 4 5 6 char ?*10
//!    local 16
kernel void mixture(global int *out, global int *total, particle p, local int *shared)
{
   size_t i = get_global_id(0);
   int history[8] = {0};
   for (int step = 0; step <= i; step++)
      history[step] = primes[step];

   particle q = moved(p, 2);
   shared[i] = history[i] + (int)q.position.z + q.counts[1];
   barrier(CLK_LOCAL_MEM_FENCE);

   out[i] = shared[get_local_id(0)] + classify(i);
   atomic_add(total, shared[3 - i] - p.counts[1] + *third_prime - 9 + (i == 0));
}
