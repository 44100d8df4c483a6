// Q4_0, Q8_0 and MXFP4, and their matrix-vector products, in plain C.
//
// The steps are those of blocks.h and mxfp4.h, arranged in loops that a compiler can vectorise.
#include "loops.h"
#include "open.h"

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

BL_HOT void encode_q8_0_block(bl_q8_0 *restrict block, const float *restrict x) {
    const bl_block_scale scale = bl_q8_0_scale(bl_largest_magnitude(x, BL_BLOCK));
    memcpy(block->scale, &scale.stored, sizeof block->scale);
    for (int j = 0; j < BL_BLOCK; j++)
        block->q[j] = (int8_t)bl_q8_0_quantize(x[j], scale.inverse);
}

BL_HOT void encode_q4_0_block(bl_q4_0 *block, const float *x) {
    const bl_block_scale scale = bl_q4_0_scale(extreme_of(x));
    uint32_t codes[BL_BLOCK];
    for (int j = 0; j < BL_BLOCK; j++)
        codes[j] = bl_q4_0_quantize(x[j], scale.inverse);
    memcpy(block->scale, &scale.stored, sizeof block->scale);
    store_nibbles(block->q, codes);
}

BL_HOT void encode_mxfp4_block(bl_mxfp4 *block, const float *x) {
    const bl_block_scale scale = bl_mxfp4_scale(bl_largest_magnitude(x, BL_BLOCK));
    uint32_t codes[BL_BLOCK];
    for (int j = 0; j < BL_BLOCK; j++)
        codes[j] = bl_mxfp4_quantize(x[j], scale.inverse);
    block->scale = (uint8_t)scale.stored;
    store_nibbles(block->q, codes);
}

static void encode_q4_0(const bl_task *task) {
    for (size_t i = 0; i < task->n / BL_BLOCK; i++)
        encode_q4_0_block((bl_q4_0 *)task->dst + i, (const float *)task->src + i * BL_BLOCK);
}

static void encode_q8_0(const bl_task *task) {
    for (size_t i = 0; i < task->n / BL_BLOCK; i++)
        encode_q8_0_block((bl_q8_0 *)task->dst + i, (const float *)task->src + i * BL_BLOCK);
}

static void encode_mxfp4(const bl_task *task) {
    for (size_t i = 0; i < task->n / BL_BLOCK; i++)
        encode_mxfp4_block((bl_mxfp4 *)task->dst + i, (const float *)task->src + i * BL_BLOCK);
}

const bl_loop bl_tuned_encode_blocks[FORMAT_COUNT] = {
    [BL_Q4_0] = {.whole = encode_q4_0},
    [BL_Q8_0] = {.whole = encode_q8_0},
    [BL_MXFP4] = {.whole = encode_mxfp4},
};

BL_HOT void decode(const bl_task *task, opener *open_up) {
    for (size_t i = 0; i < task->n / BL_BLOCK; i++) {
        open_block block;
        open_up(&block, task->src, i);
        float *const x = (float *)task->dst + i * BL_BLOCK;
        for (int j = 0; j < BL_BLOCK; j++)
            x[j] = bl_fixed_to_f32(block.q[j], block.step);
    }
}

static void decode_q4_0(const bl_task *task) {
    decode(task, open_q4_0);
}

static void decode_q8_0(const bl_task *task) {
    decode(task, open_q8_0);
}

static void decode_mxfp4(const bl_task *task) {
    decode(task, open_mxfp4);
}

const bl_loop bl_tuned_decode_blocks[FORMAT_COUNT] = {
    [BL_Q4_0] = {.whole = decode_q4_0},
    [BL_Q8_0] = {.whole = decode_q8_0},
    [BL_MXFP4] = {.whole = decode_mxfp4},
};

BL_HOT void multiply(const bl_task *task, opener *open_up) {
    const size_t blocks = task->cols / BL_BLOCK;
    const bl_q8_0 *const x = (const bl_q8_0 *)task->vector;
    for (size_t row = 0; row < task->n; row++) {
        float sum = 0;
        for (size_t i = 0; i < blocks; i++) {
            open_block weights;
            open_up(&weights, task->src, row * blocks + i);
            int32_t dot = 0;
            for (int j = 0; j < BL_BLOCK; j++)
                dot += weights.q[j] * x[i].q[j];
            sum += bl_fixed_to_f32(dot, weights.step * bl_block_step(x[i].scale));
        }
        ((float *)task->dst)[row] = sum;
    }
}

static void multiply_q4_0(const bl_task *task) {
    multiply(task, open_q4_0);
}

static void multiply_q8_0(const bl_task *task) {
    multiply(task, open_q8_0);
}

static void multiply_mxfp4(const bl_task *task) {
    multiply(task, open_mxfp4);
}

const bl_loop bl_tuned_matvec[FORMAT_COUNT] = {
    [BL_Q4_0] = {.whole = multiply_q4_0},
    [BL_Q8_0] = {.whole = multiply_q8_0},
    [BL_MXFP4] = {.whole = multiply_mxfp4},
};
