builtins_test_dependencies = [cmocka_dependency, compiler_dependency, support_dependency]

test(
  'builtins_expansions',
  executable('expansions', 'expansions.c', 'samples.c', dependencies: builtins_test_dependencies),
  timeout: 120,
)
test(
  'builtins_accuracy',
  on_device,
  args: executable('accuracy', 'accuracy.c', 'samples.c', dependencies: builtins_test_dependencies),
  env: test_environment,
  depends: [clang_helper, icd_library],
  timeout: 300,
)
