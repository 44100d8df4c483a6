// The documents are the rows of A, and the queries the columns of B. A column of B is loaded just
// as a row of A is, so neither needs a transpose: a lane takes the same word of each.
//
// Each eight queries have their own sums, which stay in registers from one step to the next. Both
// use the same fragment of A. That reuse is why a larger batch costs so little.

#include "given.h"

#include <bitlane/kernel.h>

BL_DEVICE uint32_t word_at(const int8_t *vectors, size_t vector, unsigned dimension) {
    uint32_t word;
    bl_vector_load(&word, &vectors[vector * DIMENSIONS + dimension], sizeof word);
    return word;
}

__global__ void score_kernel(int32_t *scores, const int8_t *documents, const int8_t *queries,
                             unsigned count) {
    const unsigned group = threadIdx.x / 4, t = threadIdx.x % 4;
    const size_t document = (size_t)blockIdx.x * 16 + group;
    int32_t sums[2][4] = {{0}};
    for (unsigned step = 0; step < DIMENSIONS; step += 32) {
        const unsigned at = step + 4 * t;
        uint32_t a[4];
        for (unsigned i = 0; i < 4; i++)
            a[i] = word_at(documents, document + i % 2 * 8, at + i / 2 * 16);
        for (unsigned half = 0; half < 2; half++) {
            const unsigned query = 8 * half + group;
            const uint32_t b[2] = {word_at(queries, query, at), word_at(queries, query, at + 16)};
            bl_mma_i8(sums[half], a, b, sums[half]);
        }
    }
    for (unsigned half = 0; half < 2; half++)
        for (unsigned i = 0; i < 4; i++) {
            const size_t query = 8 * half + 2 * t + i % 2;
            scores[query * count + document + i / 2 * 8] = sums[half][i];
        }
}

bl_status score(int32_t *scores, const int8_t *documents, const int8_t *queries, unsigned count) {
    return BL_LAUNCH(score_kernel, count / 16, BL_WARP_SIZE, NULL, scores, documents, queries,
                     count);
}
