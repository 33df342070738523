/* A vector's components are printed with commas between them. */

//! run vectors  value int 1 -2 3 255
//!    prints "1,-2,3,255 0x1,0xfe,0x3,0xff   1, -2,  3 after\n"
//!    prints "0.50,-1.00 3,255 1,-2,3,255,1,-2,3,255,1,-2,3,255,1,-2,3,255\n"
kernel void
vectors(int4 v)
{
   printf("%v4hld %#v4hhx %3v3hd %s\n", v, convert_uchar4(v), convert_short3(v.xyz), "after");
   printf("%.2v2hlf %v2ld %v16hld\n", convert_float2(v.xy) / 2, convert_long2(v.zw), (int16)(v, v, v, v));
}
