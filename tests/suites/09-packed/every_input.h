/*
 * Every function of packed.h, on every selector, table, zero point, pair of codes and rounding
 * boundary. The host and a kernel both run apply_packed(), and one check holds both to the oracle.
 */
#ifndef TESTS_PACKED_EVERY_INPUT_H
#define TESTS_PACKED_EVERY_INPUT_H

#include <bitlane/packed.h>

/* The narrow formats that have at most 8 bits and a sign: BL_E4M3 to BL_E2M1. */
enum { SMALL_FORMATS = 5 };

typedef struct packed_input {
    uint32_t counted; /* Its low 16 bits take every value. */
    uint32_t any[4];
    float low, high;
    int zero_point; /* From 0 to 256. */
} packed_input;

typedef struct narrow_output {
    uint32_t encoded, halves;
    float decoded[2];
    uint32_t encoded_alone; /* These two are from narrow.h, which uses the same instructions. */
    float decoded_alone;
} narrow_output;

typedef struct packed_output {
    uint32_t permuted, found, logic, constant_logic, selected;
    int32_t dot, mixed_dot;
    uint32_t interleaved, deinterleaved, swizzled, f16x2, bf16x2;
    uint32_t u4_f16[4], u4_bf16[4], u8_f16[2], u8_bf16[2];
    narrow_output narrow[SMALL_FORMATS];
} packed_output;

BL_INLINE void apply_packed(packed_output *out, const packed_input *in) {
    const uint32_t word = in->counted, a = in->any[0], b = in->any[1], c = in->any[2];
    out->permuted = bl_permute_bytes(a, b, word);
    out->found = bl_lookup_nibbles(in->any, word);
    out->logic = bl_logic3(a, b, c, word % 256);
    out->constant_logic = BL_LOGIC3(a, b, c, (BL_LOGIC_A & ~BL_LOGIC_B) ^ BL_LOGIC_C);
    out->selected = bl_select_bits(a, b, c);
    out->dot = bl_dot4_i8(word, word >> 8 | word << 24, (int32_t)a);
    out->mixed_dot = bl_dot4_u8_i8(word, word >> 8 | word << 24, (int32_t)a);
    out->interleaved = bl_interleave_nibbles(word);
    out->deinterleaved = bl_deinterleave_nibbles(word);
    out->swizzled = bl_swizzle(word, 3, 4, 3);
    out->f16x2 = bl_f16x2_from_f32(in->low, in->high);
    out->bf16x2 = bl_bf16x2_from_f32(in->low, in->high);
    bl_u4_to_f16x2(out->u4_f16, word, in->zero_point % 17);
    bl_u4_to_bf16x2(out->u4_bf16, word, in->zero_point % 17);
    bl_u8_to_f16x2(out->u8_f16, word, in->zero_point);
    bl_u8_to_bf16x2(out->u8_bf16, word, in->zero_point);
    BL_UNROLL
    for (int i = 0; i < SMALL_FORMATS; i++) {
        const bl_narrow format = bl_narrow_format((bl_format)(BL_E4M3 + i));
        narrow_output *const narrow = &out->narrow[i];
        narrow->encoded = bl_narrow_encode_pair(in->low, in->high, format);
        narrow->halves = bl_narrow_pair_to_f16x2(word, format);
        bl_narrow_decode_pair(narrow->decoded, word, format);
        narrow->encoded_alone = bl_narrow_encode(in->low, format);
        narrow->decoded_alone = bl_narrow_decode(word, format);
    }
}

/* Applies apply_packed() to n inputs. Returns null, or the reason why it could not. */
typedef const char *packed_runner(packed_output *out, const packed_input *in, unsigned n);

BL_API const char *run_packed_kernel(packed_output *out, const packed_input *in, unsigned n);

#endif
