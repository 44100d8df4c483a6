// The AVX2 loops, and the sizes that they share.
#ifndef BITLANE_CPU_AVX2_LOOPS_H
#define BITLANE_CPU_AVX2_LOOPS_H

#include "../path.h"
#include "output.h"

// The operations that have no format.
bl_span_loop bl_avx2_copy, bl_avx2_pack, bl_avx2_unpack;
bl_span_loop bl_avx2_sum_f32, bl_avx2_sum_f64, bl_avx2_sum_i64;
bl_span_loop bl_avx2_absmax_f32, bl_avx2_absmax_f64, bl_avx2_absmax_i64;
bl_leading_loop bl_avx2_group_maxima;

// The others, with a slot for each format.
extern const bl_loop bl_avx2_to_fixed[FORMAT_COUNT], bl_avx2_to_fixed_f64[FORMAT_COUNT];
extern const bl_loop bl_avx2_from_fixed[FORMAT_COUNT], bl_avx2_from_fixed_f64[FORMAT_COUNT];
extern const bl_loop bl_avx2_encode_blocks[FORMAT_COUNT], bl_avx2_decode_blocks[FORMAT_COUNT];
extern const bl_loop bl_avx2_encode_narrow[FORMAT_COUNT], bl_avx2_decode_narrow[FORMAT_COUNT];
extern const bl_loop bl_avx2_encode_stochastic[FORMAT_COUNT];
extern const bl_loop bl_avx2_encode_scaled[FORMAT_COUNT], bl_avx2_decode_scaled[FORMAT_COUNT];
extern const bl_loop bl_avx2_matvec[FORMAT_COUNT], bl_avx2_matmul[FORMAT_COUNT];

// What those tables take from nvfp4.c.
bl_span_loop bl_avx2_encode_nvfp4, bl_avx2_decode_nvfp4;
bl_whole_loop bl_avx2_multiply_nvfp4;

// The groups in a span of bytes. One would be too little work to pay for a place's bookkeeping.
enum { BYTE_SPAN = 4 };

// The bytes of one group of floats, and of doubles.
enum { FLOAT_GROUP = BL_GROUP * sizeof(float), DOUBLE_GROUP = BL_GROUP * sizeof(double) };

BL_HOT size_t block_size(bl_format format) {
    return (size_t)format_rows[format].info.block_bytes;
}

#endif
