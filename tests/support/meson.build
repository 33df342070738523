support_base = declare_dependency(
  compile_args: '-DCL_TARGET_OPENCL_VERSION=300',
  dependencies: [dependency('OpenCL'), math_dependency, util_dependency],
)

translation_paths = {
  'CLANG_PROGRAM': clang_program.full_path(),
  'LLVM_SPIRV_PROGRAM': llvm_spirv_program.full_path(),
  'SPIRV_AS_PROGRAM': find_program('spirv-as').full_path(),
  'SPIRV_VAL_PROGRAM': find_program('spirv-val').full_path(),
  'TRANSLATION_FOLDER': meson.current_build_dir() / 'translations',
}
translation_configuration = configuration_data()
foreach name, path : translation_paths
  translation_configuration.set_quoted(name, path)
endforeach
configure_file(output: 'paths.h', configuration: translation_configuration)

support_library = static_library(
  'support',
  files('capture.c', 'failure.c', 'host.c', 'translate.c'),
  dependencies: support_base,
)
support_dependency = declare_dependency(link_with: support_library, dependencies: support_base)
