// The data decides which threads share a word, so the sharing cannot be planned away. Each change
// to the word must then be one indivisible step.
//
// Two steps will do, one to clear and one to set. Other threads may come between them, but an AND
// with ones and an OR with zeros leave their bits as they are. For a moment the label reads as 0,
// which is harmless while nobody reads the map. bl_ref_set_atomic() avoids even that, with a
// compare-and-swap loop, and pays by trying again whenever a neighbour got there first.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void relabel_kernel(uint32_t *map, const uint32_t *cells, const uint8_t *labels,
                               unsigned n) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    uint32_t *const word = &map[cells[i] / 8];
    const unsigned shift = cells[i] % 8 * 4;
    const uint32_t label = labels[i];
    atomicAnd(word, ~(0xFU << shift));
    atomicOr(word, label << shift);
}

bl_status relabel(uint32_t *map, const uint32_t *cells, const uint8_t *labels, unsigned n) {
    return BL_LAUNCH(relabel_kernel, (n + 63) / 64, 64, NULL, map, cells, labels, n);
}
