/* Clang's base header defines the macros of every extension that SPIR can express. The prelude is that header
 * with the device's own macros before it and the others taken back after it. */
#include "compiler/frontend/helper/helper.h"

#include <llvm/ADT/STLExtras.h>

/* Built in, so that the helper needs none of clang's files at run time. */
extern "C" const char base_header[];
__asm__(".pushsection .rodata\n"
        "base_header: .incbin \"" CLANG_BASE_HEADER "\"\n"
        ".byte 0\n"
        ".popsection");

static bool
is_language_feature(llvm::StringRef name)
{
   return name.consume_front("__opencl_c_") && name != "named_address_space_builtins";
}

static bool
is_extension(llvm::StringRef name)
{
   return name.consume_front("cl_");
}

/* Older languages have no feature macros, and OpenCL C 2.0 has a fixed set. */
static std::string
for_language(llvm::StringRef name, const std::string &lines)
{
   return is_language_feature(name) ? "#if __OPENCL_C_VERSION__ >= 300\n" + lines + "#endif\n" : lines;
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
   if (llvm::is_contained(request.features, "__opencl_c_images"))
      prelude += "#define __IMAGE_SUPPORT__ 1\n";
   for (llvm::StringRef name : request.features)
      prelude += for_language(name, "#define " + name.str() + " 1\n");

   prelude += base_header;

   for (llvm::StringRef name : header_features) {
      if (!llvm::is_contained(request.features, name))
         prelude += for_language(name, "#undef " + name.str() + "\n");
   }
   return prelude;
}
