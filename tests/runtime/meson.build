runtime_test_dependencies = [runtime_dependency, cmocka_dependency]

foreach name : ['cache', 'grid', 'hazard', 'suballocator']
  test('runtime ' + name, executable(name, name + '.c', dependencies: runtime_test_dependencies))
endforeach

if get_option('clang_helper').disabled()
  subdir_done()
endif

wrap_arguments = []
foreach function : [
  'vkAllocateMemory',
  'vkCmdCopyBuffer',
  'vkCmdCopyBufferToImage',
  'vkCmdCopyImageToBuffer',
  'vkCmdDispatch',
  'vkCmdFillBuffer',
  'vkCmdPipelineBarrier',
  'vkCreateComputePipelines',
  'vkEnumeratePhysicalDevices',
  'vkQueueSubmit',
]
  wrap_arguments += '-Wl,--wrap=' + function
endforeach
fixture_library = static_library('fixture', 'fixture.c', dependencies: runtime_test_dependencies)

# Each program runs once for each value of CLINKER_DEBUG.
foreach name, modes : {
  'barriers': ['addresses', 'staging,bound'],
  'contents': ['addresses', 'staging,no-addresses'],
  'exit': ['addresses'],
  'launches': ['addresses', 'staging,bound', 'no-addresses'],
  'scheduling': ['addresses', 'staging,bound'],
}
  program = executable(
    name,
    name + '.c',
    link_whole: fixture_library,
    link_args: wrap_arguments,
    dependencies: runtime_test_dependencies,
  )
  foreach mode : modes
    test(
      f'runtime @name@ (@mode@)',
      find_program('env'),
      args: ['CLINKER_DEBUG=' + mode, on_device.full_path(), program],
      env: test_environment,
      depends: clang_helper,
      timeout: 120,
    )
  endforeach
endforeach
