// The AVX2 path: whole groups go to its loops, and the tail to the portable path.
#include "loops.h"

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
    const size_t groups = task->n / BL_GROUP;
    const size_t done = task->streaming ? bl_avx2_stream(loop, task) : 0;
    if (done < groups) {
        const bl_route route = plain_route(task, done);
        loop(&route, task);
    }
    if (task->n % BL_GROUP != 0) {
        const bl_task tail = bl_task_part(task, groups, task->n % BL_GROUP);
        bl_portable_run(&tail);
    }
}
