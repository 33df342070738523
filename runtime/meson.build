vulkan_dependency = dependency('vulkan', version: '>= 1.2')
spirv_assembler = find_program('spirv-as', native: true)

# Each form of the probe becomes a list of words that probe.c includes.
probe_words = []
foreach name, double_prefix : {'single': ';', 'double': ''}
  source = configure_file(input: 'probe.spvasm', output: f'probe_@name@.spvasm', configuration: {'DOUBLE': double_prefix})
  module = custom_target(
    input: source,
    output: '@BASENAME@.spv',
    command: [spirv_assembler, '--target-env', 'vulkan1.2', '@INPUT@', '-o', '@OUTPUT@'],
  )
  probe_words += custom_target(
    input: module,
    output: '@BASENAME@.inc',
    command: ['sh', '-c', 'od -An -v -tx4 "$0" | sed -E "s/[0-9a-f]+/0x&,/g"', '@INPUT@'],
    capture: true,
  )
endforeach

runtime_dependencies = [compiler_dependency, vulkan_dependency, math_dependency, threads_dependency]
runtime_library = static_library(
  'runtime',
  probe_words,
  files(
    'cache.c',
    'capabilities.c',
    'command.c',
    'description.c',
    'device.c',
    'environment.c',
    'event.c',
    'facts.c',
    'format.c',
    'grid.c',
    'hazard.c',
    'heap.c',
    'image.c',
    'launch.c',
    'map.c',
    'memory.c',
    'pipeline.c',
    'probe.c',
    'program.c',
    'queue.c',
    'region.c',
    'residency.c',
    'sampler.c',
    'scheduler.c',
    'staging.c',
    'stopwatch.c',
    'stream.c',
    'suballocator.c',
    'texture.c',
    'threads.c',
    'transfer.c',
    'variant.c',
  ),
  dependencies: runtime_dependencies,
)
runtime_dependency = declare_dependency(link_with: runtime_library, dependencies: runtime_dependencies)
