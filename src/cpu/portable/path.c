// The portable path: a loop for every operation, at any length.
#include "loops.h"

static bl_portable_loop *const loops[BL_OP_COUNT] = {
    [BL_OP_COPY] = bl_portable_copy,
    [BL_OP_PACK] = bl_portable_pack,
    [BL_OP_UNPACK] = bl_portable_unpack,
    [BL_OP_TO_FIXED] = bl_portable_to_fixed,
    [BL_OP_TO_FIXED_F64] = bl_portable_to_fixed_f64,
    [BL_OP_FROM_FIXED] = bl_portable_from_fixed,
    [BL_OP_FROM_FIXED_F64] = bl_portable_from_fixed_f64,
    [BL_OP_SUM_F32] = bl_portable_sum_f32,
    [BL_OP_SUM_F64] = bl_portable_sum_f64,
    [BL_OP_SUM_I64] = bl_portable_sum_i64,
    [BL_OP_ABSMAX_F32] = bl_portable_absmax_f32,
    [BL_OP_ABSMAX_F64] = bl_portable_absmax_f64,
    [BL_OP_ABSMAX_I64] = bl_portable_absmax_i64,
    [BL_OP_ENCODE_BLOCKS] = bl_portable_encode_blocks,
    [BL_OP_DECODE_BLOCKS] = bl_portable_decode_blocks,
    [BL_OP_ENCODE_NARROW] = bl_portable_encode_narrow,
    [BL_OP_ENCODE_STOCHASTIC] = bl_portable_encode_stochastic,
    [BL_OP_DECODE_NARROW] = bl_portable_decode_narrow,
    [BL_OP_MATVEC] = bl_portable_matvec,
};

void bl_portable_run(const bl_task *task) {
    loops[task->op](task);
}
