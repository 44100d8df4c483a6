// The product of f16 weights and vectors by cuBLAS, which sums in floats.
#ifndef BITLANE_BENCH_GPU_CUBLAS_H
#define BITLANE_BENCH_GPU_CUBLAS_H

#include "products.h"

// Whether the toolkit's cuBLAS can be loaded. If not, the first call says so.
bool has_cublas(void);

// As microseconds_for(), with the job's shape.
double cublas_microseconds(product_job job);

#endif
