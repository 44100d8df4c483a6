// A score is no use without its label, so the two travel together. In each round a lane meets the
// lane whose number differs in one bit, and both keep the better candidate. That halves the field,
// and after the last round every lane of the row holds the winner.
//
// The rounds do not meet the candidates in order, so "keep mine on a tie" does not find the first.
// Comparing labels does. Lanes past the end stay in with a dummy score, and only skip the store.
//
// The struct has 12 bytes of members and 4 of padding. bl_shuffle_xor() cannot know that, and would
// send four words. Member by member, it sends three.

#include "given.h"

#include <bitlane/kernel.h>

enum { CLASSES = PARAM_CLASSES };

typedef struct candidate {
    double score;
    int32_t label;
} candidate;

BL_DEVICE bool beats(candidate a, candidate b) {
    return a.score > b.score || (a.score == b.score && a.label < b.label);
}

__global__ void classify_kernel(int32_t *labels, const double *scores, size_t rows) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const size_t row = i / CLASSES;
    candidate best = {row < rows ? scores[i] : 0.0, (int32_t)(i % CLASSES)};
    for (int flip = CLASSES / 2; flip > 0; flip /= 2) {
        const candidate other = {bl_shuffle_xor(BL_ALL_LANES, best.score, flip, CLASSES),
                                 bl_shuffle_xor(BL_ALL_LANES, best.label, flip, CLASSES)};
        if (beats(other, best))
            best = other;
    }
    if (row < rows && i % CLASSES == 0)
        labels[row] = best.label;
}

bl_status classify(int32_t *labels, const double *scores, size_t rows) {
    const unsigned warps = (unsigned)((rows * CLASSES + BL_WARP_SIZE - 1) / BL_WARP_SIZE);
    return BL_LAUNCH(classify_kernel, warps, BL_WARP_SIZE, NULL, labels, scores, rows);
}
