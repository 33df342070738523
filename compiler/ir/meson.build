compiler_core_sources += files(
  'builder.c',
  'calls.c',
  'clone.c',
  'context.c',
  'dominance.c',
  'evaluate.c',
  'graph.c',
  'ir.c',
  'loops.c',
  'stage.c',
  'type.c',
)
