# The translator exists for fewer LLVM versions than clang does, so it chooses the version.
translator_dependency = dependency('LLVMSPIRVLib', version: '>= 15', include_type: 'system')
llvm_major = translator_dependency.version().split('.')[0]
clang_program = find_program('clang-' + llvm_major, 'clang', native: true)
llvm_spirv_program = find_program('llvm-spirv-' + llvm_major, 'llvm-spirv', native: true)

frontend_shared_sources = files('dependencies.c', 'message.c')
compiler_sources += frontend_shared_sources + files('frontend.c', 'options.c', 'process.c')

helper_install_folder = get_option('libdir') / 'clinker'
configure_file(
  output: 'config.h',
  configuration: {
    'FRONTEND_HELPER_INSTALL_FOLDER': '"@0@"'.format(helper_install_folder),
    'FRONTEND_LLVM_VERSION': '"@0@"'.format(translator_dependency.version()),
  },
)

# What a test that compiles OpenCL C depends on: the helper, or nothing.
clang_helper = []
if add_languages('cpp', native: false, required: get_option('clang_helper'))
  subdir('helper')
endif
