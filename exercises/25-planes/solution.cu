// Load first, then lyse. The assignment has a type, which is aligned to 16, so the whole hit comes
// in one instruction. Lysing the local copy is free. Lysing hits[i] where it lies would be right
// too, but memcpy knows nothing of alignment, and fetches sixteen single bytes.
//
// The kernel never names a member, so it would serve any struct. With the loop unrolled, the words
// stay in registers, and in each store the lanes of a warp write 32 adjacent words.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void split_kernel(uint32_t *planes, const hit *hits, size_t n) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    const hit mine = hits[i];
    uint32_t words[BL_WORDS(sizeof mine)];
    bl_lyse(words, &mine, sizeof mine);
    BL_UNROLL
    for (size_t w = 0; w < BL_WORDS(sizeof mine); w++)
        planes[w * n + i] = words[w];
}

bl_status split_hits(uint32_t *planes, const hit *hits, size_t n) {
    return BL_LAUNCH(split_kernel, (unsigned)((n + 63) / 64), 64, NULL, planes, hits, n);
}
