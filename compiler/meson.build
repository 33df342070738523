# Each stage adds its files. The core is what the build of the built-in library can already use.
compiler_core_sources = []
compiler_sources = files('compiler.c', 'extensions.c', 'printf.c')
compiler_dependencies = [util_dependency, math_dependency, threads_dependency]

subdir('ir')
subdir('opt')
subdir('spirv/read')
subdir('frontend')
subdir('builtins')
subdir('lower')
subdir('spirv/write')

compiler_library = static_library(
  'compiler',
  compiler_sources,
  objects: compiler_core_library.extract_all_objects(recursive: false),
  dependencies: compiler_dependencies,
)
build_id_source = custom_target(
  input: compiler_library.extract_all_objects(recursive: true),
  output: 'build_id.c',
  command: [find_program('write-build-id'), '@INPUT@'],
  capture: true,
)
compiler_dependency = declare_dependency(
  link_with: [compiler_library, static_library('build_id', build_id_source)],
  dependencies: compiler_dependencies,
)

subdir('clinkerc')
