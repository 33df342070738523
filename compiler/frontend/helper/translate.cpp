/* Mends what the SPIR-V translator cannot take, and runs it. */
#include "compiler/frontend/helper/helper.h"

#include <LLVMSPIRVLib/LLVMSPIRVLib.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include <sstream>

/* A module names only those that it uses. */
constexpr SPIRV::ExtensionID spirv_extensions[] = {
   SPIRV::ExtensionID::SPV_EXT_shader_atomic_float_add,
   SPIRV::ExtensionID::SPV_EXT_shader_atomic_float_min_max,
   SPIRV::ExtensionID::SPV_INTEL_subgroups,
   SPIRV::ExtensionID::SPV_KHR_bit_instructions,
   SPIRV::ExtensionID::SPV_KHR_integer_dot_product,
   SPIRV::ExtensionID::SPV_KHR_no_integer_wrap_decoration,
   SPIRV::ExtensionID::SPV_KHR_subgroup_rotate,
};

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

/* The translator would make get_global_id(4) the fifth lane of a vector of three, which is invalid. */
static void
fold_missing_dimensions(llvm::Module &module)
{
   constexpr std::pair<const char *, uint64_t> answers[] = {
      {"_Z13get_global_idj", 0},   {"_Z12get_local_idj", 0},
      {"_Z12get_group_idj", 0},    {"_Z17get_global_offsetj", 0},
      {"_Z15get_global_sizej", 1}, {"_Z14get_local_sizej", 1},
      {"_Z14get_num_groupsj", 1},  {"_Z23get_enqueued_local_sizej", 1},
   };
   for (auto [name, answer] : answers) {
      llvm::Function *function = module.getFunction(name);
      if (!function || !function->isDeclaration() || !function->getReturnType()->isIntegerTy())
         continue;
      for (llvm::User *user : llvm::make_early_inc_range(function->users())) {
         auto *call = llvm::dyn_cast<llvm::CallInst>(user);
         auto *dimension = call && call->arg_size() == 1
                              ? llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(0))
                              : nullptr;
         if (dimension && dimension->uge(3)) {
            call->replaceAllUsesWith(llvm::ConstantInt::get(call->getType(), answer));
            call->eraseFromParent();
         }
      }
   }
}

/* SPIR-V's VecTypeHint has no sign, so the kernels whose hint is unsigned are named in OpSourceExtension. */
static void
note_unsigned_hints(llvm::Module &module)
{
   for (llvm::Function &function : module) {
      llvm::MDNode *hint = function.getMetadata("vec_type_hint");
      if (!hint ||
          !llvm::mdconst::extract<llvm::Constant>(hint->getOperand(0))->getType()->isIntOrIntVectorTy() ||
          !llvm::mdconst::extract<llvm::ConstantInt>(hint->getOperand(1))->isZero())
         continue;

      llvm::LLVMContext &context = module.getContext();
      llvm::MDString *note =
         llvm::MDString::get(context, "unsigned_vec_type_hint." + function.getName().str());
      module.getOrInsertNamedMetadata("spirv.SourceExtension")->addOperand(llvm::MDNode::get(context, note));
   }
}

namespace
{

/* SPIR-V cannot express an initialiser that leads back to its own variable, as in a constant linked list. The
 * pointer that closes such a cycle goes to an import, "clinker.alias.NAME", which the reader links to NAME.
 */
class cycle_breaker final : public llvm::ValueMaterializer
{
 public:
   llvm::Value *materialize(llvm::Value *value) override
   {
      auto *variable = llvm::dyn_cast<llvm::GlobalVariable>(value);
      if (!variable || !variable->hasInitializer())
         return nullptr;
      if (open.contains(variable))
         return alias(*variable);

      if (seen.insert(variable).second) {
         open.insert(variable);
         llvm::ValueToValueMapTy mapped;
         variable->setInitializer(
            llvm::MapValue(variable->getInitializer(), mapped, llvm::RF_None, nullptr, this));
         open.erase(variable);
      }
      return variable;
   }

 private:
   static llvm::Value *alias(llvm::GlobalVariable &variable)
   {
      llvm::Module &module = *variable.getParent();

      /* Only an export can be imported, and another module may have a static variable of the same name. */
      if (variable.hasLocalLinkage()) {
         variable.setName(variable.getName() + "." + module.getModuleIdentifier());
         variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
      }

      std::string name = "clinker.alias." + variable.getName().str();
      return module.getOrInsertGlobal(name, variable.getValueType(), [&] {
         return new llvm::GlobalVariable(module, variable.getValueType(), variable.isConstant(),
                                         llvm::GlobalValue::ExternalLinkage, nullptr, name, nullptr,
                                         llvm::GlobalValue::NotThreadLocal, variable.getAddressSpace());
      });
   }

   llvm::DenseSet<llvm::GlobalVariable *> seen, open;
};

} // namespace

/* The translator breaks rules that are new in SPIR-V 1.4, which only a loop's unroll count needs. */
static SPIRV::VersionNumber
choose_version(const llvm::Module &module)
{
   for (const llvm::Function &function : module) {
      for (const llvm::BasicBlock &block : function) {
         llvm::MDNode *loop = block.getTerminator()->getMetadata(llvm::LLVMContext::MD_loop);
         if (loop && llvm::findOptionMDForLoopID(loop, "llvm.loop.unroll.count"))
            return SPIRV::VersionNumber::SPIRV_1_4;
      }
   }
   return SPIRV::VersionNumber::SPIRV_1_3;
}

std::string
translate(llvm::Module &module, std::string &log)
{
   keep_inline_definitions(module);
   fold_missing_dimensions(module);
   note_unsigned_hints(module);
   suit_old_translator(module);
   cycle_breaker breaker;
   for (llvm::GlobalVariable &variable : module.globals())
      breaker.materialize(&variable);

   /* Told that the source is C++, the translator leaves every built-in as an import. */
   if (llvm::NamedMDNode *version = module.getNamedMetadata("opencl.cxx.version"))
      version->eraseFromParent();

   /* The translator expands some intrinsics from text, which needs names. */
   module.getContext().setDiscardValueNames(false);

   SPIRV::TranslatorOpts::ExtensionsStatusMap allowed;
   for (SPIRV::ExtensionID extension : spirv_extensions)
      allowed[extension] = true;
   SPIRV::TranslatorOpts options(choose_version(module), allowed);
   options.setPreserveOCLKernelArgTypeMetadataThroughString(true);

   std::ostringstream spirv;
   std::string error;
   if (llvm::writeSpirv(&module, options, spirv, error))
      return spirv.str();
   log += "error: cannot translate the program to SPIR-V: " + error + "\n";
   return {};
}
