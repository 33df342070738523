# Each stage adds its files. The core is what the build of the built-in library can already use.
compiler_core_sources = []
compiler_sources = files('compiler.c')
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
  compiler_core_sources + compiler_sources,
  dependencies: compiler_dependencies,
)
compiler_dependency = declare_dependency(link_with: compiler_library, dependencies: compiler_dependencies)

subdir('clinkerc')
