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
  build_by_default: false,
)
