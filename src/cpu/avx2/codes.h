// Moves one group between a bit stream and a register that holds its 32 codes, one to a byte.
#ifndef BITLANE_CPU_AVX2_CODES_H
#define BITLANE_CPU_AVX2_CODES_H

#include "lanes.h"

// Stores exactly `count` bytes, an even number under 16.
BL_HOT void store_few(uint8_t *dst, __m128i bytes, int count) {
    if (count & 8) {
        _mm_storeu_si64(dst, bytes);
        bytes = _mm_srli_si128(bytes, 8);
    }
    const uint64_t rest = (uint64_t)_mm_cvtsi128_si64(bytes);
    memcpy(dst + (count & 8), &rest, (size_t)(count & 7));
}

// Loads `count` bytes: 4, 8 or 16.
BL_HOT __m128i load_few(const uint8_t *src, int count) {
    if (count == 16)
        return load_128(src);
    if (count == 8)
        return _mm_loadu_si64(src);
    int32_t word;
    memcpy(&word, src, sizeof word);
    return _mm_cvtsi32_si128(word);
}

// Most significant first is least significant first, mirrored: reverse each eight codes before
// packing them, and reverse the bytes that they make.
BL_HOT __m256i reverse_eights(__m256i bytes) {
    return _mm256_shuffle_epi8(
        bytes, both_halves(_mm_setr_epi8(7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8)));
}

// The numbers 0 to 15, in each half.
BL_HOT __m256i byte_indices(void) {
    return both_halves(_mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
}

// The shuffle that closes the gap between two runs of `bits` bytes, which start at bytes 0 and 8.
BL_HOT __m256i gather_order(int bits, bool msb_first) {
    const __m256i index = byte_indices();
    const __m256i in_second = _mm256_cmpgt_epi8(index, splat_8(bits - 1));
    const __m256i from = _mm256_add_epi8(index, _mm256_and_si256(in_second, splat_8(8 - bits)));
    if (!msb_first)
        return from;
    return _mm256_sub_epi8(_mm256_blendv_epi8(splat_8(bits - 1), splat_8(bits + 15), in_second),
                           from);
}

// The shuffle that opens that gap again. The upper half's bytes start at byte `skip`.
BL_HOT __m256i spread_order(int bits, bool msb_first, int skip) {
    const __m256i index = _mm256_and_si256(byte_indices(), splat_8(7));
    const int64_t each = 0x0101010101010101;
    const __m256i start = _mm256_setr_epi64x(0, each * bits, each * skip, each * (skip + bits));
    return _mm256_add_epi8(start, msb_first ? _mm256_sub_epi8(splat_8(bits - 1), index) : index);
}

//! [join]
// Packs each eight codes into the low `8 * bits` bits of their 64, by joining neighbours three
// times. A multiply-add with the weights 1 and 2^k is a shift and an OR.
BL_HOT __m256i join_codes(__m256i codes, int bits) {
    const __m256i ones = _mm256_and_si256(codes, splat_8((1 << bits) - 1));
    const __m256i twos = _mm256_maddubs_epi16(splat_16(1 | 1 << (8 + bits)), ones);
    const __m256i fours = _mm256_madd_epi16(twos, splat_32(1 | 1 << (16 + 2 * bits)));
    const __m256i lower = _mm256_blend_epi32(fours, _mm256_setzero_si256(), 0xAA);
    return _mm256_or_si256(lower, _mm256_slli_epi64(_mm256_srli_epi64(fours, 32), 4 * bits));
}
//! [join]

//! [split]
// Undoes join_codes(). Each step moves the upper half of every run up to a boundary.
BL_HOT __m256i split_codes(__m256i eights, int bits) {
    const __m256i fours =
        _mm256_blend_epi32(eights, _mm256_slli_epi64(eights, 32 - 4 * bits), 0xAA);
    const __m256i twos = _mm256_blend_epi16(fours, _mm256_slli_epi32(fours, 16 - 2 * bits), 0xAA);
    const int mask = (1 << bits) - 1;
    return _mm256_or_si256(
        _mm256_and_si256(twos, splat_16(mask)),
        _mm256_and_si256(_mm256_slli_epi16(twos, 8 - bits), splat_16(mask << 8)));
}
//! [split]

//! [one_bit]
// One bit needs no joining: an instruction collects the top bit of every byte.
BL_HOT uint32_t join_bits(__m256i codes) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(codes, 7));
}
//! [one_bit]

// Gives each byte a copy of the byte that holds its bit, and keeps that bit alone.
BL_HOT __m256i split_bits(const uint8_t *src, bool msb_first) {
    const int64_t each = 0x0101010101010101;
    const __m256i copies = _mm256_shuffle_epi8(_mm256_broadcastd_epi32(load_few(src, 4)),
                                               _mm256_setr_epi64x(0, each, 2 * each, 3 * each));
    const uint64_t bit = msb_first ? 0x0102040810204080 : 0x8040201008040201;
    return _mm256_min_epu8(_mm256_and_si256(copies, _mm256_set1_epi64x((int64_t)bit)), splat_8(1));
}

// Writes the low `bits` bits of each code as `4 * bits` bytes.
BL_HOT void store_codes(uint8_t *dst, __m256i codes, int bits, bool msb_first) {
    if (bits == 8) {
        store_256(dst, codes);
        return;
    }
    if (msb_first)
        codes = reverse_eights(codes);
    if (bits == 1) {
        const uint32_t word = join_bits(codes);
        memcpy(dst, &word, sizeof word);
        return;
    }
    const __m256i bytes =
        _mm256_shuffle_epi8(join_codes(codes, bits), gather_order(bits, msb_first));
    // The lower half may write too much, since the upper half then writes over the excess.
    if (bits > 4)
        store_128(dst, lower_half(bytes));
    else
        _mm_storeu_si64(dst, lower_half(bytes));
    store_few(dst + 2 * (size_t)bits, upper_half(bytes), 2 * bits);
}

// Reads `4 * bits` bytes as unsigned codes.
BL_HOT __m256i load_codes(const uint8_t *src, int bits, bool msb_first) {
    if (bits == 8)
        return load_256(src);
    if (bits == 1)
        return split_bits(src, msb_first);
    // The lower half starts where the group does, and the upper half ends where it does.
    const int width = bits > 4 ? 16 : 8;
    const __m256i bytes =
        _mm256_setr_m128i(load_few(src, width), load_few(src + (4 * bits - width), width));
    const __m256i order = spread_order(bits, msb_first, width - 2 * bits);
    const __m256i codes = split_codes(_mm256_shuffle_epi8(bytes, order), bits);
    return msb_first ? reverse_eights(codes) : codes;
}

// Writes a group of integers that already fit in `bits` bits, which may also be 16.
BL_HOT void store_integers(uint8_t *dst, const __m256i q[4], int bits, bool is_signed) {
    __m256i words[2];
    for (size_t i = 0; i < 2; i++)
        words[i] = is_signed ? _mm256_packs_epi32(q[2 * i], q[2 * i + 1])
                             : _mm256_packus_epi32(q[2 * i], q[2 * i + 1]);
    if (bits == 16) {
        store_256(dst, order_words(words[0]));
        store_256(dst + 32, order_words(words[1]));
        return;
    }
    const __m256i bytes = is_signed ? _mm256_packs_epi16(words[0], words[1])
                                    : _mm256_packus_epi16(words[0], words[1]);
    store_codes(dst, order_bytes(bytes), bits, false);
}

// bl_sign_extend() on every byte. With a `sign` of 0 it changes nothing.
BL_HOT __m256i extend_sign(__m256i codes, __m256i sign) {
    return _mm256_sub_epi8(_mm256_xor_si256(codes, sign), sign);
}

#endif
