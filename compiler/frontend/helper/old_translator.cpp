/* Rewrites valid code on which the translator for LLVM 15 aborts. */
#include "compiler/frontend/helper/helper.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#if LLVM_VERSION_MAJOR < 16
/* The call takes an object, the address of the expected value, and the desired value. */
static void
compare_as_integers(llvm::CallInst *call)
{
   llvm::IRBuilder<> builder(call);
   llvm::Type *integer = builder.getIntNTy(call->getArgOperand(2)->getType()->getScalarSizeInBits());
   std::vector<llvm::Type *> types = call->getFunctionType()->params();
   for (unsigned i = 0; i < 3; i++) {
      types[i] = i < 2 ? integer->getPointerTo(types[i]->getPointerAddressSpace()) : integer;
      call->setArgOperand(i, builder.CreateBitCast(call->getArgOperand(i), types[i]));
   }

   llvm::FunctionCallee callee =
      call->getModule()->getOrInsertFunction(call->getCalledOperand()->getName().str() + ".bits",
                                             llvm::FunctionType::get(call->getType(), types, false));
   llvm::cast<llvm::Function>(callee.getCallee())->setCallingConv(call->getCallingConv());
   call->setCalledFunction(callee);
}

/* The translator takes only integers in a compare-exchange, which compares bits anyway. */
static void
avoid_float_compare_exchanges(llvm::Module &module)
{
   for (llvm::Function &function : llvm::make_early_inc_range(module)) {
      if (!function.isDeclaration() || !function.getName().contains("atomic_compare_exchange_") ||
          function.arg_size() < 3 || !function.getArg(2)->getType()->isFloatingPointTy())
         continue;
      for (llvm::User *user : llvm::make_early_inc_range(function.users()))
         compare_as_integers(llvm::cast<llvm::CallInst>(user));
      function.eraseFromParent();
   }
}

static bool
holds_sampler(const llvm::AllocaInst &variable)
{
   llvm::Type *type = variable.getAllocatedType();
   auto *object = type->isPointerTy()
                     ? llvm::dyn_cast<llvm::StructType>(type->getNonOpaquePointerElementType())
                     : nullptr;
   return object && object->hasName() && object->getName() == "opencl.sampler_t";
}

/* The translator cannot store a sampler literal. */
static void
promote_samplers(llvm::Function &function)
{
   std::vector<llvm::AllocaInst *> samplers;
   for (llvm::Instruction &instruction : function.getEntryBlock()) {
      auto *variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      if (variable && holds_sampler(*variable) && llvm::isAllocaPromotable(variable))
         samplers.push_back(variable);
   }
   if (!samplers.empty()) {
      llvm::DominatorTree dominators(function);
      llvm::PromoteMemToReg(samplers, dominators);
   }
}
#endif

void
suit_old_translator([[maybe_unused]] llvm::Module &module)
{
#if LLVM_VERSION_MAJOR < 16
   avoid_float_compare_exchanges(module);
   for (llvm::Function &function : module) {
      if (!function.isDeclaration())
         promote_samplers(function);
   }
#endif
}
