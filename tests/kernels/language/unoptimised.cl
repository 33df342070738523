/* Options that relax or switch off optimisation still give a working kernel. */

//! options "-cl-opt-disable -cl-fast-relaxed-math -cl-mad-enable"
//! run evaluate range 3  inout float 1 4 16 -> within 0.001 3.5 14.125 52.03125
kernel void
evaluate(global float *values)
{
   float x = values[get_global_id(0)];
#ifdef __FAST_RELAXED_MATH__
   values[get_global_id(0)] = 3 * x + (x > 1 ? sqrt(x) : 0) + 0.5f / x;
#endif
}
