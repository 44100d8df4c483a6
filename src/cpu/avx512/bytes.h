// Moves 64 codes of a byte each to and from registers of floats. These are the moves that
// avx2/integers.h and avx2/small_floats.h explain, at twice the width. The encoders leave the rare
// cases to those: they return false, and set nothing.
#ifndef BITLANE_CPU_AVX512_BYTES_H
#define BITLANE_CPU_AVX512_BYTES_H

#include "../avx2/small_floats.h"
#include "../task.h"

enum { STEP = 2 * BL_GROUP };

// Packs work within each quarter of a register. This undoes the order that two rounds leave.
BL_HOT __m512i order_quarters(__m512i bytes) {
    const __m512i order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    return _mm512_permutexvar_epi32(order, bytes);
}

// False if the conversion may have met a NaN or overflowed.
BL_HOT bool round_to_int8(__m512i *codes, const __m512 x[4]) {
    const __m512i a = _mm512_packs_epi32(_mm512_cvtps_epi32(x[0]), _mm512_cvtps_epi32(x[1]));
    const __m512i b = _mm512_packs_epi32(_mm512_cvtps_epi32(x[2]), _mm512_cvtps_epi32(x[3]));
    if (_mm512_cmpeq_epi16_mask(_mm512_min_epi16(a, b), _mm512_set1_epi16(INT16_MIN)))
        return false;
    *codes = order_quarters(_mm512_packs_epi16(a, b));
    return true;
}

BL_HOT __m512i round_widely_by_magic(__m512 x, bl_narrow narrow) {
    const magic_numbers magic = magic_for(narrow);
    const __m512i exponent =
        _mm512_and_si512(_mm512_castps_si512(x), _mm512_set1_epi32(BL_INFINITY_BITS));
    const __m512i power = _mm512_max_epi32(exponent, _mm512_set1_epi32(magic.least_power));
    const __m512 to_magic = _mm512_castsi512_ps(_mm512_set1_epi32(magic.from_power));
    const __m512 sum = _mm512_fmadd_ps(_mm512_castsi512_ps(power), to_magic, _mm512_abs_ps(x));
    return _mm512_madd_epi16(_mm512_castps_si512(sum), _mm512_set1_epi32(magic.line_up));
}

// Saturates. False if there is a NaN.
BL_HOT bool round_to_fp8(__m512i *codes, const __m512 x[4], bl_narrow narrow) {
    const __mmask16 is_number = _mm512_cmp_ps_mask(x[0], x[1], _CMP_ORD_Q);
    if (_mm512_mask_cmp_ps_mask(is_number, x[2], x[3], _CMP_ORD_Q) != 0xFFFF)
        return false;
    __m512i sizes[2], signs[2];
    for (size_t i = 0; i < 2; i++) {
        const __m512 a = x[2 * i], b = x[2 * i + 1];
        const __m512i sums =
            _mm512_packs_epi32(round_widely_by_magic(a, narrow), round_widely_by_magic(b, narrow));
        sizes[i] = _mm512_srli_epi16(sums, (uint8_t)(7 - narrow.mantissa_bits));
        signs[i] = _mm512_packs_epi32(_mm512_castps_si512(a), _mm512_castps_si512(b));
    }
    const __m512i limit = _mm512_set1_epi8((char)bl_narrow_max_code(narrow));
    const __m512i size = _mm512_min_epu8(_mm512_packus_epi16(sizes[0], sizes[1]), limit);
    const __m512i sign =
        _mm512_and_si512(_mm512_packs_epi16(signs[0], signs[1]), _mm512_set1_epi8(INT8_MIN));
    *codes = order_quarters(_mm512_or_si512(size, sign));
    return true;
}

BL_HOT void load_int8(__m512 x[4], const uint8_t *src) {
    for (size_t i = 0; i < 4; i++)
        x[i] = _mm512_cvtepi32_ps(_mm512_cvtepi8_epi32(load_128(src + 16 * i)));
}

BL_HOT void load_e4m3(__m512 x[4], const uint8_t *src) {
    const __m512 rebias = _mm512_set1_ps((float)(1 << (15 - bl_narrow_format(BL_E4M3).bias)));
    for (size_t i = 0; i < 2; i++) {
        const __m512i lined_up = _mm512_slli_epi16(_mm512_cvtepi8_epi16(load_256(src + 32 * i)), 7);
        const __m512i numbers = _mm512_andnot_si512(_mm512_set1_epi16(0x4000), lined_up);
        const __m512i carried = _mm512_add_epi16(numbers, _mm512_set1_epi16(1 << 7));
        const __m512i halves =
            _mm512_or_si512(numbers, _mm512_and_si512(carried, _mm512_set1_epi16(0x4000)));
        x[2 * i] = _mm512_mul_ps(_mm512_cvtph_ps(_mm512_castsi512_si256(halves)), rebias);
        x[2 * i + 1] = _mm512_mul_ps(_mm512_cvtph_ps(_mm512_extracti64x4_epi64(halves, 1)), rebias);
    }
}

#endif
