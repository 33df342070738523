compiler_sources += files(
  'arithmetic.c',
  'assembly.c',
  'flow.c',
  'images.c',
  'memory.c',
  'structure.c',
  'subgroups.c',
  'values.c',
  'write.c',
)
