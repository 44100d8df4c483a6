// The portable path. Its generic loops do every operation, in any format and at any length.
#include "../scaled.h"
#include "loops.h"

const bl_path bl_portable_path = {
    .name = "portable",
    .by_format =
        {
            [BL_OP_ENCODE_BLOCKS] = bl_tuned_encode_blocks,
            [BL_OP_DECODE_BLOCKS] = bl_tuned_decode_blocks,
            [BL_OP_ENCODE_NARROW] = bl_tuned_encode_narrow,
            [BL_OP_DECODE_NARROW] = bl_tuned_decode_narrow,
            [BL_OP_MATVEC] = bl_tuned_matvec,
            [BL_OP_MATMUL] = bl_tuned_matmul,
        },
    .generic =
        {
            [BL_OP_COPY] = {.whole = bl_portable_copy},
            [BL_OP_PACK] = {.whole = bl_portable_pack},
            [BL_OP_UNPACK] = {.whole = bl_portable_unpack},
            [BL_OP_TO_FIXED] = {.whole = bl_portable_to_fixed},
            [BL_OP_TO_FIXED_F64] = {.whole = bl_portable_to_fixed_f64},
            [BL_OP_FROM_FIXED] = {.whole = bl_portable_from_fixed},
            [BL_OP_FROM_FIXED_F64] = {.whole = bl_portable_from_fixed_f64},
            [BL_OP_SUM_F32] = {.whole = bl_portable_sum_f32},
            [BL_OP_SUM_F64] = {.whole = bl_portable_sum_f64},
            [BL_OP_SUM_I64] = {.whole = bl_portable_sum_i64},
            [BL_OP_ABSMAX_F32] = {.whole = bl_portable_absmax_f32},
            [BL_OP_ABSMAX_F64] = {.whole = bl_portable_absmax_f64},
            [BL_OP_ABSMAX_I64] = {.whole = bl_portable_absmax_i64},
            [BL_OP_ENCODE_BLOCKS] = {.whole = bl_portable_encode_blocks},
            [BL_OP_DECODE_BLOCKS] = {.whole = bl_portable_decode_blocks},
            [BL_OP_ENCODE_NARROW] = {.whole = bl_portable_encode_narrow},
            [BL_OP_ENCODE_STOCHASTIC] = {.whole = bl_portable_encode_stochastic},
            [BL_OP_DECODE_NARROW] = {.whole = bl_portable_decode_narrow},
            [BL_OP_GROUP_MAXIMA] = {.whole = bl_portable_group_maxima},
            [BL_OP_ENCODE_SCALED] = {.whole = bl_portable_encode_scaled},
            [BL_OP_ENCODE_BY_CHUNKS] = {.whole = bl_encode_by_chunks},
            [BL_OP_DECODE_SCALED] = {.whole = bl_portable_decode_scaled},
            [BL_OP_MATVEC] = {.whole = bl_portable_matvec},
            [BL_OP_MATMUL] = {.whole = bl_multiply_in_turn},
        },
};
