/*
 * One function that calls the primitives as a careless caller would, to be compiled in many ways:
 * as C and C++, with fast math, with fused multiply-adds, on the x87, and for the device.
 */
#ifndef TESTS_PROBE_H
#define TESTS_PROBE_H

#include <bitlane/bitlane.h>

typedef struct probe_input {
    float any[BL_BLOCK]; /* Under fast math these are finite, and far from subnormal. */
    float small;         /* Within +-100, like `gain`. */
    float gain;
    double wide;
    uint64_t bits;
    int32_t whole; /* Within +-2^22. */
} probe_input;

enum { PROBE_RESULTS = 140 };

/* Each result comes with the line that made it, for a failure's message. */
typedef struct probe_output {
    uint64_t result[PROBE_RESULTS];
    int line[PROBE_RESULTS];
    int count;
} probe_output;

BL_INLINE void probe_keep(probe_output *out, int line, uint64_t result) {
    out->line[out->count] = line;
    out->result[out->count++] = result;
}

/* NaN payloads are free, so all NaNs become one. */
BL_INLINE uint32_t probe_bits(float x) {
    return (bl_f32_bits(x) & 0x7FFFFFFF) > 0x7F800000 ? 0x7FFFFFFF : bl_f32_bits(x);
}

BL_INLINE uint64_t probe_digest(const void *bytes, size_t size) {
    uint64_t digest = 0;
    for (size_t i = 0; i < size; i++)
        digest = digest * 1000003 + ((const uint8_t *)bytes)[i];
    return digest;
}

#define KEEP(value) probe_keep(out, __LINE__, (uint64_t)(value))
#define KEEP_FLOAT(value) KEEP(probe_bits(value))
#define KEEP_DOUBLE(value) KEEP(bl_f64_bits(value))

BL_INLINE void probe_bytes(probe_output *out, const probe_input *in) {
    const bl_field field = {(in->whole & 7) + 1, (in->whole & 8) != 0, (in->whole & 16) != 0};
    const int index = (in->whole & 0xE0) / 32;
    uint64_t bits = in->bits;
    KEEP(bl_pack8(bits, field));
    KEEP(bl_unpack8(bits, field));
    KEEP(bl_ref_get(bl_ref_add(bl_ref_at(&bits, 7, field), -index)));
    bl_ref_set(bl_ref_at(&bits, index, field), in->whole / 256);
    KEEP(bits);

    uint32_t words[2];
    bl_lyse(words, &bits, 7);
    KEEP(bl_funnel(words[0], words[1], (unsigned)index % 4));
    bl_fuse(&bits, &words[1], 3);
    KEEP(bits);
}

BL_INLINE void probe_rounding(probe_output *out, const probe_input *in) {
    KEEP(bl_round_f32(in->small));
    // The caller's own arithmetic must not merge with the magic number.
    KEEP(bl_round_f32(in->small * in->gain));
    KEEP(bl_round_f32(in->small + 0.25F));
    KEEP_FLOAT(bl_int_to_f32(in->whole) + 0.25F);
    KEEP_DOUBLE(bl_int_to_f64(in->whole) + 0.25);
    KEEP_FLOAT(bl_mul_f32(in->small, in->small) + in->gain);
#if __FLT_EVAL_METHOD__ == 2 // The caller's own doubles are rounded twice, which we cannot mend.
    KEEP(bl_round_f64(bl_mul_f64(in->wide, in->gain)));
    KEEP(bl_round_f64(bl_add_f64(in->wide, 0.25)));
    KEEP_DOUBLE(bl_add_f64(bl_mul_f64(in->wide, in->wide), in->gain));
#else
    KEEP(bl_round_f64(in->wide * in->gain));
    KEEP(bl_round_f64(in->wide + 0.25));
    KEEP_DOUBLE(bl_mul_f64(in->wide, in->wide) + in->gain);
#endif
    KEEP_FLOAT(bl_add_f32(bl_add_f32(in->small, BL_MAGIC_F32), -BL_MAGIC_F32));
    KEEP(bl_round_away_f32(in->small));
    KEEP(bl_round_hardware_f32(in->small));
    KEEP(bl_round_stochastic_f32(in->small, (uint32_t)in->bits));
    // Divisions by one number, or by a constant, must not become multiplications.
    for (int i = 0; i < 4; i++)
        KEEP_FLOAT(bl_div_f32(in->any[i], in->gain));
    KEEP_FLOAT(bl_div_f32(in->any[0], 3.0F));
}

BL_INLINE void probe_fixed(probe_output *out, const probe_input *in) {
    const bl_range range = bl_int_range(in->whole & 1 ? 8 : 16);
    const int32_t q = in->whole % 128;
    KEEP(bl_saturate_f32(in->any[0], range));
    KEEP(bl_saturate_f64((double)in->any[0], range));
    KEEP(bl_fixed_from_f32(in->small, in->gain, range));
    KEEP(bl_fixed_from_f32(in->any[1], in->gain, range));
    KEEP(bl_fixed_from_f64(in->wide, in->gain, range));
    KEEP(bl_normalized_from_f32(in->any[2], range));
    KEEP(bl_normalized_from_f64(in->wide, range));
    KEEP(bl_linear_from_f32(in->any[3], in->gain, q, range));
    KEEP_FLOAT(bl_fixed_to_f32(q, in->gain) + in->small);
    KEEP_FLOAT(bl_normalized_scale_f32(q, range, in->gain));
    KEEP_DOUBLE(bl_normalized_scale_f64(q, range, in->wide));
    KEEP_FLOAT(bl_linear_to_f32(q, in->gain, 3));
}

BL_INLINE void probe_blocks(probe_output *out, const probe_input *in) {
    bl_q8_0 q8;
    bl_q4_0 q4;
    bl_mxfp4 mx;
    bl_q8_0_encode(&q8, in->any);
    bl_q4_0_encode(&q4, in->any);
    bl_mxfp4_encode(&mx, in->any);
    KEEP(probe_digest(&q8, sizeof q8));
    KEEP(probe_digest(&q4, sizeof q4));
    KEEP(probe_digest(&mx, sizeof mx));
    KEEP_FLOAT(bl_q8_0_dot(&q8, &q8));
    KEEP_FLOAT(bl_q4_0_dot(&q4, &q8));
    KEEP_FLOAT(bl_mxfp4_dot(&mx, &q8));

    float x[BL_BLOCK];
    bl_q8_0_decode(x, &q8);
    KEEP(probe_digest(x, sizeof x));
    bl_q4_0_decode(x, &q4);
    KEEP(probe_digest(x, sizeof x));
    bl_mxfp4_decode(x, &mx);
    KEEP(probe_digest(x, sizeof x));

    const bl_q8_0 pair[2] = {q8, q8};
    float longer[64];
    bl_nvfp4 nv;
    for (int j = 0; j < 64; j++)
        longer[j] = j < 32 ? in->any[j] : x[j - 32];
    bl_nvfp4_encode(&nv, longer);
    KEEP(probe_digest(&nv, sizeof nv));
    KEEP_FLOAT(bl_nvfp4_dot(&nv, pair));
    bl_nvfp4_decode(longer, &nv);
    KEEP(probe_digest(longer, sizeof longer));
}

/* On the GPU, these take other paths at other addresses. Any bytes will do as blocks. */
BL_INLINE void probe_addresses(probe_output *out, const probe_input *in) {
    const uint8_t *const bytes = (const uint8_t *)in->any;
    const size_t offset = (size_t)in->whole % 32, other = (size_t)in->whole / 32 % 4;
    bl_vec128 loaded[4], stored[5] = {{{0}}};
    bl_vector_load(loaded, bytes + offset, 64);
    KEEP(probe_digest(loaded, 64));
    bl_vector_load_readonly(loaded, bytes + offset / 8 * 8, 48);
    bl_vector_store((uint8_t *)stored + offset % 4 * 4, loaded, 64);
    KEEP(probe_digest(stored, sizeof stored));

    const uint8_t *const weights = bytes + offset, *const x = bytes + 80 + other;
    if ((weights[1] & 0x7C) != 0x7C && (x[1] & 0x7C) != 0x7C) { // Both scales are finite.
        KEEP_FLOAT(bl_q4_0_dot((const bl_q4_0 *)weights, (const bl_q8_0 *)x));
        KEEP_FLOAT(bl_q8_0_dot((const bl_q8_0 *)weights, (const bl_q8_0 *)x));
    }
}

BL_INLINE void probe_narrow(probe_output *out, const probe_input *in) {
    KEEP(bl_f16_from_f32(in->any[0]));
    KEEP(bl_bf16_from_f32(in->any[0]));
    KEEP(bl_f16_saturate_f32(in->any[1]));
    KEEP(bl_bf16_saturate_f32(in->any[1]));
    KEEP_FLOAT(bl_f16_to_f32((uint16_t)in->bits));
    KEEP_FLOAT(bl_bf16_to_f32((uint16_t)in->bits));
    for (int name = 0; name < 32; name++) { // Every value that a bl_format can have in C++.
        const bl_narrow format = bl_narrow_format((bl_format)name);
        if (format.exponent_bits == 0)
            continue;
        const float x = in->any[name];
        KEEP(bl_narrow_encode(x, format));
        KEEP(bl_narrow_encode_nonsaturating(x, format));
        KEEP(bl_narrow_encode_stochastic(x, format, (uint32_t)in->bits));
        KEEP(format.exponent_bits <= 5 ? bl_narrow_encode_magic(x, format) : 0);
        KEEP_FLOAT(bl_narrow_decode((uint32_t)in->bits, format));
    }
}

BL_INLINE void probe_packed(probe_output *out, const probe_input *in) {
    const uint32_t word = (uint32_t)in->bits;
    uint32_t pairs[12];
    bl_u4_to_f16x2(pairs, word, in->whole & 15);
    bl_u4_to_bf16x2(pairs + 4, word, in->whole & 15);
    bl_u8_to_f16x2(pairs + 8, word, in->whole & 255);
    bl_u8_to_bf16x2(pairs + 10, word, in->whole & 255);
    KEEP(probe_digest(pairs, sizeof pairs));
    KEEP(bl_narrow_encode_pair(in->any[0], in->any[1], bl_narrow_format(BL_E4M3)));
    KEEP(bl_narrow_encode_pair(in->any[2], in->any[3], bl_narrow_format(BL_E2M1)));
    KEEP(bl_narrow_pair_to_f16x2(word, bl_narrow_format(BL_E2M1)));
}

BL_INLINE void probe(probe_output *out, const probe_input *in) {
    out->count = 0;
    probe_bytes(out, in);
    probe_rounding(out, in);
    probe_fixed(out, in);
    probe_blocks(out, in);
    probe_addresses(out, in);
    probe_narrow(out, in);
    probe_packed(out, in);
}

/* Probes n inputs. Returns null, or the reason why it could not. */
typedef const char *prober(probe_output *out, const probe_input *in, unsigned n);

/* Requires the same bits as from plain C, which the chapters' own tests compare with oracles. */
BL_API void check_prober(prober *other, bool fast_math);

#endif
