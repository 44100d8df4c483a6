// The fragments of matmul.cu for a format with any kind of scale, and one or more to a span. Each
// lane scales its own sums, with two fused multiply-adds.
#ifndef BITLANE_KERNELS_MATMUL_RUNS_H
#define BITLANE_KERNELS_MATMUL_RUNS_H

#include "matmul_places.h"

#include <bitlane/mma.h>

//! [fragments]
// A lane's share of one span of 16 rows.
template <typename Block> struct run_weights {
    uint32_t a[4];
    float step[RUNS<Block>][2]; // Of its two rows.
};

// A lane's share of one block of 8 vectors.
template <typename Block> struct run_vectors {
    uint32_t b[RUNS<Block>][2];    // Zero outside the run.
    int32_t start[RUNS<Block>][4]; // The magic number, less what the weights' bias will add.
    float step[2];                 // Of its results' two vectors.
};
//! [fragments]

template <typename Block>
BL_DEVICE void read_weights(run_weights<Block> *weights, const uint8_t *stage,
                            const lane_places *at, unsigned span, unsigned further) {
    BL_UNROLL
    for (unsigned half = 0; half < 2; half++) {
        const Block *const row = (const Block *)(stage + at->row[half] + further);
        uint32_t q[5];
        read_codes<Block>(q, stage, at->code[half], further);
        const eight_bytes eight = unpack_eight(row, q, 0);
        weights->a[half] = eight.low;
        weights->a[half + 2] = eight.high;
        BL_UNROLL
        for (unsigned run = 0; run < RUNS<Block>; run++)
            weights->step[run][half] = run_step(row, span, run);
    }
}

template <typename Block>
BL_DEVICE void read_vectors(run_vectors<Block> *x, const uint8_t *stage, const lane_places *at,
                            unsigned further) {
    const Block *const format = nullptr;
    const eight_bytes eight = match_eight(
        format, {read_word(stage, at->x[0], further), read_word(stage, at->x[1], further)});
    const uint32_t bias = negative_biases(format), biases[4] = {bias, bias, bias, bias};
    BL_UNROLL
    for (unsigned run = 0; run < RUNS<Block>; run++) {
        const bool in_run = threadIdx.x % 4 * RUNS<Block> / 4 == run;
        x->b[run][0] = in_run ? eight.low : 0;
        x->b[run][1] = in_run ? eight.high : 0;
        BL_UNROLL
        for (unsigned e = 0; e < 4; e++)
            x->start[run][e] = (int32_t)bl_f32_bits(BL_MAGIC_F32);
        bl_mma_i8(x->start[run], biases, x->b[run], x->start[run]);
    }
    BL_UNROLL
    for (unsigned half = 0; half < 2; half++)
        x->step[half] = bl_f16_to_f32(aligned_half(stage + at->scale[half] + further));
}

//! [multiply]
// Adds the product of two fragments to a lane's four totals.
template <typename Block>
BL_DEVICE void multiply(float *total, const run_weights<Block> *weights,
                        const run_vectors<Block> *x) {
    BL_UNROLL
    for (unsigned run = 0; run < RUNS<Block>; run++) {
        int32_t sums[4];
        bl_mma_i8(sums, weights->a, x->b[run], x->start[run]);
        BL_UNROLL
        for (unsigned e = 0; e < 4; e++) {
            // The magic number has two bits and a step eleven, so their product is exact.
            const float step = x->step[e % 2];
            const float sum = fmaf(bl_f32_from_bits((uint32_t)sums[e]), step, -BL_MAGIC_F32 * step);
            total[e] = fmaf(sum, weights->step[run][e / 2], total[e]);
        }
    }
}
//! [multiply]

#endif
