constant_il = custom_target(
  input: 'constant.spvasm',
  output: 'constant.spv',
  command: [find_program('spirv-as'), '--target-env', 'spv1.1', '@INPUT@', '-o', '@OUTPUT@'],
)
api_tests = executable(
  'api',
  files(
    'binaries.c',
    'buffers.c',
    'events.c',
    'images.c',
    'kernels.c',
    'main.c',
    'platform.c',
    'pointers.c',
    'programs.c',
    'threads.c',
  ),
  c_args: [
    '-DCONSTANT_IL="@0@"'.format(constant_il.full_path()),
    '-DVERSION_1_BINARY="@0@"'.format(meson.current_source_dir() / 'version-1.bin'),
  ],
  dependencies: [cmocka_dependency, support_dependency, threads_dependency, dependency('dl')],
)

api_needs = [icd_library, clang_helper, constant_il]
test('api', on_device, args: api_tests, env: test_environment, depends: api_needs, timeout: 180)
test(
  'api without the clang helper',
  on_device,
  args: [files('without-helper'), icd_library, api_tests, 'binary'],
  env: test_environment,
  depends: api_needs,
)
