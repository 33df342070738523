/* Runs clang's parser and code generator, and nothing of LLVM's optimiser, whose output the translator cannot
 * be trusted with. */
#include "compiler/frontend/helper/helper.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>

namespace
{

constexpr const char *prelude_name = "/<clinker>/prelude.h";

constexpr const char *fixed_arguments[] = {
   "-triple=spir64", "-xcl", "-cl-std=CL1.2", "-cl-kernel-arg-info", "-fdeclare-opencl-builtins",
   "-fno-builtin", "-nostdsysteminc", "-nobuiltininc", "-discard-value-names", "-ferror-limit", "20",
   "-Wno-null-character", /* Applications count the terminator into the length. */

   /* At -O0 a plain `inline` function has no body. The others undo what else -O1 changes in the code. */
   "-O1", "-disable-lifetime-markers", "-relaxed-aliasing", "-funroll-loops",
#if LLVM_VERSION_MAJOR < 16
   "-no-opaque-pointers", "-Wno-format", /* Without doubles it objects to %f with a float. */
#endif
};

class clock_watcher : public clang::PPCallbacks
{
 public:
   explicit clock_watcher(text *dependencies) : dependencies(dependencies)
   {
   }

   void MacroExpands(const clang::Token &token, const clang::MacroDefinition &, clang::SourceRange,
                     const clang::MacroArgs *) override
   {
      llvm::StringRef name = token.getIdentifierInfo()->getName();
      if (name == "__TIME__" || name == "__DATE__" || name == "__TIMESTAMP__")
         frontend_depend_on_clock(dependencies);
   }

 private:
   text *dependencies;
};

/* Clang generates no body for a plain `inline` function that is a kernel or is also marked noinline. */
class inline_keeper : public clang::ASTConsumer
{
 public:
   bool HandleTopLevelDecl(clang::DeclGroupRef declarations) override
   {
      for (clang::Decl *declaration : declarations) {
         auto *function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
         if (function && function->hasAttr<clang::OpenCLKernelAttr>())
            function->setInlineSpecified(false);
         else if (function && function->isInlined())
            function->dropAttr<clang::NoInlineAttr>();
      }
      return true;
   }
};

class generate_action : public clang::ASTFrontendAction
{
 public:
   generate_action(llvm::LLVMContext &context, text *dependencies)
       : context(context), dependencies(dependencies)
   {
   }

   std::unique_ptr<llvm::Module> module;

 private:
   std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &clang,
                                                         llvm::StringRef name) override
   {
      clang.getPreprocessor().addPPCallbacks(std::make_unique<clock_watcher>(dependencies));
      generator = clang::CreateLLVMCodeGen(clang.getDiagnostics(), name, &clang.getVirtualFileSystem(),
                                           clang.getHeaderSearchOpts(), clang.getPreprocessorOpts(),
                                           clang.getCodeGenOpts(), context);

      std::vector<std::unique_ptr<clang::ASTConsumer>> consumers;
      consumers.push_back(std::make_unique<inline_keeper>());
      consumers.emplace_back(generator);
      return std::make_unique<clang::MultiplexConsumer>(std::move(consumers));
   }

   void EndSourceFileAction() override
   {
      module.reset(generator->ReleaseModule());
   }

   llvm::LLVMContext &context;
   text *dependencies;
   clang::CodeGenerator *generator = nullptr;
};

bool
configure(clang::CompilerInstance &clang, const request &request, llvm::raw_ostream &log)
{
   std::string extensions = "-cl-ext=-all";
   for (llvm::StringRef feature : request.features)
      extensions += ",+" + feature.str();
   if (request.has("__opencl_c_subgroups"))
      extensions += ",+cl_khr_subgroups";

   /* Embedded headers lie in the current folder, and come before any other. */
   std::vector<const char *> arguments(std::begin(fixed_arguments), std::end(fixed_arguments));
   arguments.insert(arguments.end(), {extensions.c_str(), "-include", prelude_name});
   arguments.insert(arguments.end(), request.arguments.begin(), request.arguments.end());
   arguments.insert(request.headers.empty() ? arguments.end() : arguments.begin(), "-I.");

   auto *printer = new clang::TextDiagnosticPrinter(log, &clang.getDiagnosticOpts());
   clang::DiagnosticsEngine diagnostics(new clang::DiagnosticIDs, new clang::DiagnosticOptions, printer,
                                        false);
   bool valid = clang::CompilerInvocation::CreateFromArgs(clang.getInvocation(), arguments, diagnostics);

   clang.getFrontendOpts().Inputs = {clang::FrontendInputFile(request.source.name, clang::Language::OpenCL)};
   clang.setVerboseOutputStream(log);
   clang.createDiagnostics(printer);
   clang.getDiagnostics().setSeverity(clang::diag::warn_double_const_requires_fp64,
                                      clang::diag::Severity::Ignored, {});
   return valid;
}

} // namespace

std::unique_ptr<llvm::Module>
compile(const request &request, llvm::LLVMContext &context, text *dependencies, std::string &log)
{
#if LLVM_VERSION_MAJOR < 16
   context.setOpaquePointers(false);
#endif
   std::string prelude = make_prelude(request);
   std::vector<source_file> files = {{prelude_name, prelude}, request.source};
   files.insert(files.end(), request.headers.begin(), request.headers.end());

   llvm::raw_string_ostream log_stream(log);
   clang::CompilerInstance clang;
   if (!configure(clang, request, log_stream))
      return nullptr;
   clang.createFileManager(make_file_system(request.folder, files, dependencies));

   generate_action action(context, dependencies);
   return clang.ExecuteAction(action) ? std::move(action.module) : nullptr;
}
