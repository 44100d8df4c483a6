// Find the best class, and where it was
//
// A classifier gives each picture a row of PARAM_CLASSES scores: doubles, none of them NaN. Write
// the kernel that sets labels[row] to the index, in that row, of its largest score. If several are
// equal, the first of them wins.
//
// Each thread has one score, so a row is a group of PARAM_CLASSES neighbouring lanes. Blocks are
// full warps, and the last may have lanes past the last row.
//
// Budget for each warp: one load, PARAM_SHUFFLES shuffles of a word, and no shared memory.
// bl_warp_reduce() takes more shuffles than that, so write the rounds yourself.

#include "given.h"

#include <bitlane/kernel.h>

enum { CLASSES = PARAM_CLASSES };

typedef struct candidate {
    double score;
    int32_t label;
} candidate;

__global__ void classify_kernel(int32_t *labels, const double *scores, size_t rows) {
    // TODO
}

bl_status classify(int32_t *labels, const double *scores, size_t rows) {
    const unsigned warps = (unsigned)((rows * CLASSES + BL_WARP_SIZE - 1) / BL_WARP_SIZE);
    return BL_LAUNCH(classify_kernel, warps, BL_WARP_SIZE, NULL, labels, scores, rows);
}
