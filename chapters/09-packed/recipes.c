/* This chapter's part of the lookup page. C and kernels can both call a BL_INLINE. */
#include <example.h>

/* Recipe: Write a byte_perm selector that reorders, repeats or sign-extends bytes
 * Valid: any words. Each digit of the selector names a byte, and with 8 added, that byte's sign.
 * CUDA: `__byte_perm`, which has no signs, or PTX's `prmt.b32`.
 * See: packed-permute */
//! [byte-permute]
#include <bitlane/packed.h>

BL_INLINE uint32_t swap_byte_order(uint32_t word) {
    return bl_permute_bytes(word, 0, 0x0123); // 0x11223344 gives 0x44332211
}

BL_INLINE uint32_t repeat_low_byte(uint32_t word) {
    return bl_permute_bytes(word, 0, 0x0000); // 0x44444444
}

BL_INLINE uint32_t two_int8_to_int16(uint32_t word) {
    return bl_permute_bytes(word, 0, 0x9180); // 0xFE03 gives 0xFFFE0003
}
//! [byte-permute]

/* Recipe: Transpose 4x4 bytes in registers
 * Valid: four words, each a row with its first element in the low byte. Eight instructions.
 * CUDA: `__byte_perm`, with the same selectors.
 * See: packed-permute */
//! [transpose-bytes]
#include <bitlane/packed.h>

BL_INLINE void transpose_bytes(uint32_t *rows) {
    const uint32_t top_left = bl_permute_bytes(rows[0], rows[1], 0x5140);
    const uint32_t top_right = bl_permute_bytes(rows[0], rows[1], 0x7362);
    const uint32_t bottom_left = bl_permute_bytes(rows[2], rows[3], 0x5140);
    const uint32_t bottom_right = bl_permute_bytes(rows[2], rows[3], 0x7362);
    rows[0] = bl_permute_bytes(top_left, bottom_left, 0x5410);
    rows[1] = bl_permute_bytes(top_left, bottom_left, 0x7632);
    rows[2] = bl_permute_bytes(top_right, bottom_right, 0x5410);
    rows[3] = bl_permute_bytes(top_right, bottom_right, 0x7632);
}
//! [transpose-bytes]

/* Recipe: Look up nibbles in a 16-entry table, with no load
 * Valid: any table of 16 bytes. This one turns FP4 codes into twice their values, as int8.
 * CUDA: three `__byte_perm`, or `prmt`, for each four nibbles.
 * See: packed-lookup */
//! [table-16]
#include <bitlane/packed.h>

BL_INLINE void look_up_eight(uint32_t *bytes, uint32_t nibbles) {
    const uint32_t table[4] = {0x03020100, 0x0C080604, 0xFDFEFF00, 0xF4F8FAFC};
    bytes[0] = bl_lookup_nibbles(table, nibbles); // 0x2F95 gives 6, -1, -12 and 2
    bytes[1] = bl_lookup_nibbles(table, nibbles >> 16);
}
//! [table-16]

/* Recipe: Sign-extend eight int4 to int8 at once
 * Valid: nibbles in two's complement, in order. So are the bytes.
 * CUDA: `__vsub4` subtracts bytes with no borrow between them.
 * See: packed-borrow */
//! [int4-to-int8]
#include <bitlane/packed.h>

BL_INLINE uint32_t extend_low_nibbles(uint32_t word) {
    return (((word & 0x0F0F0F0F) ^ 0x88888888) - 0x08080808) ^ 0x80808080;
}

BL_INLINE void int4_to_int8(uint32_t *bytes, uint32_t word) {
    const uint32_t even = extend_low_nibbles(word);
    const uint32_t odd = extend_low_nibbles(word >> 4);
    bytes[0] = bl_permute_bytes(even, odd, 0x5140); // 0x05E3 gives 3, -2, 5 and 0
    bytes[1] = bl_permute_bytes(even, odd, 0x7362);
}
//! [int4-to-int8]

/* Recipe: Do any bitwise logic on three words with one lop3
 * Valid: a constant table. To get it, write your expression with the three constants.
 * CUDA: PTX's `lop3.b32`, which calls the table `immLut`.
 * See: packed-logic */
//! [logic3]
#include <bitlane/packed.h>

BL_INLINE uint32_t mask_and_set(uint32_t word, uint32_t mask, uint32_t set) {
    return BL_LOGIC3(word, mask, set, (BL_LOGIC_A & BL_LOGIC_B) | BL_LOGIC_C); // the table 0xEA
}

BL_INLINE uint32_t merge_nibbles(uint32_t lows, uint32_t highs) {
    return bl_select_bits(0x0F0F0F0F, lows, highs); // 0x1111 and 0x2222 give 0x2121
}
//! [logic3]

/* Recipe: Take an int8 dot product, four at a time
 * Valid: signed bytes, four to a word. The sum is exact for up to 32767 words.
 * CUDA: `__dp4a` on `int` arguments, from sm_61 on.
 * See: packed-dot */
//! [dot4]
#include <bitlane/packed.h>

BL_INLINE int32_t dot_int8(const uint32_t *a, const uint32_t *b, int words) {
    int32_t sum = 0;
    for (int i = 0; i < words; i++)
        sum = bl_dot4_i8(a[i], b[i], sum);
    return sum;
}
//! [dot4]

/* Recipe: Multiply unsigned bytes by signed ones with dp4a
 * Valid: any bytes.
 * CUDA: `__dp4a` takes two signed or two unsigned words. PTX's `dp4a.u32.s32` takes one of each.
 * See: packed-dot */
//! [dot4-mixed]
#include <bitlane/packed.h>

BL_INLINE int32_t dot_uint8_int8(uint32_t pixels, uint32_t weights) {
    return bl_dot4_u8_i8(pixels, weights, 0);
}
//! [dot4-mixed]

/* Recipe: Convert int4 to bf16, eight at a time
 * Valid: nibbles that have 8 added, and are interleaved. Every result is exact.
 * CUDA: each word is a `__nv_bfloat162`. This is `lop3` with `0x43004300`, and `__hsub2`.
 * See: packed-nibbles */
//! [int4-to-bf16]
#include <bitlane/packed.h>

BL_INLINE void int4_to_bf16(uint32_t *pairs, uint32_t word) {
    bl_u4_to_bf16x2(pairs, word, 8); // fills pairs[0] to pairs[3]
}
//! [int4-to-bf16]

/* Recipe: Convert two's complement int4 to f16, in their stored order
 * Valid: eight signed nibbles, as chapter 1 packs them. If you can, flip and interleave them
 * beforehand, once.
 * CUDA: each word is a `__half2`.
 * See: packed-order */
//! [signed-int4-to-f16]
#include <bitlane/packed.h>

BL_INLINE void signed_int4_to_f16(uint32_t *pairs, uint32_t word) {
    bl_u4_to_f16x2(pairs, bl_interleave_nibbles(word ^ 0x88888888), 8);
}
//! [signed-int4-to-f16]

/* Recipe: Interleave 4-bit weights, so that they convert in order
 * Valid: whole words. The weights of each go into the order 0, 2, 4, 6, 1, 3, 5, 7.
 * See: packed-interleave */
//! [interleave]
#include <bitlane/packed.h>

void interleave(uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        words[i] = bl_interleave_nibbles(words[i]); // 0x76543210 gives 0x75316420
}

void deinterleave(uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        words[i] = bl_deinterleave_nibbles(words[i]);
}
//! [interleave]

/* Recipe: Convert int8 to f16 or bf16 in registers, four at a time
 * Valid: signed bytes, in order. Every result is exact. For unsigned ones, pass `word` and 0.
 * CUDA: each word is a `__half2` or a `__nv_bfloat162`. `__int2half_rn` converts one value.
 * See: packed-bytes */
//! [int8-to-halves]
#include <bitlane/packed.h>

BL_INLINE void int8_to_f16(uint32_t *pairs, uint32_t word) {
    bl_u8_to_f16x2(pairs, word ^ 0x80808080, 128); // fills pairs[0] and pairs[1]
}

BL_INLINE void int8_to_bf16(uint32_t *pairs, uint32_t word) {
    bl_u8_to_bf16x2(pairs, word ^ 0x80808080, 128);
}
//! [int8-to-halves]

/* Recipe: Pack two floats into a half2 or a pair of bf16
 * Valid: every float. Ties go to even, and overflow gives infinity.
 * CUDA: `__floats2half2_rn` and `__floats2bfloat162_rn`, or PTX's `cvt.rn.f16x2.f32`.
 * See: packed-floats */
//! [half-pairs]
#include <bitlane/packed.h>

BL_INLINE uint32_t to_f16_pair(const float *x) {
    return bl_f16x2_from_f32(x[0], x[1]); // 3 and -2.5 give 0xC1004200
}

BL_INLINE uint32_t to_bf16_pair(const float *x) {
    return bl_bf16x2_from_f32(x[0], x[1]); // 0xC0204040
}
//! [half-pairs]

/* Recipe: Convert four floats to a word of FP8, and back
 * Valid: every float. Ties go to even, and overflow saturates. `BL_E5M2` works too.
 * CUDA: `__nv_fp8x4_e4m3` of a `float4`, `__nv_cvt_float2_to_fp8x2`, or PTX's
 * `cvt.rn.satfinite.e4m3x2.f32`.
 * See: packed-floats */
//! [fp8-pairs]
#include <bitlane/packed.h>

BL_INLINE uint32_t to_fp8x4(const float *x) {
    const bl_narrow e4m3 = bl_narrow_format(BL_E4M3);
    return bl_narrow_encode_pair(x[2], x[3], e4m3) << 16 | bl_narrow_encode_pair(x[0], x[1], e4m3);
}

BL_INLINE void from_fp8x4(float *x, uint32_t word) {
    bl_narrow_decode_pair(x, word, bl_narrow_format(BL_E4M3));
    bl_narrow_decode_pair(x + 2, word >> 16, bl_narrow_format(BL_E4M3));
}
//! [fp8-pairs]

/* Recipe: Convert FP8 straight to half2
 * Valid: every code. Every result is exact.
 * CUDA: `__nv_cvt_fp8x2_to_halfraw2`, or PTX's `cvt.rn.f16x2.e4m3x2`.
 * See: packed-floats */
//! [fp8-to-f16]
#include <bitlane/packed.h>

BL_INLINE void fp8x4_to_f16(uint32_t *pairs, uint32_t word) {
    pairs[0] = bl_narrow_pair_to_f16x2(word, bl_narrow_format(BL_E4M3));
    pairs[1] = bl_narrow_pair_to_f16x2(word >> 16, bl_narrow_format(BL_E4M3));
}
//! [fp8-to-f16]

/* Recipe: Convert two floats to a byte of FP4, and back
 * Valid: every float, on any GPU. Ties go to even, and overflow saturates.
 * CUDA: `__nv_cvt_float2_to_fp4x2` and `__nv_cvt_fp4x2_to_halfraw2`. On Blackwell, PTX's
 * `cvt.rn.satfinite.e2m1x2.f32`.
 * See: packed-floats */
//! [fp4-pairs]
#include <bitlane/packed.h>

BL_INLINE uint8_t to_fp4x2(float low, float high) {
    return (uint8_t)bl_narrow_encode_pair(low, high, bl_narrow_format(BL_E2M1)); // 3, -2.5: 0xC5
}

BL_INLINE void from_fp4x2(float *x, uint8_t pair) {
    bl_narrow_decode_pair(x, pair, bl_narrow_format(BL_E2M1)); // 3 and -2
}
//! [fp4-pairs]

static int32_t byte_of(const uint32_t *words, int i) {
    return bl_sign_extend(words[i / 4] >> i % 4 * 8, 8);
}

static float f16_of(const uint32_t *pairs, int i) {
    return bl_f16_to_f32((uint16_t)(pairs[i / 2] >> i % 2 * 16));
}

static float bf16_of(const uint32_t *pairs, int i) {
    return bl_bf16_to_f32((uint16_t)(pairs[i / 2] >> i % 2 * 16));
}

static void check_bytes(void) {
    EXPECT(swap_byte_order(0x11223344) == 0x44332211 && repeat_low_byte(0x11223344) == 0x44444444);
    EXPECT(two_int8_to_int16(0xFE03) == 0xFFFE0003);
    EXPECT(mask_and_set(0x1234, 0x0FF0, 0x8001) == 0x8231);
    EXPECT(merge_nibbles(0x1111, 0x2222) == 0x2121);

    uint32_t rows[4] = {0x03020100, 0x07060504, 0x0B0A0908, 0x0F0E0D0C};
    transpose_bytes(rows);
    for (int i = 0; i < 16; i++)
        EXPECT(byte_of(rows, i) == i % 4 * 4 + i / 4);

    const uint32_t a[] = {0x80FF027F, 0x00000003}, b[] = {0x8005FD01, 0x7F7F7FFE};
    EXPECT(dot_int8(a, b, 2) == 127 - 6 - 5 + 128 * 128 - 6);
    EXPECT(dot_uint8_int8(a[0], b[0]) == 127 - 6 + 255 * 5 - 128 * 128);

    uint32_t halves[2], bf16s[2];
    int8_to_f16(halves, a[0]);
    int8_to_bf16(bf16s, a[0]);
    for (int i = 0; i < 4; i++)
        EXPECT(f16_of(halves, i) == (float)byte_of(a, i) && bf16_of(bf16s, i) == f16_of(halves, i));
}

static void check_nibbles(uint32_t word) {
    uint32_t doubled[2], bytes[2], halves[4], bf16s[4], stored = word;
    look_up_eight(doubled, word);
    int4_to_int8(bytes, word);
    signed_int4_to_f16(halves, word);
    interleave(&stored, 1);
    int4_to_bf16(bf16s, stored);
    deinterleave(&stored, 1);
    EXPECT(stored == word);
    for (int i = 0; i < 8; i++) {
        const uint32_t nibble = word >> 4 * i & 15;
        const float e2m1 = bl_narrow_decode(nibble, bl_narrow_format(BL_E2M1));
        EXPECT((float)byte_of(doubled, i) == 2 * e2m1);
        EXPECT(byte_of(bytes, i) == bl_sign_extend(nibble, 4));
        EXPECT(f16_of(halves, i) == (float)bl_sign_extend(nibble, 4));
        EXPECT(bf16_of(bf16s, i) == (float)nibble - 8);
    }
}

static void check_floats(void) {
    const float x[] = {3, -2.5f, 0.3f, 1000}, rounded[] = {3, -2.5f, 0.3125f, 448};
    EXPECT(to_f16_pair(x) == 0xC1004200 && to_bf16_pair(x) == 0xC0204040);
    float back[4];
    uint32_t halves[2];
    from_fp8x4(back, to_fp8x4(x));
    fp8x4_to_f16(halves, to_fp8x4(x));
    for (int i = 0; i < 4; i++)
        EXPECT(back[i] == rounded[i] && f16_of(halves, i) == rounded[i]);
    from_fp4x2(back, 0xC5);
    EXPECT(to_fp4x2(3, -2.5f) == 0xC5 && back[0] == 3 && back[1] == -2);
}

int main(void) {
    check_bytes();
    check_nibbles(0xB17805E3);
    check_nibbles(0xDCA6492F);
    check_floats();
    return 0;
}
