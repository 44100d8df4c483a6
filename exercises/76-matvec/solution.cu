// Every chapter is at work here. A shuffle (6) finds the block's extreme value, and each value is
// clamped (5) and rounded by the magic number (4). A block is loaded as widely as its address
// allows (3), and fused from those words (2). Its nibbles are read through references (1), and a
// last reduction (6) adds up the row.
//
// Blocks of 18 and 34 bytes allow only 2-byte loads, and neighbouring lanes' loads lie far apart.
// The library's kernel goes one step further: it copies whole rows to shared memory in 16-byte
// vectors, and picks the blocks out there.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void quantize_kernel(bl_q8_0 *blocks, const float *x) {
    bl_q8_0 *const block = &blocks[blockIdx.x];
    const float mine = x[(size_t)blockIdx.x * BL_BLOCK + threadIdx.x];
    // Starting from 0 drops a NaN, which bl_extreme() would keep as its earlier operand.
    const float extreme = bl_warp_reduce(bl_extreme(0.0F, mine), bl_extreme, BL_WARP_SIZE);
    const bl_block_scale scale = bl_q8_0_scale(extreme);
    block->q[threadIdx.x] = (int8_t)bl_q8_0_quantize(mine, scale.inverse);
    if (threadIdx.x == 0)
        bl_vector_store(block->scale, &scale.stored, sizeof scale.stored);
}

template <typename Block> BL_DEVICE Block load_block(const Block *src) {
    uint32_t words[BL_WORDS(sizeof(Block))];
    bl_load_words(words, src, sizeof(Block));
    Block block;
    bl_fuse(&block, words, sizeof block);
    return block;
}

__global__ void matvec_kernel(float *y, const bl_q4_0 *matrix, const bl_q8_0 *x, unsigned columns) {
    const bl_q4_0 *const row = matrix + (size_t)blockIdx.x * columns;
    float total = 0;
    for (unsigned column = threadIdx.x; column < columns; column += BL_WARP_SIZE) {
        const bl_q4_0 weights = load_block(&row[column]);
        const bl_q8_0 values = load_block(&x[column]);
        total += bl_q4_0_dot(&weights, &values);
    }
    total = bl_warp_reduce(total, bl_add_f32, BL_WARP_SIZE);
    if (threadIdx.x == 0)
        y[blockIdx.x] = total;
}

bl_status quantize(bl_q8_0 *blocks, const float *x, unsigned columns) {
    return BL_LAUNCH(quantize_kernel, columns, BL_WARP_SIZE, NULL, blocks, x);
}

bl_status matvec(float *y, const bl_q4_0 *matrix, const bl_q8_0 *x, unsigned rows,
                 unsigned columns) {
    return BL_LAUNCH(matvec_kernel, rows, BL_WARP_SIZE, NULL, y, matrix, x, columns);
}
