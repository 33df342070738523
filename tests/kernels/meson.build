kernel_runner = executable(
  'kernels',
  files('runner/data.c', 'runner/launch.c', 'runner/main.c', 'runner/test.c', 'runner/words.c'),
  dependencies: support_dependency,
)

foreach addressing : ['bound', 'addresses', 'no-addresses']
  test(
    'kernels-' + addressing,
    find_program('env'),
    args: ['CLINKER_DEBUG=' + addressing, on_device.full_path(), kernel_runner, meson.current_source_dir()],
    env: test_environment,
    depends: [clang_helper, icd_library],
    timeout: 600,
  )
endforeach

test(
  'generic pointers cost nothing',
  find_program('same-code'),
  args: [clinkerc, files('pointers/generic_twin.cl')],
  depends: clang_helper,
)
