// The AVX-512 path. It has a loop only where AVX2 falls behind a peer, or behind memory.
#include "loops.h"

static const bl_loop to_fixed[FORMAT_COUNT] = {[BL_I8] = {.leading = bl_avx512_to_int8}};
static const bl_loop matvec[FORMAT_COUNT] = {[BL_Q4_0] = {.leading = bl_avx512_matvec_q4_0}};

const bl_path bl_avx512_path = {
    .name = "avx512",
    .below = &bl_avx2_path,
    .by_format =
        {
            [BL_OP_TO_FIXED] = to_fixed,
            [BL_OP_ENCODE_SCALED] = bl_avx512_encode_scaled,
            [BL_OP_DECODE_SCALED] = bl_avx512_decode_scaled,
            [BL_OP_MATVEC] = matvec,
        },
};
