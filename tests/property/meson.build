property = executable(
  'property',
  files(
    'assembler.c',
    'body.c',
    'execute.c',
    'expression.c',
    'generate.c',
    'main.c',
    'memory.c',
    'objects.c',
    'plan.c',
    'statement.c',
  ),
  dependencies: [compiler_dependency, support_dependency],
)

test('optimized-graphs', property, args: ['graphs', '--count', '500'], timeout: 300)
test('optimized-programs', property, args: ['programs', '--count', '500'], timeout: 300)

# Nearly all the time goes to the Vulkan driver's compiler, so these runs are short.
test(
  'device-graphs',
  on_device,
  args: [property, 'graphs', '--device', '--count', '200'],
  env: test_environment,
  depends: icd_library,
  timeout: 300,
)

foreach form : ['addresses', 'bound', 'no-addresses']
  test(
    'device-programs-' + form,
    find_program('env'),
    args: ['CLINKER_DEBUG=' + form, on_device.full_path(), property, 'programs', '--device', '--seed=100', '--count=8'],
    env: test_environment,
    depends: icd_library,
    timeout: 300,
  )
endforeach
