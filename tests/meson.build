cmocka_dependency = dependency('cmocka')
python_program = find_program('python3')

# A test that uses a device runs as: test(NAME, on_device, args: [PROGRAM, ...], env: test_environment)
on_device = find_program('on-device')
test_environment = environment(
  {
    'OCL_ICD_VENDORS': meson.project_build_root() / 'json/clinker.icd',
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
