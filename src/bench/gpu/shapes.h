// The shapes on which the matrix-vector product is timed, so that it cannot be tuned to a few.
#ifndef BITLANE_BENCH_GPU_SHAPES_H
#define BITLANE_BENCH_GPU_SHAPES_H

#include <bitlane/format.h>

#include <string>
#include <vector>

// The product has a target for any matrix within these limits. Random ones are drawn from there.
const size_t LEAST_ROWS = 1024, LEAST_COLS = 512, MOST_COLS = 32768;

typedef struct shape {
    size_t rows, cols;
    std::string origin;
} shape;

// Each distinct matrix of some public models.
std::vector<shape> layer_shapes(void);

// Each format gets its own, of whole blocks. The same seed gives the same on every machine.
std::vector<shape> random_shapes(bl_format format, unsigned seed);

#endif
