cpp = meson.get_compiler('cpp')
llvm_dependency = dependency(
  'llvm',
  method: 'config-tool',
  version: ['>= ' + llvm_major, '< @0@'.format(llvm_major.to_int() + 1)],
  include_type: 'system',
  required: get_option('clang_helper'),
)
if not llvm_dependency.found()
  subdir_done()
endif

clang_dependency = cpp.find_library(
  'clang-cpp',
  dirs: llvm_dependency.get_variable(configtool: 'libdir'),
  required: get_option('clang_helper'),
)
if not clang_dependency.found()
  subdir_done()
endif

clang_resources = run_command(clang_program, '-print-resource-dir', check: true).stdout().strip()

# Clang's headers are slow to compile, the more so with debug information, and the time is spent in its library.
clang_helper = executable(
  'clinker-clang',
  files('compile.cpp', 'files.cpp', 'main.cpp', 'old_translator.cpp', 'prelude.cpp', 'translate.cpp'),
  frontend_shared_sources,
  cpp_args: [
    '-DCLANG_BASE_HEADER="@0@"'.format(clang_resources / 'include/opencl-c-base.h'),
    '-fno-rtti',
    '-fno-sanitize=all', # LLVM's inline allocators must match its libraries.
  ],
  dependencies: [util_dependency, threads_dependency, clang_dependency, translator_dependency, llvm_dependency],
  override_options: ['debug=false', 'optimization=0', 'b_ndebug=true'],
  install: true,
  install_dir: helper_install_folder,
)
