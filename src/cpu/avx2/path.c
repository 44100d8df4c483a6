// The AVX2 path.
#include "loops.h"

// A non-temporal store of a whole line replaces it in memory, without reading it or caching it.
static void stream_lines(uint8_t *dst, const uint8_t *src, size_t lines) {
    for (size_t at = 0; at < lines * CACHE_LINE; at += CACHE_LINE) {
        _mm256_stream_si256((__m256i *)(dst + at), load_256(src + at));
        _mm256_stream_si256((__m256i *)(dst + at + 32), load_256(src + at + 32));
    }
}

// Non-temporal stores are not ordered with the stores that follow.
static void finish_streaming(void) {
    _mm_sfence();
}

const bl_path bl_avx2_path = {
    .name = "avx2",
    .below = &bl_portable_path,
    .by_format =
        {
            [BL_OP_TO_FIXED] = bl_avx2_to_fixed,
            [BL_OP_TO_FIXED_F64] = bl_avx2_to_fixed_f64,
            [BL_OP_FROM_FIXED] = bl_avx2_from_fixed,
            [BL_OP_FROM_FIXED_F64] = bl_avx2_from_fixed_f64,
            [BL_OP_ENCODE_BLOCKS] = bl_avx2_encode_blocks,
            [BL_OP_DECODE_BLOCKS] = bl_avx2_decode_blocks,
            [BL_OP_ENCODE_NARROW] = bl_avx2_encode_narrow,
            [BL_OP_ENCODE_STOCHASTIC] = bl_avx2_encode_stochastic,
            [BL_OP_DECODE_NARROW] = bl_avx2_decode_narrow,
            [BL_OP_ENCODE_SCALED] = bl_avx2_encode_scaled,
            [BL_OP_DECODE_SCALED] = bl_avx2_decode_scaled,
            [BL_OP_MATVEC] = bl_avx2_matvec,
            [BL_OP_MATMUL] = bl_avx2_matmul,
        },
    .generic =
        {
            // In cache, nothing beats memcpy.
            [BL_OP_COPY] = {.spans = bl_avx2_copy, .span = BYTE_SPAN, .only_streaming = true},
            [BL_OP_PACK] = {.spans = bl_avx2_pack, .span = BYTE_SPAN},
            [BL_OP_UNPACK] = {.spans = bl_avx2_unpack, .span = BYTE_SPAN},
            [BL_OP_SUM_F32] = {.spans = bl_avx2_sum_f32},
            [BL_OP_SUM_F64] = {.spans = bl_avx2_sum_f64},
            [BL_OP_SUM_I64] = {.spans = bl_avx2_sum_i64},
            [BL_OP_ABSMAX_F32] = {.spans = bl_avx2_absmax_f32},
            [BL_OP_ABSMAX_F64] = {.spans = bl_avx2_absmax_f64},
            [BL_OP_ABSMAX_I64] = {.spans = bl_avx2_absmax_i64},
            [BL_OP_GROUP_MAXIMA] = {.leading = bl_avx2_group_maxima},
        },
    .stream_lines = stream_lines,
    .finish_streaming = finish_streaming,
};
