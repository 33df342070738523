/* Every kind of function that a kernel may call, another kernel among them. */

//! run outer range 2  out int 15 31  out int 100 101
inline int
plain(int x)
{
   return x + 1;
}
static inline int
internal(int x)
{
   return 2 * plain(x);
}
int
external(int x)
{
   return x + 5;
}
__attribute__((noinline)) int
kept(int x)
{
   return internal(x) + internal(x);
}
__attribute__((overloadable)) int
twice(int x)
{
   return 2 * x;
}
__attribute__((overloadable)) int
twice(float x)
{
   return 4 * x;
}

kernel void
inner(global int *out, int base)
{
   out[get_global_id(0)] = base + get_global_id(0);
}

kernel void
outer(global int *out, global int *other)
{
   int id = get_global_id(0);
   out[id] = external(twice(kept(id))) + twice(0.5f) + 8 * id;
   inner(other, 100);
}

//! run inner range 2  out int 7 8  value int 7
