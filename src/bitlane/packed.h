/**
 * @file
 * @brief Chapter 9: several small values in one 32-bit register.
 */
#ifndef BITLANE_PACKED_H
#define BITLANE_PACKED_H

#include <bitlane/half.h>
#include <bitlane/narrow.h>
#include <bitlane/shuffle.h>

/**
 * @defgroup packed 9. Packed registers
 * @brief Permute, look up, convert and multiply the bytes and nibbles of a word, all at once.
 *
 * Bytes and nibbles count from a word's low end. An `f16x2` or a `bf16x2` is two 16-bit floats in a
 * word, the first in the low half, as in CUDA's `__half2` and `__nv_bfloat162`.
 *
 * The costs are instructions on sm_90, given constants for every table, format and zero point, and
 * not counting the moves of those constants into registers. Older GPUs and the host reach the same
 * bits by plain C.
 *
 * The conversions of integers come from FasterTransformer and Marlin, the look-up from ggml, and
 * the swizzle from CuTe.
 * @{
 */

//! [permute]
/**
 * Picks four bytes out of eight, in one instruction: PTX's `prmt`.
 *
 * @param low      Bytes 0 to 3.
 * @param high     Bytes 4 to 7.
 * @param selector Nibble i names the byte that becomes byte i. Adding 8 to a nibble asks for that
 *                 byte's sign instead, as 0x00 or 0xFF. The high 16 bits are ignored.
 */
BL_INLINE uint32_t bl_permute_bytes(uint32_t low, uint32_t high, uint32_t selector) {
    uint32_t picked = 0;
#ifdef __CUDA_ARCH__
    // __byte_perm() would spend an instruction on clearing each nibble's top bit.
    asm("prmt.b32 %0, %1, %2, %3;" : "=r"(picked) : "r"(low), "r"(high), "r"(selector));
#else
    const uint64_t bytes = (uint64_t)high << 32 | low;
    for (int i = 0; i < 4; i++) {
        const uint32_t nibble = selector >> 4 * i & 15;
        const uint32_t byte = (uint32_t)(bytes >> 8 * (nibble & 7)) & 0xFF;
        picked |= (nibble & 8 ? (byte >> 7) * 0xFF : byte) << 8 * i;
    }
#endif
    return picked;
}
//! [permute]

//! [lookup]
/**
 * Looks up four nibbles at once in a @p table of 16 bytes, held as four words. Byte i of the result
 * is the entry for nibble i of @p indices, whose high 16 bits are ignored. Six instructions.
 */
BL_INLINE uint32_t bl_lookup_nibbles(const uint32_t *table, uint32_t indices) {
    // A permute is a table of eight. Try both halves, and let each index's top bit choose.
    const uint32_t lower = bl_permute_bytes(table[0], table[1], indices & 0x7777);
    const uint32_t upper = bl_permute_bytes(table[2], table[3], indices & 0x7777);
    return bl_permute_bytes(lower, upper, 0x3210 | (indices >> 1 & 0x4444));
}
//! [lookup]

//! [logic3]
/** The truth table of bl_logic3()'s first input. */
#define BL_LOGIC_A 0xF0u
/** The truth table of its second. */
#define BL_LOGIC_B 0xCCu
/** The truth table of its third. */
#define BL_LOGIC_C 0xAAu

/**
 * Any bitwise function of three words. For a constant table, #BL_LOGIC3 is one instruction.
 *
 * Where the inputs have the bits a, b and c, the result has bit `4a + 2b + c` of @p table. To get a
 * function's table, apply it to the inputs' own: `(BL_LOGIC_A & BL_LOGIC_B) | BL_LOGIC_C`.
 */
BL_INLINE uint32_t bl_logic3(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
    uint32_t bits = 0;
    for (int row = 0; row < 8; row++)
        if (table >> row & 1)
            bits |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return bits;
}
//! [logic3]

/** @def BL_LOGIC3
 *  bl_logic3() for a constant @p table, in one instruction: PTX's `lop3`. */
#ifdef __cplusplus
#define BL_LOGIC3(a, b, c, table) bl_internal_lop3<(table) % 256u>(a, b, c)

/** @cond INTERNAL */

//! [lop3]
// The table is part of the instruction, so it cannot be a function's argument.
template <uint32_t TABLE> BL_INLINE uint32_t bl_internal_lop3(uint32_t a, uint32_t b, uint32_t c) {
#ifdef __CUDA_ARCH__
    uint32_t bits;
    asm("lop3.b32 %0, %1, %2, %3, %4;" : "=r"(bits) : "r"(a), "r"(b), "r"(c), "n"(TABLE));
    return bits;
#else
    return bl_logic3(a, b, c, TABLE);
#endif
}
//! [lop3]

/** @endcond */
#else
#define BL_LOGIC3(a, b, c, table) bl_logic3(a, b, c, table)
#endif

//! [select]
/** The bits of @p ones where @p mask is 1, and of @p zeros where it is 0. One instruction. */
BL_INLINE uint32_t bl_select_bits(uint32_t mask, uint32_t ones, uint32_t zeros) {
    // Given the plain expression and two constants, nvcc would make two instructions.
    return BL_LOGIC3(mask, ones, zeros, (BL_LOGIC_A & BL_LOGIC_B) | (~BL_LOGIC_A & BL_LOGIC_C));
}
//! [select]

//! [dot4]
/**
 * @p sum plus the four products of the signed bytes of @p a and @p b, in one instruction: PTX's
 * `dp4a`. Overflow wraps around.
 */
BL_INLINE int32_t bl_dot4_i8(uint32_t a, uint32_t b, int32_t sum) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
    return __dp4a((int)a, (int)b, sum);
#else
    uint32_t total = (uint32_t)sum;
    for (int i = 0; i < 4; i++)
        total += (uint32_t)(bl_sign_extend(a >> 8 * i, 8) * bl_sign_extend(b >> 8 * i, 8));
    return (int32_t)total;
#endif
}
//! [dot4]

/** As bl_dot4_i8(), but the bytes of @p a are unsigned. CUDA has no intrinsic for this form. */
BL_INLINE int32_t bl_dot4_u8_i8(uint32_t a, uint32_t b, int32_t sum) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
    asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
    return sum;
#else
    // A signed byte cannot hold a top bit's 128, so that goes in as 64, twice.
    const uint32_t tops = a >> 1 & 0x40404040;
    return bl_dot4_i8(a & 0x7F7F7F7F, b, bl_dot4_i8(tops, b, bl_dot4_i8(tops, b, sum)));
#endif
}

//! [halves]
/** Two floats as an f16x2, each as bl_f16_from_f32() gives it. One instruction. */
BL_INLINE uint32_t bl_f16x2_from_f32(float low, float high) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    uint32_t pair;
    asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
    return pair;
#else
    return (uint32_t)bl_f16_from_f32(high) << 16 | bl_f16_from_f32(low);
#endif
}

/** Two floats as a bf16x2, each as bl_bf16_from_f32() gives it. One instruction. */
BL_INLINE uint32_t bl_bf16x2_from_f32(float low, float high) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    uint32_t pair;
    asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(high), "f"(low));
    return pair;
#else
    return (uint32_t)bl_bf16_from_f32(high) << 16 | bl_bf16_from_f32(low);
#endif
}
//! [halves]

/** @cond INTERNAL */

//! [fma]
// The word that has `half` in both of its halves.
BL_INLINE uint32_t bl_internal_twice(uint32_t half) {
    return half * 0x00010001;
}

// a * b + c in both halves of an f16x2, where that is exact. b and c are the bits of one f16 each.
BL_INLINE uint32_t bl_internal_fma_f16x2(uint32_t a, uint32_t b, uint32_t c) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 530
    asm("fma.rn.f16x2 %0, %0, %1, %2;"
        : "+r"(a)
        : "r"(bl_internal_twice(b)), "r"(bl_internal_twice(c)));
    return a;
#else
    const float times = bl_f16_to_f32((uint16_t)b), plus = bl_f16_to_f32((uint16_t)c);
    const float low = bl_mul_f32(bl_f16_to_f32((uint16_t)a), times);
    const float high = bl_mul_f32(bl_f16_to_f32((uint16_t)(a >> 16)), times);
    return bl_f16x2_from_f32(bl_add_f32(low, plus), bl_add_f32(high, plus));
#endif
}
//! [fma]

// As that, with b = 1, which would otherwise take up a register.
BL_INLINE uint32_t bl_internal_add_f16x2(uint32_t a, uint32_t c) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 530
    asm("add.rn.f16x2 %0, %0, %1;" : "+r"(a) : "r"(bl_internal_twice(c)));
    return a;
#else
    return bl_internal_fma_f16x2(a, 0x3C00, c);
#endif
}

// a + c in both halves of a bf16x2, where that is exact. c is the bits of one bf16.
BL_INLINE uint32_t bl_internal_add_bf16x2(uint32_t a, uint32_t c) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    asm("add.rn.bf16x2 %0, %0, %1;" : "+r"(a) : "r"(bl_internal_twice(c)));
    return a;
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    // Before sm_90 there is no addition, so multiply by 1 as well.
    asm("fma.rn.bf16x2 %0, %0, %1, %2;" : "+r"(a) : "r"(0x3F803F80), "r"(bl_internal_twice(c)));
    return a;
#else
    const float plus = bl_bf16_to_f32((uint16_t)c);
    return bl_bf16x2_from_f32(bl_add_f32(bl_bf16_to_f32((uint16_t)a), plus),
                              bl_add_f32(bl_bf16_to_f32((uint16_t)(a >> 16)), plus));
#endif
}

//! [swap]
// Swaps nibbles 1 and 2, and nibbles 5 and 6.
BL_INLINE uint32_t bl_internal_swap_inner_nibbles(uint32_t word) {
    const uint32_t difference = (word ^ word >> 4) & 0x00F000F0;
    return word ^ difference ^ difference << 4;
}
//! [swap]

/** @endcond */

//! [interleave]
/**
 * Reorders eight nibbles to 0, 2, 4, 6, 1, 3, 5, 7, so that bl_u4_to_f16x2() and bl_u4_to_bf16x2()
 * give them back in their first order. Do it once, when the weights are stored. Six instructions.
 */
BL_INLINE uint32_t bl_interleave_nibbles(uint32_t word) {
    // The swap leaves the bytes (0, 2), (1, 3), (4, 6) and (5, 7).
    return bl_permute_bytes(bl_internal_swap_inner_nibbles(word), 0, 0x3120);
}

/** Undoes bl_interleave_nibbles(). */
BL_INLINE uint32_t bl_deinterleave_nibbles(uint32_t word) {
    return bl_internal_swap_inner_nibbles(bl_permute_bytes(word, 0, 0x3120));
}
//! [interleave]

//! [magic]
/** The bits of 1024 as an f16. From there to 2048, the f16s are exactly the integers. */
#define BL_MAGIC_F16_BITS 0x6400u

/** The bits of 128 as a bf16: the same, up to 256. */
#define BL_MAGIC_BF16_BITS 0x4300u
//! [magic]

//! [u4_to_f16]
/**
 * Turns eight nibbles into four f16x2, exactly, in nine instructions.
 *
 * @param pairs      `pairs[k]` gets nibbles k and k + 4: see bl_interleave_nibbles().
 * @param word       The nibbles, unsigned. For signed ones, pass `word ^ 0x88888888` and 8.
 * @param zero_point What to subtract from each, from 0 to 16.
 */
BL_INLINE void bl_u4_to_f16x2(uint32_t *pairs, uint32_t word, int zero_point) {
    const uint32_t magic = bl_internal_twice(BL_MAGIC_F16_BITS);
    const uint32_t sixteenth = 0x2C00;
    const uint32_t minus_1024_and_zero = 0xE400 + (uint32_t)zero_point;
    const uint32_t minus_64_and_zero = 0xD400 + 16 * (uint32_t)zero_point;
    BL_UNROLL
    for (int k = 0; k < 4; k += 2, word >>= 8) {
        // In the magic number's last four bits, n makes 1024 + n. In the next four, 1024 + 16n.
        const uint32_t even = bl_select_bits(0x000F000F, word, magic);
        const uint32_t odd = bl_select_bits(0x00F000F0, word, magic);
        pairs[k] = bl_internal_add_f16x2(even, minus_1024_and_zero);
        pairs[k + 1] = bl_internal_fma_f16x2(odd, sixteenth, minus_64_and_zero);
    }
}
//! [u4_to_f16]

//! [u4_to_bf16]
/** As bl_u4_to_f16x2(), into four bf16x2, in eleven instructions. */
BL_INLINE void bl_u4_to_bf16x2(uint32_t *pairs, uint32_t word, int zero_point) {
    const uint32_t magic = bl_internal_twice(BL_MAGIC_BF16_BITS);
    const uint32_t minus_128_and_zero = 0xC300 + (uint32_t)zero_point;
    // Seven bits of mantissa have no room for a second nibble, so each is shifted to the end.
    BL_UNROLL
    for (int k = 0; k < 4; k++)
        pairs[k] = bl_internal_add_bf16x2(bl_select_bits(0x000F000F, word >> 4 * k, magic),
                                          minus_128_and_zero);
}
//! [u4_to_bf16]

//! [u8_to_f16]
/**
 * Turns four bytes into two f16x2, exactly, in four instructions.
 *
 * @param pairs      `pairs[k]` gets bytes 2k and 2k + 1. A permute needs no interleaving.
 * @param word       The bytes, unsigned. For signed ones, pass `word ^ 0x80808080` and 128.
 * @param zero_point What to subtract from each, from 0 to 256.
 */
BL_INLINE void bl_u8_to_f16x2(uint32_t *pairs, uint32_t word, int zero_point) {
    const uint32_t minus_1024_and_zero = 0xE400 + (uint32_t)zero_point;
    // Byte 5 is the magic number's high byte. With n below it, it makes 1024 + n.
    const uint32_t first = bl_permute_bytes(word, BL_MAGIC_F16_BITS, 0x5150);
    const uint32_t second = bl_permute_bytes(word, BL_MAGIC_F16_BITS, 0x5352);
    pairs[0] = bl_internal_add_f16x2(first, minus_1024_and_zero);
    pairs[1] = bl_internal_add_f16x2(second, minus_1024_and_zero);
}
//! [u8_to_f16]

//! [u8_to_bf16]
/** As bl_u8_to_f16x2(), into two bf16x2, in ten instructions. */
BL_INLINE void bl_u8_to_bf16x2(uint32_t *pairs, uint32_t word, int zero_point) {
    // A byte does not fit in a bf16's mantissa, so it goes under a float's magic number.
    const uint32_t magic = bl_f32_bits(BL_MAGIC_F32);
    const float offset = -bl_f32_from_bits(magic + (uint32_t)zero_point);
    uint32_t floats[4];
    BL_UNROLL
    for (uint32_t i = 0; i < 4; i++) {
        const float sum = bl_f32_from_bits(bl_permute_bytes(word, magic, 0x7650 + i));
        floats[i] = bl_f32_bits(bl_add_f32(sum, offset));
    }
    // Such a float has at most eight significant bits, so its high half is all of it.
    pairs[0] = bl_permute_bytes(floats[0], floats[1], 0x7632);
    pairs[1] = bl_permute_bytes(floats[2], floats[3], 0x7632);
}
//! [u8_to_bf16]

/** @cond INTERNAL */

// The bits in a code.
BL_INLINE int bl_internal_code_bits(bl_narrow format) {
    return !format.is_scale + format.exponent_bits + format.mantissa_bits;
}

//! [e2m1]
#ifdef __CUDA_ARCH__
// bl_narrow_encode() for e2m1 in the low four bits, with junk from bit 8 up.
BL_DEVICE uint32_t bl_internal_e2m1(float x) {
    // Codes go up in steps of 0.5 until 2, of 1 until 4, then of 2: the least of three lines. The
    // magic number rounds each. fminf() passes over NaN, which thus gets the last code.
    const float fine = __fmaf_rn(fabsf(x), 2.0f, BL_MAGIC_F32);
    const float middle = __fadd_rn(fabsf(x), BL_MAGIC_F32 + 2);
    const float coarse = __fmaf_rn(fabsf(x), 0.5f, BL_MAGIC_F32 + 4);
    const float code = fminf(fminf(fine, middle), fminf(coarse, BL_MAGIC_F32 + 7));
    // The signed bits of -0 to -infinity are the least of all, below those of a negative NaN.
    return bl_f32_bits(code) + ((int32_t)bl_f32_bits(x) <= (int32_t)0xFF800000 ? 8 : 0);
}
#endif
//! [e2m1]

/** @endcond */

//! [encode_pair]
/**
 * The bl_narrow_encode() codes of two floats, side by side: @p low's in the lowest bits. So a pair
 * of FP8 takes 16 bits, and a pair of FP4 a byte.
 *
 * FP8 takes one instruction from sm_89 on. FP4 takes about ten for each float, or one for both in
 * code built for a Blackwell's own features, such as `sm_100a`.
 */
BL_INLINE uint32_t bl_narrow_encode_pair(float low, float high, bl_narrow format) {
#ifdef __CUDA_ARCH__
    if (bl_internal_gpu_converts(format))
        return bl_internal_gpu_encode(low, high, format);
    if (bl_internal_is_format(format, BL_F16))
        return (uint32_t)bl_f16_saturate_f32(high) << 16 | bl_f16_saturate_f32(low);
    if (bl_internal_is_format(format, BL_BF16))
        return (uint32_t)bl_bf16_saturate_f32(high) << 16 | bl_bf16_saturate_f32(low);
    if (bl_internal_is_format(format, BL_E2M1))
        return (bl_internal_e2m1(low) + 16 * bl_internal_e2m1(high)) & 0xFF;
#endif
    const int bits = bl_internal_code_bits(format);
    if (format.exponent_bits <= 5)
        return bl_narrow_encode_magic(high, format) << bits | bl_narrow_encode_magic(low, format);
    return bl_narrow_encode(high, format) << bits | bl_narrow_encode(low, format);
}
//! [encode_pair]

//! [pair_to_f16]
/**
 * The exact values of a @p pair of FP8, FP6 or FP4 codes, as an f16x2. Bits above the pair are
 * ignored. FP8 takes one instruction, for e4m3 from sm_89 on, and the others about seven. A format
 * of your own may have up to 8 bits; with 5 exponent bits it needs ::BL_SPECIALS_IEEE.
 */
BL_INLINE uint32_t bl_narrow_pair_to_f16x2(uint32_t pair, bl_narrow format) {
    if (format.exponent_bits == 5 && format.mantissa_bits == 2) // An e5m2 is an f16's high byte.
        return bl_permute_bytes(pair, 0, 0x1404);
#ifdef __CUDA_ARCH__
    if (bl_internal_gpu_converts(format))
        return bl_internal_gpu_decode(pair, format);
#endif
    const int bits = bl_internal_code_bits(format);
    if (format.specials != BL_SPECIALS_NONE)
        return bl_f16x2_from_f32(bl_narrow_decode(pair, format),
                                 bl_narrow_decode(pair >> bits, format));
    // Put a code in each half, and line its sign and its mantissa up with an f16's.
    const uint32_t codes = bl_select_bits(0xFFFF, pair, pair << (16 - bits));
    const uint32_t magnitudes = codes & bl_internal_twice(bl_low_mask(bits - 1));
    const uint32_t halves =
        bl_select_bits(0x80008000, codes << (16 - bits), magnitudes << (10 - format.mantissa_bits));
    // Multiplying by 2^(15 - bias) changes the bias, of a subnormal too. Adding -0 changes nothing.
    return bl_internal_fma_f16x2(halves, (uint32_t)(30 - format.bias) << 10, 0x8000);
}
//! [pair_to_f16]

//! [decode_pair]
/**
 * Undoes bl_narrow_encode_pair(), into two floats at @p x. Bits above the pair are ignored. FP8,
 * FP6 and FP4 take two instructions more than in bl_narrow_pair_to_f16x2().
 */
BL_INLINE void bl_narrow_decode_pair(float *x, uint32_t pair, bl_narrow format) {
    const int bits = bl_internal_code_bits(format);
#ifdef __CUDA_ARCH__
    if (bl_internal_is_format(format, BL_BF16)) {
        x[0] = bl_bf16_to_f32((uint16_t)pair);
        x[1] = bl_bf16_to_f32((uint16_t)(pair >> 16));
        return;
    }
    const bool is_f16 = bl_internal_is_format(format, BL_F16);
    if (is_f16 || bl_internal_is_format(format, BL_E5M2) ||
        (bits <= 8 && format.exponent_bits <= 4)) {
        const uint32_t halves = is_f16 ? pair : bl_narrow_pair_to_f16x2(pair, format);
        x[0] = bl_f16_to_f32((uint16_t)halves);
        x[1] = bl_f16_to_f32((uint16_t)(halves >> 16));
        return;
    }
#endif
    x[0] = bl_narrow_decode(pair, format);
    x[1] = bl_narrow_decode(pair >> bits, format);
}
//! [decode_pair]

//! [swizzle]
/**
 * Flips the @p bits bits of @p index that start at bit @p base, by those @p shift places above
 * them, as CuTe's `Swizzle<bits, base, shift>` does. Two instructions.
 *
 * Use it on every index into a tile of shared memory, and a column lies in as many banks as a row.
 * For rows of 32 words, `bl_swizzle(index, 5, 0, 5)` is `32 * row + (column ^ row % 32)`. For rows
 * of 128 bytes that move 16 at a time, give `bl_swizzle(byte, 3, 4, 3)` a byte's offset.
 *
 * @p shift is at least @p bits, and the three add up to 31 at most. It is its own inverse.
 */
BL_INLINE uint32_t bl_swizzle(uint32_t index, int bits, int base, int shift) {
    return index ^ (index >> shift & bl_low_mask(bits) << base);
}
//! [swizzle]

#ifdef __cplusplus

//! [group_reduce]
/**
 * Gives every lane the combination of the values in its group, in log2(@p width) shuffles a word.
 *
 * @param mask    The lanes that make this call: whole groups, the caller's among them.
 * @param value   The caller's contribution.
 * @param combine A device function `T combine(T, T)`. It must be associative and commutative.
 * @param width   The lanes in a group: a power of two up to 32.
 */
template <typename T, typename Combine>
BL_DEVICE T bl_group_reduce(unsigned mask, T value, Combine combine, int width) {
    // Partners swap what they have, so each step doubles the lanes that a value speaks for.
    BL_UNROLL
    for (int flip = 1; flip < BL_WARP_SIZE; flip *= 2)
        if (flip < width)
            value = combine(value, bl_shuffle_xor(mask, value, flip, BL_WARP_SIZE));
    return value;
}
//! [group_reduce]

#endif

/** @} */

#endif
