/* Mends what the SPIR-V translator cannot take, and runs it. */
#include "compiler/frontend/helper/helper.h"

#include <LLVMSPIRVLib/LLVMSPIRVLib.h>
#include <llvm/IR/Module.h>

#include <sstream>

/* C lets a call use either the plain `inline` definition or an external one. Kernels never have the latter.
 */
static void
keep_inline_definitions(llvm::Module &module)
{
   for (llvm::Function &function : module) {
      if (function.hasAvailableExternallyLinkage())
         function.setLinkage(llvm::GlobalValue::InternalLinkage);
   }
}

std::string
translate(llvm::Module &module, std::string &log)
{
   keep_inline_definitions(module);

   SPIRV::TranslatorOpts options(SPIRV::VersionNumber::SPIRV_1_4);
   options.setPreserveOCLKernelArgTypeMetadataThroughString(true);

   std::ostringstream spirv;
   std::string error;
   if (llvm::writeSpirv(&module, options, spirv, error))
      return spirv.str();
   log += "error: cannot translate the program to SPIR-V: " + error + "\n";
   return {};
}
