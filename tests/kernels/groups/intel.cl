/* Intel's shuffles, and its block accesses to buffers and to the raw bytes of images. */
//! source-only
//! require cl_intel_subgroups
//! require cl_intel_required_subgroup_size

#define EIGHT_LANES __attribute__((intel_reqd_sub_group_size(8)))

//! run shuffles range 8 group 8
//!    out int 3..7 100..102  105..107 0..4  1 0 3 2 5 4 7 6  7 6 5 4 3 2 1 0
kernel EIGHT_LANES void shuffles(global int *out)
{
   int lane = get_sub_group_local_id();
   out[lane] = intel_sub_group_shuffle_down(lane, lane + 100, 3);
   out[lane + 8] = intel_sub_group_shuffle_up(lane + 100, lane, 3);
   out[lane + 16] = intel_sub_group_shuffle_xor((int2)(0, lane), 1).y;
   out[lane + 24] = intel_sub_group_shuffle(lane, 7 - lane);
}

//! run buffers range 8 group 8
//!    inout uint 0..15 -> 8..15 0..7
kernel EIGHT_LANES void buffers(global uint *data)
{
   intel_sub_group_block_write2(data, intel_sub_group_block_read2(data).yx);
}

/* The last two lanes are past the right edge, and the second row is past the bottom. */
//! run load range 8 group 8
//!    out uchar ( uchar 4..27 24..27 24..27 )*2
//!    image 2d 28 1 r unorm8 in uchar 0..27
//! run load range 8 group 8
//!    out uchar ( uchar 204..227 224..227 224..227 )*2
//!    image 2d 7 1 bgra unorm8 in uchar 200..227
//! run load range 8 group 8
//!    out short ( short -5..6 5 6 5 6 )*2
//!    image 2d 7 1 rg snorm16 in short -7..6
//! run load range 8 group 8
//!    out half ( half 2..13 12 13 12 13 )*2
//!    image 2d 14 1 r float16 in half 0..13
kernel EIGHT_LANES void load(global uint *out, read_only image2d_t image)
{
   intel_sub_group_block_write2(out, intel_sub_group_block_read2(image, (int2)(4, 0)));
}

//! run store range 8 group 8
//!    in uchar 100..131
//!    image 2d 28 1 r unorm8 inout uchar 0*28 -> 0*4 100..123
//! run store range 8 group 8
//!    in char -16..15
//!    image 2d 7 1 rgba int8 inout char 0*28 -> 0*4 -16..7
//! run store range 8 group 8
//!    in ushort 60000..60015
//!    image 2d 7 1 rg unorm16 inout ushort 0*14 -> 0 0 60000..60011
//! run store range 8 group 8
//!    in float 1..8
//!    image 2d 7 1 r float32 inout float 0*7 -> 0..6
kernel EIGHT_LANES void store(global const uint *in, write_only image2d_t image)
{
   intel_sub_group_block_write(image, (int2)(4, 0), intel_sub_group_block_read(in));
}
