// The AVX2 path: whole groups go to its loops, and the tail to the portable path.
#include "loops.h"

#include <bitlane/blocks.h>

#define NEWEST_FORMAT BL_E8M0

static bl_avx2_loop *const loops[BL_OP_COUNT] = {
    [BL_OP_COPY] = bl_avx2_copy,
    [BL_OP_PACK] = bl_avx2_pack,
    [BL_OP_UNPACK] = bl_avx2_unpack,
    [BL_OP_TO_FIXED] = bl_avx2_to_fixed,
    [BL_OP_TO_FIXED_F64] = bl_avx2_to_fixed_f64,
    [BL_OP_FROM_FIXED] = bl_avx2_from_fixed,
    [BL_OP_FROM_FIXED_F64] = bl_avx2_from_fixed_f64,
    [BL_OP_SUM_F32] = bl_avx2_sum_f32,
    [BL_OP_SUM_F64] = bl_avx2_sum_f64,
    [BL_OP_SUM_I64] = bl_avx2_sum_i64,
    [BL_OP_ABSMAX_F32] = bl_avx2_absmax_f32,
    [BL_OP_ABSMAX_F64] = bl_avx2_absmax_f64,
    [BL_OP_ABSMAX_I64] = bl_avx2_absmax_i64,
    [BL_OP_ENCODE_BLOCKS] = bl_avx2_encode_blocks,
    [BL_OP_DECODE_BLOCKS] = bl_avx2_decode_blocks,
    [BL_OP_ENCODE_NARROW] = bl_avx2_encode_narrow,
    [BL_OP_ENCODE_STOCHASTIC] = bl_avx2_encode_stochastic,
    [BL_OP_DECODE_NARROW] = bl_avx2_decode_narrow,
};

static size_t span_of(bl_op op) {
    if (op == BL_OP_COPY || op == BL_OP_PACK || op == BL_OP_UNPACK)
        return BYTE_SPAN;
    return op == BL_OP_ENCODE_BLOCKS ? BLOCK_SPAN : 1;
}

// Moves a task on past its first `groups`.
static void advance(bl_task *task, size_t groups) {
    *task = bl_task_part(task, groups, task->n - groups * BL_GROUP);
}

// Does fewer groups than a span, in a copy that is padded with zeros.
static void run_short_span(bl_avx2_loop *loop, const bl_task *task, size_t groups) {
    float src[BLOCK_SPAN * BL_GROUP] = {0}; // No span is larger than these two.
    bl_q8_0 dst[BLOCK_SPAN];
    memcpy(src, task->src, groups * task->src_group);
    loop(&(bl_route){.dst = (uint8_t *)dst, .src = (const uint8_t *)src, .runs = 1, .turns = 1},
         task);
    memcpy(task->dst, dst, groups * task->dst_group);
}

void bl_avx2_run(const bl_task *task) {
    // A new format works before it has loops here. And in cache, nothing beats memcpy.
    if (task->format > NEWEST_FORMAT || (task->op == BL_OP_COPY && !task->streaming)) {
        bl_portable_run(task);
        return;
    }
    if (task->op == BL_OP_MATVEC) {
        bl_avx2_matvec(task);
        return;
    }

    bl_avx2_loop *const loop = loops[task->op];
    const size_t span = span_of(task->op);
    bl_task rest = *task;
    if (task->streaming)
        advance(&rest, span * bl_avx2_stream(loop, span, task));
    const bl_route route = plain_route(&rest, span);
    if (route.runs > 0) {
        loop(&route, task);
        advance(&rest, span * route.runs);
    }
    if (rest.n >= BL_GROUP) {
        run_short_span(loop, &rest, rest.n / BL_GROUP);
        advance(&rest, rest.n / BL_GROUP);
    }
    if (rest.n > 0)
        bl_portable_run(&rest);
}
