// Two threads that write parts of one word both read it, change it and write it back, and one
// change is lost. Atomics cure that, but a better cure is not to share: divide the work by output
// and not by input. Each thread then builds a whole word in a register and stores it once.
//
// The word starts at zero, so the spare bits need no care. The 32 stores of a warp are adjacent,
// and reach memory as one request.

#include "given.h"

#include <bitlane/kernel.h>

enum { BITS = PARAM_BITS, EACH = 32 / BITS };

__global__ void pack_kernel(uint32_t *words, const uint8_t *grey, size_t n) {
    const size_t w = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const size_t first = w * EACH;
    if (first >= n)
        return;
    uint32_t word = 0;
    for (int k = 0; k < EACH && first + k < n; k++)
        word |= (uint32_t)(grey[first + k] >> (8 - BITS)) << k * BITS;
    words[w] = word;
}

bl_status pack_image(uint32_t *words, const uint8_t *grey, size_t n) {
    const size_t threads = (n + EACH - 1) / EACH;
    return BL_LAUNCH(pack_kernel, (unsigned)((threads + 63) / 64), 64, NULL, words, grey, n);
}
