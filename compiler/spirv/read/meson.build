spirv_headers_folder = dependency('SPIRV-Headers').get_variable('includedir')

compiler_core_sources += custom_target(
  input: ['grammar.py', spirv_headers_folder / 'spirv/unified1/spirv.core.grammar.json'],
  output: 'grammar.c',
  command: [find_program('python3'), '@INPUT@', '@OUTPUT@'],
)

compiler_core_sources += files(
  'annotations.c',
  'binary.c',
  'blocks.c',
  'composites.c',
  'constants.c',
  'conversions.c',
  'extended.c',
  'floats.c',
  'functions.c',
  'images.c',
  'instructions.c',
  'integers.c',
  'kernels.c',
  'link.c',
  'memory.c',
  'pointers.c',
  'read.c',
  'reader.c',
  'switch.c',
  'synchronization.c',
  'types.c',
  'variables.c',
  'wide.c',
  'work_items.c',
)
