compiler_core_sources += files(
  'arithmetic.c',
  'call.c',
  'convert.c',
  'elementary.c',
  'expand.c',
  'float.c',
  'geometric.c',
  'group_copy.c',
  'import.c',
  'integer.c',
  'vector.c',
)
