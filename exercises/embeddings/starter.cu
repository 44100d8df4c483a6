// Score sixteen searches at once
//
// A search engine keeps each document as a vector of 96 signed bytes, and each query too. A
// document's score is the dot product of the two. There are `count` documents, a multiple of 16,
// and 16 queries. Both lie one vector after another, from an aligned address.
//
// Write the score of document d for query q to scores[q * count + d], with bl_mma_i8(). Each warp
// takes 16 documents. One product has room for only eight queries.
//
// Budget for each 32 dimensions of a warp's documents: 2 mma and 8 load instructions. Shuffles and
// shared memory are not needed, and not allowed.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void score_kernel(int32_t *scores, const int8_t *documents, const int8_t *queries,
                             unsigned count) {
    // TODO
}

bl_status score(int32_t *scores, const int8_t *documents, const int8_t *queries, unsigned count) {
    return BL_LAUNCH(score_kernel, count / 16, BL_WARP_SIZE, NULL, scores, documents, queries,
                     count);
}
