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
