test('build options', executable('options', 'options.c', dependencies: [compiler_dependency, cmocka_dependency]))

if get_option('clang_helper').disabled()
  subdir_done()
endif

foreach name : ['language', 'includes', 'helper']
  program = executable(name, name + '.c', 'common.c', dependencies: [compiler_dependency, cmocka_dependency])
  test('front end ' + name, program, depends: clang_helper)
endforeach

test('clinkerc', python_program, args: [files('test_clinkerc.py'), clinkerc], depends: clang_helper)
