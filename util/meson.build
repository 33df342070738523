util_library = static_library(
  'util',
  files('arena.c', 'map.c', 'text.c'),
  include_directories: root_include,
  dependencies: xxhash_dependency,
)
util_dependency = declare_dependency(
  link_with: util_library,
  include_directories: root_include,
  dependencies: xxhash_dependency,
)
