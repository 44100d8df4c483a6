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
    if (count & 4) {
        _mm_storeu_si32(dst + (count & 8), bytes);
        bytes = _mm_srli_si128(bytes, 4);
    }
    if (count & 2)
        _mm_storeu_si16(dst + (count & 12), bytes);
}

// Loads `count` bytes: 4 or 8.
BL_HOT __m128i load_few(const uint8_t *src, int count) {
    if (count == 8)
        return _mm_loadu_si64(src);
    int32_t word;
    memcpy(&word, src, sizeof word);
    return _mm_cvtsi32_si128(word);
}

// The fewest codes that fill whole bytes. They are packed together, as one number.
BL_HOT int codes_in_set(int bits) {
    return bits % 2 ? 8 : bits % 4 ? 4 : 2;
}

// The shuffles below have constant arguments, so the compiler works their tables out.

// Most significant first is least significant first, mirrored: reverse the codes of each set before
// packing them, and reverse the bytes that they make.
BL_HOT __m256i reverse_sets(__m256i codes, int bits) {
    int8_t from[32];
#pragma GCC unroll 32
    for (int i = 0; i < 32; i++)
        from[i] = (int8_t)(i ^ (codes_in_set(bits) - 1));
    return _mm256_shuffle_epi8(codes, load_256(from));
}

// Closes the gaps between the packed sets in each half of a register.
BL_HOT __m256i close_gaps(__m256i sets, int bits, bool msb_first) {
    const int codes = codes_in_set(bits), size = codes * bits / 8;
    int8_t from[32];
#pragma GCC unroll 32
    for (int i = 0; i < 32; i++) {
        const int set = i % 16 / size, byte = i % 16 % size;
        from[i] = (int8_t)(set * codes + (msb_first ? size - 1 - byte : byte));
    }
    return _mm256_shuffle_epi8(sets, load_256(from));
}

// bl_pack8() on 32 codes: joins neighbours until each set is one run of bits.
// A multiply-add with the weights 1 and 2^k is a shift and an OR.
BL_HOT __m256i join_codes(__m256i x, int bits) {
    x = _mm256_and_si256(x, splat_8((1 << bits) - 1));
    x = _mm256_maddubs_epi16(splat_16(1 | 1 << (8 + bits)), x);
    if (codes_in_set(bits) > 2)
        x = _mm256_madd_epi16(x, splat_32(1 | 1 << (16 + 2 * bits)));
    if (codes_in_set(bits) > 4) { // Push the lower four up against the upper, then both down.
        const int gap = 32 - 4 * bits;
        x = _mm256_srli_epi64(_mm256_sllv_epi32(x, _mm256_set1_epi64x(gap)), gap);
    }
    return x;
}

// One bit needs no joining: an instruction collects the top bit of every byte.
BL_HOT uint32_t join_bits(__m256i codes) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_slli_epi16(codes, 7));
}

// Gives each byte a copy of the byte that holds its bit, and keeps that bit alone.
BL_HOT __m256i split_bits(const uint8_t *src, bool msb_first) {
    const int64_t each = 0x0101010101010101;
    const __m256i copies = _mm256_shuffle_epi8(_mm256_broadcastd_epi32(load_few(src, 4)),
                                               _mm256_setr_epi64x(0, each, 2 * each, 3 * each));
    const uint64_t bit = msb_first ? 0x0102040810204080 : 0x8040201008040201;
    return _mm256_min_epu8(_mm256_and_si256(copies, _mm256_set1_epi64x((int64_t)bit)), splat_8(1));
}

// Stores at least `count` bytes, up to 16, with one instruction.
BL_HOT void store_at_least(uint8_t *dst, __m128i bytes, int count) {
    if (count > 8)
        store_128(dst, bytes);
    else
        _mm_storeu_si64(dst, bytes);
}

// Writes the low `bits` bits of each code as `4 * bits` bytes. If the next group is written
// afterwards, then `may_overrun` lets this one spill into it.
BL_HOT void store_codes(uint8_t *dst, __m256i codes, int bits, bool msb_first, bool may_overrun) {
    if (bits == 8) {
        store_256(dst, codes);
        return;
    }
    if (msb_first)
        codes = reverse_sets(codes, bits);
    if (bits == 1) {
        const uint32_t word = join_bits(codes);
        memcpy(dst, &word, sizeof word);
        return;
    }
    const __m256i bytes = close_gaps(join_codes(codes, bits), bits, msb_first);
    store_at_least(dst, lower_half(bytes), 2 * bits); // The upper half writes over any excess.
    if (may_overrun)
        store_at_least(dst + 2 * (size_t)bits, upper_half(bytes), 2 * bits);
    else
        store_few(dst + 2 * (size_t)bits, upper_half(bytes), 2 * bits);
}

// Writes a group that pack_bytes() or the like has made, least significant bit first.
BL_HOT void store_packed(uint8_t *dst, __m256i packed, int bits) {
    store_codes(dst, order_bytes(packed), bits, false, false);
}

// Puts every even code, or if `odd` is 1 every odd one, at the top of a 16-bit lane. A shuffle
// gives the lane two bytes that hold the code, and a multiplication by a power of two is a shift
// that can differ from lane to lane. Up to 6 bits, a pair of codes needs only one shuffle between
// them:
//
//     3 bits, high first     aaabbbcc cdddeeef ffggghhh
//     the shuffle            aaabbbcc cdddeeef    aaabbbcc cdddeeef    cdddeeef ffggghhh    ...
//     even codes             aaa                  ccc                  eee
//     odd codes              bbb                  ddd                  fff
//
// The upper half's bytes start at its byte `skip`.
BL_HOT __m256i raise_codes(__m256i bytes, int bits, bool msb_first, int skip, int odd) {
    int8_t from[32];
    uint16_t powers[16];
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++) {
        const int start = (i % 8 * 2 + odd) * bits;
        const int byte = (bits <= 6 ? start - odd * bits : start) / 8, before = start - 8 * byte;
        from[2 * i] = (int8_t)(i / 8 * skip + byte + msb_first);
        from[2 * i + 1] = (int8_t)(i / 8 * skip + byte + !msb_first);
        powers[i] = (uint16_t)(1 << (msb_first ? before : 16 - bits - before));
    }
    return _mm256_mullo_epi16(_mm256_shuffle_epi8(bytes, load_256(from)), load_256(powers));
}

// Gives each byte a lane of 16 bits, and moves one nibble across.
BL_HOT __m256i split_nibbles(const uint8_t *src, bool msb_first) {
    const __m256i x = _mm256_cvtepu8_epi16(load_128(src));
    return _mm256_and_si256(msb_first
                                ? _mm256_or_si256(_mm256_srli_epi16(x, 4), _mm256_slli_epi16(x, 8))
                                : _mm256_or_si256(x, _mm256_slli_epi16(x, 4)),
                            splat_8(15));
}

// Reads `4 * bits` bytes as codes of 1 to 7 bits, extending their signs if the field has them.
BL_HOT __m256i load_codes(const uint8_t *src, bl_field field) {
    const int bits = field.bits;
    if (bits == 1 || bits == 4) {
        const __m256i codes =
            bits == 1 ? split_bits(src, field.msb_first) : split_nibbles(src, field.msb_first);
        const __m256i sign = splat_8(field.is_signed << (bits - 1)); // As in bl_sign_extend().
        return _mm256_sub_epi8(_mm256_xor_si256(codes, sign), sign);
    }
    // The lower half starts where the group does, and the upper half ends where it does.
    const int width = bits > 4 ? 16 : 8, skip = width - 2 * bits;
    const uint8_t *const upper = src + (4 * bits - width);
    const __m256i bytes =
        bits > 4 ? _mm256_setr_m128i(load_128(src), load_128(upper))
                 : _mm256_blend_epi32(_mm256_broadcastq_epi64(load_few(src, 8)),
                                      _mm256_broadcastq_epi64(load_few(upper, 8)), 0xF0);
    // Shifting each code down to its byte extends its sign, which an unsigned field masks off.
    const __m256i even =
        _mm256_srai_epi16(raise_codes(bytes, bits, field.msb_first, skip, 0), 16 - bits);
    const __m256i odd =
        _mm256_srai_epi16(raise_codes(bytes, bits, field.msb_first, skip, 1), 8 - bits);
    const int mask = field.is_signed ? 0xFF : (1 << bits) - 1;
    return _mm256_or_si256(_mm256_and_si256(even, splat_16(mask)),
                           _mm256_and_si256(odd, splat_16(mask << 8)));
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
    store_packed(dst, bytes, bits);
}

#endif
