benchmark_configuration = configuration_data()
benchmark_configuration.set_quoted('KERNEL_FOLDER', meson.current_source_dir() / 'kernels')
configure_file(output: 'paths.h', configuration: benchmark_configuration)

benchmark_program = executable(
  'compare',
  files(
    'builds.c',
    'first_result.c',
    'job.c',
    'launches.c',
    'main.c',
    'platform.c',
    'report.c',
    'sampling.c',
    'startup.c',
    'transfers.c',
    'trial.c',
    'worker.c',
    'workloads.c',
    'workloads/grids.c',
    'workloads/group_functions.c',
    'workloads/groups.c',
    'workloads/integers.c',
    'workloads/matrices.c',
    'workloads/numerics.c',
    'workloads/pictures.c',
  ),
  dependencies: [support_dependency, dependency('dl')],
)

foreach addressing : ['bound', 'addresses']
  test(
    'benchmark-' + addressing,
    find_program('env'),
    args: ['CLINKER_DEBUG=' + addressing, on_device.full_path(), benchmark_program, '--check'],
    env: test_environment,
    depends: [clang_helper, icd_library],
    timeout: 600,
  )
endforeach
