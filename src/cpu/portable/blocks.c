// The block formats and their matrix-vector product in plain C. A group is one block.
//
// The steps are those of blocks.h and mxfp4.h, arranged in loops that a compiler can vectorise.
#include "loops.h"

#include <bitlane/mxfp4.h>

enum { HALF = BL_BLOCK / 2 };

// bl_block_extreme(): the size first, and then the sign of the first element that has it.
BL_HOT float extreme_of(const float *x) {
    const float size = bl_largest_magnitude(x, BL_BLOCK);
    for (int j = 0; size > 0; j++)
        if (bl_abs_f32(x[j]) == size)
            return x[j];
    return 0;
}

BL_HOT void store_nibbles(uint8_t *q, const uint32_t *codes) {
    for (int j = 0; j < HALF; j++)
        q[j] = (uint8_t)(codes[j] | codes[j + HALF] << 4);
}

static void encode_q8_0(bl_q8_0 *restrict block, const float *restrict x) {
    const bl_block_scale scale = bl_q8_0_scale(bl_largest_magnitude(x, BL_BLOCK));
    memcpy(block->scale, &scale.stored, sizeof block->scale);
    for (int j = 0; j < BL_BLOCK; j++)
        block->q[j] = (int8_t)bl_q8_0_quantize(x[j], scale.inverse);
}

static void encode_q4_0(bl_q4_0 *block, const float *x) {
    const bl_block_scale scale = bl_q4_0_scale(extreme_of(x));
    uint32_t codes[BL_BLOCK];
    for (int j = 0; j < BL_BLOCK; j++)
        codes[j] = bl_q4_0_quantize(x[j], scale.inverse);
    memcpy(block->scale, &scale.stored, sizeof block->scale);
    store_nibbles(block->q, codes);
}

static void encode_mxfp4(bl_mxfp4 *block, const float *x) {
    const bl_block_scale scale = bl_mxfp4_scale(bl_largest_magnitude(x, BL_BLOCK));
    uint32_t codes[BL_BLOCK];
    for (int j = 0; j < BL_BLOCK; j++)
        codes[j] = bl_mxfp4_quantize(x[j], scale.inverse);
    block->scale = (uint8_t)scale.stored;
    store_nibbles(block->q, codes);
}

void bl_portable_encode_blocks(const bl_task *task) {
    for (size_t i = 0; i < task->n / BL_BLOCK; i++) {
        void *const block = task->dst + i * task->dst_group;
        const float *const x = (const float *)task->src + i * BL_BLOCK;
        switch (task->format) {
        case BL_Q4_0: encode_q4_0(block, x); break;
        case BL_Q8_0: encode_q8_0(block, x); break;
        default: encode_mxfp4(block, x); break;
        }
    }
}

// A block of any format, as 32 integers and what one unit of them is worth.
typedef struct open_block {
    int8_t q[BL_BLOCK];
    float step;
} open_block;

BL_HOT void open_up(open_block *restrict opened, const void *restrict block, bl_format format) {
    if (format == BL_Q8_0) {
        const bl_q8_0 *const q8_0 = block;
        opened->step = bl_block_step(q8_0->scale);
        memcpy(opened->q, q8_0->q, BL_BLOCK);
    } else if (format == BL_Q4_0) {
        const bl_q4_0 *const q4_0 = block;
        opened->step = bl_block_step(q4_0->scale);
        for (int j = 0; j < HALF; j++) {
            opened->q[j] = (int8_t)((q4_0->q[j] & 15) - 8);
            opened->q[j + HALF] = (int8_t)((q4_0->q[j] >> 4) - 8);
        }
    } else {
        const bl_mxfp4 *const mxfp4 = block;
        int8_t values[16];
        for (uint32_t code = 0; code < 16; code++)
            values[code] = (int8_t)bl_mxfp4_integer(code);
        opened->step = bl_mxfp4_step(mxfp4->scale);
        for (int j = 0; j < HALF; j++) {
            opened->q[j] = values[mxfp4->q[j] & 15];
            opened->q[j + HALF] = values[mxfp4->q[j] >> 4];
        }
    }
}

void bl_portable_decode_blocks(const bl_task *task) {
    for (size_t i = 0; i < task->n / BL_BLOCK; i++) {
        open_block block;
        open_up(&block, task->src + i * task->src_group, task->format);
        float *const x = (float *)task->dst + i * BL_BLOCK;
        for (int j = 0; j < BL_BLOCK; j++)
            x[j] = bl_fixed_to_f32(block.q[j], block.step);
    }
}

static float dot_row(const uint8_t *row, size_t block_size, bl_format format, const bl_q8_0 *x,
                     size_t blocks) {
    float sum = 0;
    for (size_t i = 0; i < blocks; i++) {
        open_block weights;
        open_up(&weights, row + i * block_size, format);
        int32_t dot = 0;
        for (int j = 0; j < BL_BLOCK; j++)
            dot += weights.q[j] * x[i].q[j];
        sum += bl_fixed_to_f32(dot, weights.step * bl_block_step(x[i].scale));
    }
    return sum;
}

void bl_portable_matvec(const bl_task *task) {
    float *const y = (float *)task->dst;
    const size_t row_bytes = task->src_group / BL_GROUP;
    const size_t blocks = task->cols / BL_BLOCK;
    for (size_t row = 0; row < task->n; row++)
        y[row] = dot_row(task->src + row * row_bytes, row_bytes / blocks, task->format,
                         (const bl_q8_0 *)task->vector, blocks);
}
