// The public names of <bitlane/bitlane.h> that need no kernel.
#include "frozen.h"

#define BL_STRICT_FLOAT
#include <bitlane/bitlane.h>

BL_API int frozen_exported(void);

BL_INLINE size_t packed_size_of_nibbles(size_t n) {
    return bl_packed_size(n, bl_uint(4));
}

int main(void) {
    const uint8_t nibbles[2] = {1, 2};
    uint8_t packed = 0;
    const bl_status status = bl_pack(&packed, nibbles, 2, bl_uint(4));
    const bool works = status == BL_OK && packed == 0x21 && packed_size_of_nibbles(3) == 2;
    const bool constants_hold = BL_F16_MAX == 65504 && BL_MAGIC_F32 == 0x1.8p23f &&
                                BL_MAGIC_F64 == 0x1.8p52 && strchr(BL_VERSION, '.');
    return works && constants_hold ? 0 : 1;
}

VALUE(BL_BLOCK, 32);
VALUE(BL_WORDS(5), 2);

// array.h
FUNCTION(bl_cpu_path, const char *, (void));
FUNCTION(bl_pack, bl_status, (void *, const void *, size_t, bl_field));
FUNCTION(bl_unpack, bl_status, (void *, const void *, size_t, bl_field));
FUNCTION(bl_copy, bl_status, (void *, const void *, size_t));
FUNCTION(bl_to_fixed, bl_status, (void *, const float *, size_t, bl_format, float));
FUNCTION(bl_to_fixed_f64, bl_status, (void *, const double *, size_t, bl_format, double));
FUNCTION(bl_from_fixed, bl_status, (float *, const void *, size_t, bl_format, float));
FUNCTION(bl_from_fixed_f64, bl_status, (double *, const void *, size_t, bl_format, double));
FUNCTION(bl_to_normalized, bl_status, (void *, const float *, size_t, bl_format));
FUNCTION(bl_from_normalized, bl_status, (float *, const void *, size_t, bl_format));
FUNCTION(bl_quantize_linear, bl_status, (void *, const float *, size_t, bl_format, float, int));
FUNCTION(bl_dequantize_linear, bl_status, (float *, const void *, size_t, bl_format, float, int));
FUNCTION(bl_sum_f32, bl_status, (float *, const float *, size_t));
FUNCTION(bl_sum_f64, bl_status, (double *, const double *, size_t));
FUNCTION(bl_sum_i64, bl_status, (int64_t *, const int64_t *, size_t));
FUNCTION(bl_absmax_f32, bl_status, (float *, const float *, size_t));
FUNCTION(bl_absmax_f64, bl_status, (double *, const double *, size_t));
FUNCTION(bl_absmax_i64, bl_status, (uint64_t *, const int64_t *, size_t));
FUNCTION(bl_encode, bl_status, (void *, const float *, size_t, bl_format));
FUNCTION(bl_encode_nonsaturating, bl_status, (void *, const float *, size_t, bl_format));
FUNCTION(bl_encode_stochastic, bl_status,
         (void *, const float *, const uint32_t *, size_t, bl_format));
FUNCTION(bl_decode, bl_status, (float *, const void *, size_t, bl_format));
FUNCTION(bl_matvec, bl_status, (float *, const void *, bl_format, const void *, size_t, size_t));

// blocks.h
SIZE(bl_q8_0, 34);
MEMBER(bl_q8_0, scale, 0);
MEMBER(bl_q8_0, q, 2);
SIZE(bl_q4_0, 18);
MEMBER(bl_q4_0, scale, 0);
MEMBER(bl_q4_0, q, 2);
SIZE(bl_block_scale, 8);
MEMBER(bl_block_scale, stored, 0);
MEMBER(bl_block_scale, inverse, 4);
FUNCTION(bl_block_scale_for, bl_block_scale, (float));
FUNCTION(bl_block_step, float, (const uint8_t *));
FUNCTION(bl_extreme, float, (float, float));
FUNCTION(bl_block_extreme, float, (const float *));
FUNCTION(bl_q8_0_scale, bl_block_scale, (float));
FUNCTION(bl_q8_0_quantize, int32_t, (float, float));
FUNCTION(bl_q8_0_encode, void, (bl_q8_0 *, const float *));
FUNCTION(bl_q8_0_decode, void, (float *, const bl_q8_0 *));
FUNCTION(bl_q4_0_scale, bl_block_scale, (float));
FUNCTION(bl_q4_0_quantize, uint32_t, (float, float));
FUNCTION(bl_block_nibble, int, (const uint8_t *, int));
FUNCTION(bl_q4_0_encode, void, (bl_q4_0 *, const float *));
FUNCTION(bl_q4_0_decode, void, (float *, const bl_q4_0 *));
FUNCTION(bl_q8_0_dot, float, (const bl_q8_0 *, const bl_q8_0 *));
FUNCTION(bl_q4_0_dot, float, (const bl_q4_0 *, const bl_q8_0 *));

// fixed.h
SIZE(bl_range, 8);
MEMBER(bl_range, min, 0);
MEMBER(bl_range, max, 4);
FUNCTION(bl_int_range, bl_range, (int));
FUNCTION(bl_uint_range, bl_range, (int));
FUNCTION(bl_symmetric, bl_range, (bl_range));
FUNCTION(bl_clamp_f32, float, (float, float, float));
FUNCTION(bl_clamp_f64, double, (double, double, double));
FUNCTION(bl_saturate_f32, int32_t, (float, bl_range));
FUNCTION(bl_saturate_f64, int32_t, (double, bl_range));
FUNCTION(bl_fixed_from_f32, int32_t, (float, float, bl_range));
FUNCTION(bl_fixed_from_f64, int32_t, (double, double, bl_range));
FUNCTION(bl_fixed_to_f32, float, (int32_t, float));
FUNCTION(bl_fixed_to_f64, double, (int32_t, double));
FUNCTION(bl_normalized_from_f32, int32_t, (float, bl_range));
FUNCTION(bl_normalized_to_f32, float, (int32_t, bl_range));
FUNCTION(bl_normalized_scale_f32, float, (int32_t, bl_range, float));
FUNCTION(bl_normalized_from_f64, int32_t, (double, bl_range));
FUNCTION(bl_normalized_to_f64, double, (int32_t, bl_range));
FUNCTION(bl_normalized_scale_f64, double, (int32_t, bl_range, double));
FUNCTION(bl_linear_from_f32, int32_t, (float, float, int32_t, bl_range));
FUNCTION(bl_linear_to_f32, float, (int32_t, float, int32_t));

// format.h
VALUE(BL_I4, 0);
VALUE(BL_U4, 1);
VALUE(BL_I8, 2);
VALUE(BL_U8, 3);
VALUE(BL_I16, 4);
VALUE(BL_U16, 5);
VALUE(BL_Q4_0, 6);
VALUE(BL_Q8_0, 7);
VALUE(BL_MXFP4, 8);
VALUE(BL_F16, 9);
VALUE(BL_BF16, 10);
VALUE(BL_E4M3, 11);
VALUE(BL_E5M2, 12);
VALUE(BL_E2M3, 13);
VALUE(BL_E3M2, 14);
VALUE(BL_E2M1, 15);
VALUE(BL_E8M0, 16);
VALUE(BL_KIND_NONE, 0);
VALUE(BL_KIND_INTEGER, 1);
VALUE(BL_KIND_BLOCK, 2);
VALUE(BL_KIND_FLOAT, 3);
SIZE(bl_format, 4);
SIZE(bl_kind, 4);
SIZE(bl_format_info, 32);
MEMBER(bl_format_info, name, 0);
MEMBER(bl_format_info, kind, 8);
MEMBER(bl_format_info, bits, 12);
MEMBER(bl_format_info, is_signed, 16);
MEMBER(bl_format_info, block_elements, 20);
MEMBER(bl_format_info, block_bytes, 24);
FUNCTION(bl_describe, const bl_format_info *, (bl_format));
FUNCTION(bl_encoded_size, size_t, (size_t, bl_format));

// half.h
FUNCTION(bl_shift_to_even, uint32_t, (uint32_t, int));
FUNCTION(bl_f16_from_f32, uint16_t, (float));
FUNCTION(bl_f16_to_f32, float, (uint16_t));
FUNCTION(bl_bf16_from_f32, uint16_t, (float));
FUNCTION(bl_bf16_to_f32, float, (uint16_t));
FUNCTION(bl_f16_saturate_f32, uint16_t, (float));
FUNCTION(bl_bf16_saturate_f32, uint16_t, (float));

// lyse.h
FUNCTION(bl_word_size, size_t, (size_t, size_t));
FUNCTION(bl_word_count, size_t, (size_t, size_t));
FUNCTION(bl_lyse, void, (uint32_t *, const void *, size_t));
FUNCTION(bl_fuse, void, (void *, const uint32_t *, size_t));
FUNCTION(bl_lyse_as, void, (void *, size_t, const void *, size_t));
FUNCTION(bl_fuse_as, void, (void *, const void *, size_t));
FUNCTION(bl_f32_bits, uint32_t, (float));
FUNCTION(bl_f32_from_bits, float, (uint32_t));
FUNCTION(bl_f64_bits, uint64_t, (double));
FUNCTION(bl_f64_from_bits, double, (uint64_t));

// mxfp4.h
SIZE(bl_mxfp4, 17);
MEMBER(bl_mxfp4, scale, 0);
MEMBER(bl_mxfp4, q, 1);
FUNCTION(bl_mxfp4_scale, bl_block_scale, (float));
FUNCTION(bl_mxfp4_quantize, uint32_t, (float, float));
FUNCTION(bl_mxfp4_encode, void, (bl_mxfp4 *, const float *));
FUNCTION(bl_mxfp4_integer, int32_t, (uint32_t));
FUNCTION(bl_mxfp4_step, float, (uint8_t));
FUNCTION(bl_mxfp4_decode, void, (float *, const bl_mxfp4 *));
FUNCTION(bl_mxfp4_dot, float, (const bl_mxfp4 *, const bl_q8_0 *));

// narrow.h
VALUE(BL_SPECIALS_NONE, 0);
VALUE(BL_SPECIALS_NAN, 1);
VALUE(BL_SPECIALS_IEEE, 2);
SIZE(bl_specials, 4);
SIZE(bl_narrow, 20);
MEMBER(bl_narrow, exponent_bits, 0);
MEMBER(bl_narrow, mantissa_bits, 4);
MEMBER(bl_narrow, bias, 8);
MEMBER(bl_narrow, specials, 12);
MEMBER(bl_narrow, is_scale, 16);
FUNCTION(bl_narrow_format, bl_narrow, (bl_format));
FUNCTION(bl_narrow_nan_code, uint32_t, (bl_narrow));
FUNCTION(bl_narrow_max_code, uint32_t, (bl_narrow));
FUNCTION(bl_narrow_decode, float, (uint32_t, bl_narrow));
FUNCTION(bl_narrow_encode, uint32_t, (float, bl_narrow));
FUNCTION(bl_narrow_encode_nonsaturating, uint32_t, (float, bl_narrow));
FUNCTION(bl_narrow_encode_stochastic, uint32_t, (float, bl_narrow, uint32_t));
FUNCTION(bl_narrow_encode_magic, uint32_t, (float, bl_narrow));

// round.h
FUNCTION(bl_opaque_f32, float, (float));
FUNCTION(bl_opaque_f64, double, (double));
FUNCTION(bl_add_f32, float, (float, float));
FUNCTION(bl_mul_f32, float, (float, float));
FUNCTION(bl_div_f32, float, (float, float));
FUNCTION(bl_add_f64, double, (double, double));
FUNCTION(bl_mul_f64, double, (double, double));
FUNCTION(bl_round_f32, int32_t, (float));
FUNCTION(bl_round_f64, int32_t, (double));
FUNCTION(bl_int_to_f32, float, (int32_t));
FUNCTION(bl_int_to_f64, double, (int32_t));
FUNCTION(bl_round_hardware_f32, int32_t, (float));
FUNCTION(bl_round_away_f32, int32_t, (float));
FUNCTION(bl_abs_f32, float, (float));
FUNCTION(bl_abs_f64, double, (double));
FUNCTION(bl_round_stochastic_f32, int32_t, (float, uint32_t));

// status.h
VALUE(BL_OK, 0);
VALUE(BL_ERROR_NULL, 1);
VALUE(BL_ERROR_WIDTH, 2);
VALUE(BL_ERROR_FORMAT, 3);
VALUE(BL_ERROR_BLOCKS, 4);
VALUE(BL_ERROR_OVERFLOW, 5);
VALUE(BL_ERROR_OVERLAP, 6);
VALUE(BL_ERROR_SCALE, 7);
VALUE(BL_ERROR_ZERO_POINT, 8);
VALUE(BL_ERROR_ALIGNMENT, 9);
VALUE(BL_ERROR_NO_DEVICE, 10);
VALUE(BL_ERROR_LAUNCH, 11);
SIZE(bl_status, 4);
FUNCTION(bl_status_text, const char *, (bl_status));

// subbyte.h
SIZE(bl_field, 8);
MEMBER(bl_field, bits, 0);
MEMBER(bl_field, is_signed, 4);
MEMBER(bl_field, msb_first, 5);
SIZE(bl_ref, 24);
MEMBER(bl_ref, byte, 0);
MEMBER(bl_ref, bit, 8);
MEMBER(bl_ref, field, 12);
SIZE(bl_const_ref, 24);
MEMBER(bl_const_ref, byte, 0);
MEMBER(bl_const_ref, bit, 8);
MEMBER(bl_const_ref, field, 12);
FUNCTION(bl_int, bl_field, (int));
FUNCTION(bl_uint, bl_field, (int));
FUNCTION(bl_msb_first, bl_field, (bl_field));
FUNCTION(bl_packed_size, size_t, (size_t, bl_field));
FUNCTION(bl_atomic_size, size_t, (size_t, bl_field));
FUNCTION(bl_low_mask, uint32_t, (int));
FUNCTION(bl_sign_extend, int32_t, (uint32_t, int));
FUNCTION(bl_field_value, int, (uint32_t, bl_field));
FUNCTION(bl_ref_const, bl_const_ref, (bl_ref));
FUNCTION(bl_const_ref_add, bl_const_ref, (bl_const_ref, int64_t));
FUNCTION(bl_ref_add, bl_ref, (bl_ref, int64_t));
FUNCTION(bl_const_ref_at, bl_const_ref, (const void *, int64_t, bl_field));
FUNCTION(bl_ref_at, bl_ref, (void *, int64_t, bl_field));
FUNCTION(bl_const_ref_distance, int64_t, (bl_const_ref, bl_const_ref));
FUNCTION(bl_ref_distance, int64_t, (bl_ref, bl_ref));
FUNCTION(bl_const_ref_unit, const void *, (bl_const_ref, size_t));
FUNCTION(bl_ref_unit, void *, (bl_ref, size_t));
FUNCTION(bl_const_ref_bit_offset, int, (bl_const_ref, size_t));
FUNCTION(bl_ref_bit_offset, int, (bl_ref, size_t));
FUNCTION(bl_const_ref_straddles, bool, (bl_const_ref));
FUNCTION(bl_const_ref_get, int, (bl_const_ref));
FUNCTION(bl_ref_get, int, (bl_ref));
FUNCTION(bl_ref_place, uint32_t, (bl_ref, uint32_t));
FUNCTION(bl_ref_set, void, (bl_ref, int));
FUNCTION(bl_atomic_replace, void, (void *, uint32_t, uint32_t));
FUNCTION(bl_ref_set_atomic, void, (bl_ref, int));
FUNCTION(bl_reverse_bytes, uint64_t, (uint64_t));
FUNCTION(bl_pack8, uint64_t, (uint64_t, bl_field));
FUNCTION(bl_unpack8, uint64_t, (uint64_t, bl_field));

// vector.h
SIZE(bl_vec16, 2);
MEMBER(bl_vec16, half, 0);
SIZE(bl_vec32, 4);
MEMBER(bl_vec32, word, 0);
SIZE(bl_vec64, 8);
MEMBER(bl_vec64, word, 0);
SIZE(bl_vec128, 16);
MEMBER(bl_vec128, word, 0);
SIZE(bl_vec256, 32);
MEMBER(bl_vec256, word, 0);
SIZE(bl_split, 24);
MEMBER(bl_split, head, 0);
MEMBER(bl_split, body, 8);
MEMBER(bl_split, tail, 16);
FUNCTION(bl_is_aligned, bool, (const void *, size_t));
FUNCTION(bl_vector_cast, void *, (void *, size_t));
FUNCTION(bl_const_vector_cast, const void *, (const void *, size_t));
FUNCTION(bl_widest_access, size_t, (const void *, size_t));
FUNCTION(bl_vector_load, void, (void *, const void *, size_t));
FUNCTION(bl_vector_store, void, (void *, const void *, size_t));
FUNCTION(bl_vector_load_readonly, void, (void *, const void *, size_t));
FUNCTION(bl_load_words_by, void, (uint32_t *, const void *, size_t, size_t));
FUNCTION(bl_store_words_by, void, (void *, const uint32_t *, size_t, size_t));
FUNCTION(bl_load_words, void, (uint32_t *, const void *, size_t));
FUNCTION(bl_store_words, void, (void *, const uint32_t *, size_t));
FUNCTION(bl_split_for, bl_split, (const void *, size_t, size_t));
FUNCTION(bl_funnel, uint32_t, (uint32_t, uint32_t, unsigned));

// format.h
VALUE(BL_NVFP4, 17);

// nvfp4.h
SIZE(bl_nvfp4, 36);
MEMBER(bl_nvfp4, scale, 0);
MEMBER(bl_nvfp4, q, 4);
FUNCTION(bl_nvfp4_scale, uint8_t, (float));
FUNCTION(bl_nvfp4_step, float, (uint8_t));
FUNCTION(bl_nvfp4_quantize, uint32_t, (float, float));
FUNCTION(bl_nvfp4_encode, void, (bl_nvfp4 *, const float *));
FUNCTION(bl_nvfp4_decode, void, (float *, const bl_nvfp4 *));
FUNCTION(bl_nvfp4_dot, float, (const bl_nvfp4 *, const bl_q8_0 *));

// array.h
FUNCTION(bl_encode_scaled, bl_status,
         (void *, float *, const void *, bl_real, size_t, size_t, bl_format));
FUNCTION(bl_decode_scaled, bl_status,
         (void *, bl_real, const void *, const float *, size_t, size_t, bl_format));
FUNCTION(bl_matmul, bl_status,
         (float *, const void *, bl_format, const void *, size_t, size_t, size_t));

// format.h
VALUE(BL_REAL_F32, 0);
VALUE(BL_REAL_F16, 1);
VALUE(BL_REAL_BF16, 2);
SIZE(bl_real, 4);

// packed.h
FUNCTION(bl_permute_bytes, uint32_t, (uint32_t, uint32_t, uint32_t));
FUNCTION(bl_lookup_nibbles, uint32_t, (const uint32_t *, uint32_t));
FUNCTION(bl_logic3, uint32_t, (uint32_t, uint32_t, uint32_t, uint32_t));
FUNCTION(bl_select_bits, uint32_t, (uint32_t, uint32_t, uint32_t));
FUNCTION(bl_dot4_i8, int32_t, (uint32_t, uint32_t, int32_t));
FUNCTION(bl_dot4_u8_i8, int32_t, (uint32_t, uint32_t, int32_t));
FUNCTION(bl_f16x2_from_f32, uint32_t, (float, float));
FUNCTION(bl_bf16x2_from_f32, uint32_t, (float, float));
FUNCTION(bl_interleave_nibbles, uint32_t, (uint32_t));
FUNCTION(bl_deinterleave_nibbles, uint32_t, (uint32_t));
FUNCTION(bl_u4_to_f16x2, void, (uint32_t *, uint32_t, int));
FUNCTION(bl_u4_to_bf16x2, void, (uint32_t *, uint32_t, int));
FUNCTION(bl_u8_to_f16x2, void, (uint32_t *, uint32_t, int));
FUNCTION(bl_u8_to_bf16x2, void, (uint32_t *, uint32_t, int));
FUNCTION(bl_narrow_encode_pair, uint32_t, (float, float, bl_narrow));
FUNCTION(bl_narrow_pair_to_f16x2, uint32_t, (uint32_t, bl_narrow));
FUNCTION(bl_narrow_decode_pair, void, (float *, uint32_t, bl_narrow));
FUNCTION(bl_swizzle, uint32_t, (uint32_t, int, int, int));
