test('printf decoding', executable('printf', 'printf.c', dependencies: [compiler_dependency, cmocka_dependency]))

if get_option('clang_helper').disabled()
  subdir_done()
endif

test(
  'shader interface',
  executable('interface', 'interface.c', '../frontend/common.c', dependencies: [compiler_dependency, cmocka_dependency]),
  depends: clang_helper,
)
