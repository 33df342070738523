/* A sample of the maths library, with results through pointers, to within the specification's bounds. */

//! run evaluate
//!    value float 2.5  value float 1e10
//!    out float ulps 4 0.598472144 0.873119623 12.182494 0.916290732 1.58113883 ulps 16 9.88211769 1.9513027
//!       ulps 0 0.5 2 0.625 2 0.75
kernel void
evaluate(float x, float large, global float *out)
{
   int exponent;
   out[0] = sin(x), out[1] = cos(large), out[2] = exp(x), out[3] = log(x), out[4] = sqrt(x);
   out[5] = pow(x, x), out[6] = atan2(x, -1.0f);
   out[7] = fract(x, &out[8]);
   out[9] = frexp(x, &exponent);
   out[10] = exponent;
   out[11] = fmod(x, 1.75f);
}
