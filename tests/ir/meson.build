ir_cases = executable(
  'ir-cases',
  'cases.c',
  dependencies: [compiler_dependency, support_dependency],
)
test('ir-cases', ir_cases, args: meson.current_source_dir())

ir_fixture = static_library('ir-fixture', 'fixture.c', dependencies: [compiler_dependency, cmocka_dependency])
foreach name : ['algebra', 'evaluate', 'graph', 'interpret', 'text']
  program = executable(
    'ir-' + name,
    name + '.c',
    link_with: ir_fixture,
    dependencies: [compiler_dependency, cmocka_dependency],
  )
  test('ir-' + name, program)
endforeach
