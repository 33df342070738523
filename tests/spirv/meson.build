spirv_test_dependency = declare_dependency(
  link_with: static_library(
    'spirv-modules',
    'modules.c',
    c_args: '-DPRELUDE_PATH="@0@"'.format(meson.current_source_dir() / 'prelude.spvasm'),
    dependencies: support_dependency,
  ),
  dependencies: [compiler_dependency, support_dependency],
)

test(
  'spirv cases',
  executable('spirv-cases', 'cases.c', dependencies: spirv_test_dependency),
  args: files(
    'cases/features.spvasm',
    'cases/flow.spvasm',
    'cases/ids.spvasm',
    'cases/linking.spvasm',
    'cases/memory.spvasm',
    'cases/types.spvasm',
  ),
)

test(
  'spirv interface',
  executable('spirv-interface', 'interface.c', dependencies: [spirv_test_dependency, cmocka_dependency]),
)

translated_bitcode = custom_target(
  input: '../kernels/il/translated.cl',
  output: 'translated.bc',
  command: [clang_program, '-target', 'spir64', '-O0', '-c', '-emit-llvm', '@INPUT@', '-o', '@OUTPUT@'],
)
mutation_seeds = [
  custom_target(
    input: translated_bitcode,
    output: 'translated.spv',
    command: [llvm_spirv_program, '@INPUT@', '-o', '@OUTPUT@'],
  ),
]
foreach name : [
  'aggregates',
  'floats',
  'initializers',
  'integers',
  'odd_widths',
  'packed',
  'specialization',
  'switch',
  'wide_integers',
  'work_items',
]
  mutation_seeds += files('../kernels/il' / name + '.spvasm')
endforeach

test(
  'spirv mutation',
  executable('spirv-mutation', 'mutation.c', dependencies: spirv_test_dependency),
  args: ['1', '1000', mutation_seeds],
  timeout: 120,
)
