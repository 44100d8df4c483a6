// Opens a block of any of the tuned formats into plain integers, in loops that can vectorise.
#ifndef BITLANE_CPU_PORTABLE_OPEN_H
#define BITLANE_CPU_PORTABLE_OPEN_H

#include "../task.h"

#include <bitlane/nvfp4.h>

enum { HALF = BL_BLOCK / 2 };

// A block as 32 integers, and what one unit of them is worth.
typedef struct open_block {
    int8_t q[BL_BLOCK];
    float step;
    float step_2; // In NVFP4 alone, that of the last 16.
} open_block;

// Opens block i of an array.
typedef void opener(open_block *restrict opened, const void *restrict blocks, size_t i);

BL_HOT void open_q8_0(open_block *restrict opened, const void *restrict blocks, size_t i) {
    const bl_q8_0 *const block = (const bl_q8_0 *)blocks + i;
    opened->step = bl_block_step(block->scale);
    memcpy(opened->q, block->q, BL_BLOCK);
}

BL_HOT void open_q4_0(open_block *restrict opened, const void *restrict blocks, size_t i) {
    const bl_q4_0 *const block = (const bl_q4_0 *)blocks + i;
    opened->step = bl_block_step(block->scale);
    for (int j = 0; j < HALF; j++) {
        opened->q[j] = (int8_t)((block->q[j] & 15) - 8);
        opened->q[j + HALF] = (int8_t)((block->q[j] >> 4) - 8);
    }
}

// bl_mxfp4_integer() without its table, which would not vectorise. The gaps double after 4 and 8.
BL_HOT int8_t e2m1_integer(uint8_t code) {
    const int8_t low = (int8_t)(code & 7);
    const int8_t magnitude = (int8_t)(low + (low > 4 ? low - 4 : 0) + (low == 7 ? 2 : 0));
    return (int8_t)(code & 8 ? -magnitude : magnitude);
}

BL_HOT void open_mxfp4(open_block *restrict opened, const void *restrict blocks, size_t i) {
    const bl_mxfp4 *const block = (const bl_mxfp4 *)blocks + i;
    opened->step = bl_mxfp4_step(block->scale);
    for (int j = 0; j < HALF; j++) {
        opened->q[j] = e2m1_integer(block->q[j] & 15);
        opened->q[j + HALF] = e2m1_integer(block->q[j] >> 4);
    }
}

// Here i counts halves of blocks, so that it too opens 32 elements.
BL_HOT void open_half_of_nvfp4(open_block *restrict opened, const void *restrict blocks, size_t i) {
    const bl_nvfp4 *const block = (const bl_nvfp4 *)blocks + i / 2;
    const size_t first_run = i % 2 * 2;
    opened->step = bl_nvfp4_step(block->scale[first_run]);
    opened->step_2 = bl_nvfp4_step(block->scale[first_run + 1]);
    const uint8_t *const bytes = (const uint8_t *)block->q + first_run * sizeof block->q[0];
    int8_t low[HALF], high[HALF];
    for (int j = 0; j < HALF; j++) {
        low[j] = e2m1_integer(bytes[j] & 15);
        high[j] = e2m1_integer(bytes[j] >> 4);
    }
    for (size_t run = 0; run < 2; run++) {
        memcpy(opened->q + HALF * run, low + 8 * run, 8);
        memcpy(opened->q + HALF * run + 8, high + 8 * run, 8);
    }
}

#endif
