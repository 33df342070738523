compiler_core_sources += files(
  'arithmetic.c',
  'call.c',
  'convert.c',
  'elementary.c',
  'expand.c',
  'float.c',
  'geometric.c',
  'group_copy.c',
  'image_blocks.c',
  'import.c',
  'integer.c',
  'loop.c',
  'vector.c',
)

# Our own part of the library. The translator is only reliable on unoptimised code.
library_modules = []
foreach name : [
  'arithmetic',
  'double_fma',
  'doubles',
  'exact',
  'exponential',
  'gamma',
  'soft_double',
  'trigonometric',
]
  bitcode = custom_target(
    input: 'library' / name + '.cl',
    output: name + '.bc',
    depfile: name + '.d',
    command: [
      clang_program,
      ['-target', 'spir64', '-cl-std=CL1.2', '-O0', '-emit-llvm', '-c'],
      llvm_major.version_compare('< 16') ? ['-Xclang', '-no-opaque-pointers'] : [],
      ['-MD', '-MF', '@DEPFILE@', '-I', meson.project_source_root(), '@INPUT@', '-o', '@OUTPUT@'],
    ],
  )
  library_modules += custom_target(
    input: bitcode,
    output: name + '.spv',
    command: [llvm_spirv_program, '@INPUT@', '-o', '@OUTPUT@'],
  )
endforeach
library_modules += files(dependency('libclc').get_variable('libexecdir') / 'spirv64-mesa3d-.spv')

compiler_core_library = static_library('compiler_core', compiler_core_sources, dependencies: compiler_dependencies)
pack = executable('pack', 'pack.c', link_with: compiler_core_library, dependencies: compiler_dependencies)
compiler_sources += files('double_scan.c', 'doubles.c', 'link.c', 'zeros.c')
compiler_sources += custom_target(input: library_modules, output: 'library.c', command: [pack, '@OUTPUT@', '@INPUT@'])
