project(
  'clinker',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'cpp_std=c++17', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DCLINKER_VERSION="@0@"'.format(meson.project_version()),
  '-fvisibility=hidden',
  '-ffp-contract=off',
  '-Wshadow',
  '-Wvla',
  '-Wmissing-prototypes',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  language: 'c',
)

root_include = include_directories('.')
math_dependency = cc.find_library('m')
threads_dependency = dependency('threads')
xxhash_dependency = dependency('libxxhash')

subdir('util')
subdir('compiler')
subdir('runtime')
subdir('icd')
subdir('json')
subdir('examples')
subdir('tests')
