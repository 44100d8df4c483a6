/* Makes the inputs for every_input.h, and holds the outputs to the oracle. */
#ifndef TESTS_PACKED_CHECK_EVERY_INPUT_H
#define TESTS_PACKED_CHECK_EVERY_INPUT_H

#include "every_input.h"

#include "expect.h"
#include "model_packed.h"

/* Every low byte with every zero point, and so also every value of 16 bits. */
enum { PACKED_INPUTS = 256 * 257 };

/* Each small format's boundaries in turn, many times over, and then the special values. */
static inline float nth_float(uint32_t n, uint64_t *seed) {
    const narrow_model *const m = narrow_model_of((bl_format)(BL_E4M3 + n % SMALL_FORMATS));
    const uint32_t boundary = n / SMALL_FORMATS;
    if (n >= PACKED_INPUTS / 2)
        return n % 2 ? random_special(seed) : float_of(random_u32(seed));
    return model_narrow_boundary(m, boundary / MODEL_BOUNDARIES % (m->largest + 2),
                                 boundary % MODEL_BOUNDARIES);
}

static inline packed_input nth_input(uint32_t n) {
    uint64_t seed = n;
    packed_input in;
    in.counted = random_u32(&seed) << 16 | n % 65536;
    random_bytes(in.any, sizeof in.any, &seed);
    in.low = nth_float(n, &seed);
    in.high = nth_float(n * 7 % PACKED_INPUTS, &seed);
    in.zero_point = (int)(n / 256);
    return in;
}

#define EXPECT_PACKED(member, expected)                                                            \
    EXPECT_HEX((uint32_t)out->member, (uint32_t)(expected),                                        \
               #member " for 0x%08x, {0x%08x, 0x%08x, 0x%08x, 0x%08x}, %a, %a, %d", in->counted,   \
               in->any[0], in->any[1], in->any[2], in->any[3], in->low, in->high, in->zero_point)

static inline void check_words(const packed_output *out, const packed_input *in) {
    const uint32_t word = in->counted, a = in->any[0], b = in->any[1], c = in->any[2];
    EXPECT_PACKED(permuted, model_permute(a, b, word));
    EXPECT_PACKED(found, model_lookup(in->any, word));
    EXPECT_PACKED(logic, model_logic3(a, b, c, word % 256));
    EXPECT_PACKED(constant_logic, (a & ~b) ^ c);
    EXPECT_PACKED(selected, model_select(a, b, c));
    EXPECT_PACKED(dot, model_dot4(word, word >> 8 | word << 24, (int32_t)a));
    EXPECT_PACKED(mixed_dot, model_mixed_dot4(word, word >> 8 | word << 24, (int32_t)a));
    EXPECT_PACKED(interleaved, model_interleave(word));
    EXPECT_PACKED(deinterleaved, model_interleave(model_interleave(word))); // Thrice is no change.
    EXPECT_PACKED(swizzled, model_swizzle(word, 3, 4, 3));
}

static inline void check_halves(const packed_output *out, const packed_input *in) {
    const int zero = in->zero_point;
    EXPECT_PACKED(f16x2, model_pair(BL_F16, in->low, in->high, false));
    EXPECT_PACKED(bf16x2, model_pair(BL_BF16, in->low, in->high, false));
    for (int k = 0; k < 4; k++) {
        EXPECT_PACKED(u4_f16[k], model_integer_pair(BL_F16, in->counted, 4, k, zero % 17));
        EXPECT_PACKED(u4_bf16[k], model_integer_pair(BL_BF16, in->counted, 4, k, zero % 17));
    }
    for (int k = 0; k < 2; k++) {
        EXPECT_PACKED(u8_f16[k], model_integer_pair(BL_F16, in->counted, 8, k, zero));
        EXPECT_PACKED(u8_bf16[k], model_integer_pair(BL_BF16, in->counted, 8, k, zero));
    }
}

static inline void check_narrow(const narrow_output *out, const packed_input *in,
                                const narrow_model *m) {
    EXPECT_HEX(out->encoded, model_pair(m->format, in->low, in->high, true),
               "bl_narrow_encode_pair(%a, %a, %s)", in->low, in->high, m->name);
    EXPECT_HEX(out->encoded_alone, model_narrow_encode(m, in->low, true),
               "bl_narrow_encode(%a, %s)", in->low, m->name);
    EXPECT_REAL(out->decoded_alone, model_pair_value(m->format, in->counted, 0),
                "bl_narrow_decode(0x%08x, %s)", in->counted, m->name);
    for (int i = 0; i < 2; i++) {
        const float value = model_pair_value(m->format, in->counted, i);
        EXPECT_REAL(out->decoded[i], value, "x[%d] after bl_narrow_decode_pair(x, 0x%08x, %s)", i,
                    in->counted, m->name);
        EXPECT_REAL(model_pair_value(BL_F16, out->halves, i), value,
                    "half %d of bl_narrow_pair_to_f16x2(0x%08x, %s)", i, in->counted, m->name);
    }
}

static inline void check_every_input(packed_runner *run) {
    static packed_input inputs[PACKED_INPUTS];
    static packed_output outputs[PACKED_INPUTS];
    for (uint32_t n = 0; n < PACKED_INPUTS; n++)
        inputs[n] = nth_input(n);
    expect_launch(run(outputs, inputs, PACKED_INPUTS));
    for (uint32_t n = 0; n < PACKED_INPUTS; n++) {
        check_words(&outputs[n], &inputs[n]);
        check_halves(&outputs[n], &inputs[n]);
        for (int i = 0; i < SMALL_FORMATS; i++)
            check_narrow(&outputs[n].narrow[i], &inputs[n],
                         narrow_model_of((bl_format)(BL_E4M3 + i)));
    }
}

#endif
