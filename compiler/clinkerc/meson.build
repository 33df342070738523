clinkerc = executable(
  'clinkerc',
  files('command_line.c', 'layout.c', 'main.c', 'timing.c'),
  dependencies: compiler_dependency,
  install: true,
)
