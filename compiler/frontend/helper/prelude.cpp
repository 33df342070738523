/* Clang's base header defines the macros of every extension that SPIR can express. The prelude is that header
 * with the device's own macros before it and the others taken back after it. */
#include "compiler/frontend/helper/helper.h"

/* Built in, so that the helper needs none of clang's files at run time. */
extern "C" const char base_header[];
__asm__(".pushsection .rodata\n"
        "base_header: .incbin \"" CLANG_BASE_HEADER "\"\n"
        ".byte 0\n"
        ".popsection");

/* Clang declares other built-ins when they are first named, but does not know these. */
constexpr const char *intel_subgroups = R"(
#define __DECLARE __attribute__((overloadable, convergent))
#define __SHUFFLES(T) \
   __DECLARE T intel_sub_group_shuffle(T, uint), intel_sub_group_shuffle_xor(T, uint), \
      intel_sub_group_shuffle_down(T, T, uint), intel_sub_group_shuffle_up(T, T, uint);
#define __ALL_WIDTHS(T) \
   __SHUFFLES(T) __SHUFFLES(T##2) __SHUFFLES(T##3) __SHUFFLES(T##4) __SHUFFLES(T##8) __SHUFFLES(T##16)
#define __BLOCKS(READ, WRITE) \
   __BLOCK(, READ, WRITE) __BLOCK(2, READ, WRITE) __BLOCK(4, READ, WRITE) __BLOCK(8, READ, WRITE)
#define __LIST(...) __VA_ARGS__
#define __BLOCK(N, READ, WRITE) \
   __DECLARE uint##N intel_sub_group_block_read##N READ; \
   __DECLARE void intel_sub_group_block_write##N(__LIST WRITE, uint##N);

__ALL_WIDTHS(float) __ALL_WIDTHS(int) __ALL_WIDTHS(uint) __SHUFFLES(long) __SHUFFLES(ulong)
#ifdef cl_khr_fp64
__SHUFFLES(double)
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__SHUFFLES(half)
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
#endif

__BLOCKS((const __global uint *), (__global uint *))
#ifdef __IMAGE_SUPPORT__
__BLOCKS((__read_only image2d_t, int2), (__write_only image2d_t, int2))
#endif
#ifdef __opencl_c_read_write_images
__BLOCKS((__read_write image2d_t, int2), (__read_write image2d_t, int2))
#endif

#undef __DECLARE
#undef __SHUFFLES
#undef __ALL_WIDTHS
#undef __BLOCKS
#undef __LIST
#undef __BLOCK
)";

/* Some extensions have feature macros of their own. */
static bool
is_extension(llvm::StringRef name)
{
   return name.consume_front("cl_") || name.consume_front("__opencl_c_ext_") ||
          name.consume_front("__opencl_c_integer_dot_product") ||
          name.consume_front("__opencl_c_kernel_clock");
}

static bool
is_language_feature(llvm::StringRef name)
{
   return !is_extension(name) && name.consume_front("__opencl_c_") && name != "named_address_space_builtins";
}

/* Older languages have no feature macros, and OpenCL C 2.0 has a fixed set. */
static std::string
for_language(llvm::StringRef name, const std::string &lines)
{
   return is_language_feature(name)
             ? "#if __OPENCL_C_VERSION__ >= 300 || __OPENCL_CPP_VERSION__ >= 202100\n" + lines + "#endif\n"
             : lines;
}

static std::vector<llvm::StringRef>
find_header_features()
{
   std::vector<llvm::StringRef> names;
   for (llvm::StringRef rest = base_header; !(rest = rest.split("\n#define ").second).empty();) {
      llvm::StringRef name = rest.split(' ').first;
      if (is_extension(name) || is_language_feature(name))
         names.push_back(name);
   }
   return names;
}

std::string
make_prelude(const request &request)
{
   static const std::vector<llvm::StringRef> header_features = find_header_features();

   std::string prelude = "#pragma clang system_header\n"
                         "#define __OPENCL_VERSION__ 300\n"
                         "#undef __IMAGE_SUPPORT__\n";
   if (request.has("__opencl_c_images"))
      prelude += "#define __IMAGE_SUPPORT__ 1\n";
   for (llvm::StringRef name : request.features)
      prelude += for_language(name, "#define " + name.str() + " 1\n");

   /* The functions of cl_khr_subgroups, without its name, which promises independent forward progress. */
   if (request.has("__opencl_c_subgroups"))
      prelude += "#define cl_khr_subgroups 1\n";
   prelude += base_header;
   if (!request.has("cl_khr_subgroups"))
      prelude += "#undef cl_khr_subgroups\n";

   for (llvm::StringRef name : header_features) {
      if (!request.has(name))
         prelude += for_language(name, "#undef " + name.str() + "\n");
   }
   if (request.has("cl_intel_subgroups"))
      prelude += intel_subgroups;
   return prelude;
}
