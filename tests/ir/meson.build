ir_cases = executable(
  'ir-cases',
  'cases.c',
  dependencies: [compiler_dependency, support_dependency],
  build_by_default: false,
)
