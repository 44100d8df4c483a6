// The fragments of matmul.cu for a format with one f16 scale to a span. A second mma multiplies the
// scales, and leaves each product in the lane that has its sum.
#ifndef BITLANE_KERNELS_MATMUL_HALVES_H
#define BITLANE_KERNELS_MATMUL_HALVES_H

#include "matmul_places.h"

#include <bitlane/mma.h>

// A lane's share of one span of 16 rows, and of one block of 8 vectors. Each scale is the lower
// half of a word, and the upper is zero.
typedef struct half_weights {
    uint32_t a[4], scale[2];
} half_weights;

typedef struct half_vectors {
    uint32_t b[2], scale;
} half_vectors;

template <typename Block>
BL_DEVICE void read_weights(half_weights *weights, const uint8_t *stage, const lane_places *at,
                            unsigned span, unsigned further) {
    BL_UNROLL
    for (unsigned half = 0; half < 2; half++) {
        const Block *const row = (const Block *)(stage + at->row[half] + further);
        uint32_t q[5];
        read_codes<Block>(q, stage, at->code[half], further);
        const eight_bytes eight = signed_eight(row, q);
        weights->a[half] = eight.low;
        weights->a[half + 2] = eight.high;
        weights->scale[half] = aligned_half(row[span].scale);
    }
}

BL_DEVICE void read_vectors(half_vectors *x, const uint8_t *stage, const lane_places *at,
                            unsigned further) {
    x->b[0] = read_word(stage, at->x[0], further);
    x->b[1] = read_word(stage, at->x[1], further);
    x->scale = aligned_half(stage + at->scale[0] + further);
}

// Adds each row's scale times each vector's to `products`, four times over: all four lanes of a
// group give the same scale. A GPU has an mma of half the depth, which is enough, and quicker.
BL_DEVICE void multiply_scales(float products[4], const uint32_t rows[2], uint32_t vector) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 750
    bl_internal_m16n8k8(products, rows, vector);
#else
    const uint32_t a[4] = {rows[0], rows[1], 0, 0}, b[2] = {vector, 0};
    bl_mma_f16(products, a, b, products);
#endif
}

//! [multiply]
// Adds the product of two fragments to a lane's four totals.
BL_DEVICE void multiply(float *total, const half_weights *weights, const half_vectors *x) {
    int32_t sums[4] = {0, 0, 0, 0};
    float scales[4] = {0.0f, 0.0f, 0.0f, 0.0f};
    bl_mma_i8(sums, weights->a, x->b, sums);
    multiply_scales(scales, weights->scale, x->scale);
    BL_UNROLL
    for (unsigned e = 0; e < 4; e++)
        total[e] = fmaf((float)sums[e], scales[e], total[e]);
}
//! [multiply]

#endif
