matrix_product = executable('matrix_product', 'matrix_product.c', dependencies: dependency('OpenCL'))
matrix_product_kernel = files('matrix_product.cl')

matrix_product_bitcode = custom_target(
  input: 'matrix_product.clcpp',
  output: 'matrix_product.bc',
  command: [clang_program, '--target=spir64', '-cl-std=CLC++', '-O0', '-emit-llvm', '-c', '@INPUT@', '-o', '@OUTPUT@'],
)
matrix_product_il = custom_target(
  input: matrix_product_bitcode,
  output: 'matrix_product.spv',
  command: [llvm_spirv_program, '@INPUT@', '-o', '@OUTPUT@'],
  build_by_default: true,
)
