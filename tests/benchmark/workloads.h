/* The workloads. NAME has its device code in kernels/NAME.cl, and describe_NAME in workloads/. */
#pragma once

#include "tests/benchmark/job.h"

/* clang-format off */
#define BUFFER_WORKLOADS(X) \
   X(saxpy) X(triad) X(jacobi) X(diffusion) X(convolution) \
   X(matrix_naive) X(matrix_tiled) X(matrix_vector) X(transpose) X(sparse) \
   X(reduction) X(scan) X(sort) X(histogram) \
   X(sha256) X(crc32) X(monte_carlo) X(collatz) X(search) \
   X(nbody) X(black_scholes) X(fft) X(kmeans) X(lighting) X(mandelbrot) \
   X(grayscale) X(sobel)

#define IMAGE_WORKLOADS(X) X(image_write) X(image_blur) X(image_resize)
/* clang-format on */

#define DECLARE_WORKLOAD(name) void describe_##name(struct job *job);
BUFFER_WORKLOADS(DECLARE_WORKLOAD)
IMAGE_WORKLOADS(DECLARE_WORKLOAD)
DECLARE_WORKLOAD(group_function)
