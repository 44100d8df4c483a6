// The block formats and their matrix-vector product in plain C. A group is one block.
#include "loops.h"

#include <bitlane/mxfp4.h>

void bl_portable_encode_blocks(const bl_task *task) {
    for (size_t i = 0; i < task->n / BL_BLOCK; i++) {
        void *const block = task->dst + i * task->dst_group;
        float x[BL_BLOCK]; // The compiler can see that a copy does not overlap the block.
        memcpy(x, task->src + i * sizeof x, sizeof x);
        switch (task->format) {
        case BL_Q4_0: bl_q4_0_encode(block, x); break;
        case BL_Q8_0: bl_q8_0_encode(block, x); break;
        default: bl_mxfp4_encode(block, x); break;
        }
    }
}

void bl_portable_decode_blocks(const bl_task *task) {
    for (size_t i = 0; i < task->n / BL_BLOCK; i++) {
        const void *const block = task->src + i * task->src_group;
        float x[BL_BLOCK];
        switch (task->format) {
        case BL_Q4_0: bl_q4_0_decode(x, block); break;
        case BL_Q8_0: bl_q8_0_decode(x, block); break;
        default: bl_mxfp4_decode(x, block); break;
        }
        memcpy(task->dst + i * sizeof x, x, sizeof x);
    }
}

//! [matvec]
static float dot_row(const void *row, bl_format format, const bl_q8_0 *x, size_t blocks) {
    float sum = 0;
    for (size_t i = 0; i < blocks; i++)
        switch (format) {
        case BL_Q4_0: sum += bl_q4_0_dot((const bl_q4_0 *)row + i, &x[i]); break;
        case BL_Q8_0: sum += bl_q8_0_dot((const bl_q8_0 *)row + i, &x[i]); break;
        default: sum += bl_mxfp4_dot((const bl_mxfp4 *)row + i, &x[i]); break;
        }
    return sum;
}
//! [matvec]

void bl_portable_matvec(const bl_task *task) {
    float *const y = (float *)task->dst;
    const size_t row_bytes = task->src_group / BL_GROUP;
    for (size_t row = 0; row < task->n; row++)
        y[row] = dot_row(task->src + row * row_bytes, task->format, (const bl_q8_0 *)task->vector,
                         task->cols / BL_BLOCK);
}
