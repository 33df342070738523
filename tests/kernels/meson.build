kernel_runner = executable(
  'kernels',
  files('runner/data.c', 'runner/launch.c', 'runner/main.c', 'runner/test.c', 'runner/words.c'),
  dependencies: support_dependency,
)
