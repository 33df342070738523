support_base = declare_dependency(
  compile_args: '-DCL_TARGET_OPENCL_VERSION=300',
  dependencies: [dependency('OpenCL'), math_dependency, util_dependency],
)
support_library = static_library('support', files('failure.c', 'host.c'), dependencies: support_base)
support_dependency = declare_dependency(link_with: support_library, dependencies: support_base)
