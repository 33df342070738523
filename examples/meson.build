matrix_product = executable('matrix_product', 'matrix_product.c', dependencies: dependency('OpenCL'))
matrix_product_kernel = files('matrix_product.cl')
matrix_product_cpp_kernel = files('matrix_product.clcpp')
