/* The clang helper: OpenCL C to LLVM IR to Kernel SPIR-V, one request at a time. */
#pragma once

extern "C" {
#include "compiler/frontend/dependencies.h"
#include "compiler/frontend/message.h"
}

#include <llvm/ADT/IntrusiveRefCntPtr.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <memory>
#include <string>
#include <vector>

namespace llvm
{
class LLVMContext;
class Module;
namespace vfs
{
class FileSystem;
}
} // namespace llvm

/* Both end in a zero byte that they do not count. */
struct source_file {
   llvm::StringRef name, contents;
};

/* Points into the message that it came from. */
struct request {
   llvm::StringRef folder;
   uint64_t hash; /* Of all that follows. */
   source_file source;
   llvm::SmallVector<llvm::StringRef, 32> features;
   std::vector<const char *> arguments;
   std::vector<source_file> headers;

   bool has(llvm::StringRef feature) const
   {
      return llvm::is_contained(features, feature);
   }
};

/* The text that goes before every source: OpenCL's base types, and the macros of exactly these features. */
std::string make_prelude(const request &request);

/* The given files, laid over the real ones. What is asked of the real ones goes into `dependencies`. */
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
make_file_system(llvm::StringRef folder, const std::vector<source_file> &files, text *dependencies);

/* Returns null after an error. */
std::unique_ptr<llvm::Module> compile(const request &request, llvm::LLVMContext &context, text *dependencies,
                                      std::string &log);

void suit_old_translator(llvm::Module &module);

/* Returns Kernel SPIR-V, or nothing after an error. Changes the module, whose identifier must tell it from
 * those that it may be linked with. */
std::string translate(llvm::Module &module, std::string &log);
