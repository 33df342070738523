cmocka_dependency = dependency('cmocka')
python_program = find_program('python3')

# A test that uses a device runs as: test(NAME, on_device, args: [PROGRAM, ...], env: test_environment)
on_device = find_program('on-device')
test_environment = environment(
  {
    'OCL_ICD_VENDORS': icd_manifest,
    'XDG_CACHE_HOME': meson.current_build_dir() / 'cache',
  },
)

subdir('support')
subdir('ir')
subdir('spirv')
subdir('builtins')
subdir('lower')
subdir('frontend')
subdir('runtime')
subdir('api')
subdir('kernels')
subdir('property')
subdir('benchmark')
subdir('conformance')

if not get_option('clang_helper').disabled()
  test(
    'example',
    on_device,
    args: [matrix_product, matrix_product_kernel],
    env: test_environment,
    depends: [icd_library, clang_helper],
  )

  matrix_product_il = custom_target(
    input: matrix_product_cpp_kernel,
    output: 'matrix_product.spv',
    command: [clinkerc, '--build-options=-cl-std=CLC++', '--il', '@OUTPUT@', '@INPUT@'],
    depends: clang_helper,
  )
  test(
    'example in C++ for OpenCL',
    on_device,
    args: [matrix_product, matrix_product_il],
    env: test_environment,
    depends: icd_library,
  )
endif
