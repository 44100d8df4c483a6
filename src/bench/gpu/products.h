// How a product is checked and timed. One CUDA graph runs through many distinct matrices, so that
// none is in the cache when its turn comes.
#ifndef BITLANE_BENCH_GPU_PRODUCTS_H
#define BITLANE_BENCH_GPU_PRODUCTS_H

#include "harness.h"

// The most that a matrix may have.
const size_t MOST_WEIGHTS = (size_t)1 << 30;

// A graph has many products, so a few samples of it are enough.
const int PRODUCT_SAMPLES = 5;

typedef struct product_job {
    bl_format format; // The matrix's. The vectors are in Q8_0, or in f16 if the matrix is.
    size_t rows, cols, batch;
    bool times_encoding; // Whether each product first encodes vectors of its own.
} product_job;

// What one product of a graph multiplies, in device memory.
typedef struct operands {
    const uint8_t *matrix;
    const float *vectors;
} operands;

// Queues the job's product, with its vectors encoded at `x`.
typedef std::function<bl_status(float *y, const void *matrix, const void *x, bl_stream stream)>
    product;

std::vector<bl_format> block_formats(void);
size_t matrix_bytes(const product_job &job);

// Each of these checks a product against a plain one in doubles, and then returns its time. The
// floats in `source` give the weights and the vectors.
double microseconds_for(const product_job &job, const product &multiply);
double ggml_microseconds(const product_job &job);

// Add a row to the current operation: the time to read the matrix, and a fixed time to beat, which
// only an H100 is held to.
void report_limit(const product_job &job);
void report_h100_target(double microseconds);

#endif
