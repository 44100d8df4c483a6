/* The part of packed.h that runs on the host. The rest is tested by device.c and kernels.cu. */
#include <bitlane/packed.h>

#include "expect.h"
#include "model_packed.h"

enum { TRIALS = 2000 };

/* The first trials have few bits set, so that the first failure is easy to read. */
static uint32_t trial_word(int trial, uint64_t *seed) {
    return trial < 128 ? (uint32_t)(trial % 16) << trial / 16 * 4 : random_u32(seed);
}

Test(packed, permute_bytes) {
    uint64_t seed = 1;
    for (int trial = 0; trial < TRIALS; trial++) {
        const uint32_t low = trial < 128 ? 0xB3229100 : random_u32(&seed);
        const uint32_t high = trial < 128 ? 0x77E655C4 : random_u32(&seed);
        const uint32_t selector = trial_word(trial, &seed);
        EXPECT_HEX(bl_permute_bytes(low, high, selector), model_permute(low, high, selector),
                   "bl_permute_bytes(0x%08x, 0x%08x, 0x%04x)", low, high, selector);
    }
}

Test(packed, lookup_nibbles) {
    uint32_t table[4] = {0xA3A2A1A0, 0xA7A6A5A4, 0xABAAA9A8, 0xAFAEADAC};
    uint64_t seed = 2;
    for (int trial = 0; trial < TRIALS; trial++) {
        if (trial >= 128)
            random_bytes(table, sizeof table, &seed);
        const uint32_t indices = trial_word(trial, &seed);
        EXPECT_HEX(bl_lookup_nibbles(table, indices), model_lookup(table, indices),
                   "bl_lookup_nibbles({0x%08x, 0x%08x, 0x%08x, 0x%08x}, 0x%04x)", table[0],
                   table[1], table[2], table[3], indices);
    }
}

Test(packed, logic_of_three) {
    uint64_t seed = 3;
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        const uint32_t a = trial < 256 ? BL_LOGIC_A : random_u32(&seed);
        const uint32_t b = trial < 256 ? BL_LOGIC_B : random_u32(&seed);
        const uint32_t c = trial < 256 ? BL_LOGIC_C : random_u32(&seed);
        EXPECT_HEX(bl_logic3(a, b, c, trial % 256), model_logic3(a, b, c, trial % 256),
                   "bl_logic3(0x%08x, 0x%08x, 0x%08x, 0x%02x)", a, b, c, trial % 256);
        EXPECT_HEX(BL_LOGIC3(a, b, c, ~(BL_LOGIC_A & BL_LOGIC_B) ^ BL_LOGIC_C), ~(a & b) ^ c,
                   "BL_LOGIC3(0x%08x, 0x%08x, 0x%08x, ~(A & B) ^ C)", a, b, c);
        EXPECT_HEX(bl_select_bits(a, b, c), model_select(a, b, c),
                   "bl_select_bits(0x%08x, 0x%08x, 0x%08x)", a, b, c);
    }
}

static void check_dot4(uint32_t a, uint32_t b, int32_t sum) {
    EXPECT_INT(bl_dot4_i8(a, b, sum), model_dot4(a, b, sum), "bl_dot4_i8(0x%08x, 0x%08x, %d)", a, b,
               sum);
    EXPECT_INT(bl_dot4_u8_i8(a, b, sum), model_mixed_dot4(a, b, sum),
               "bl_dot4_u8_i8(0x%08x, 0x%08x, %d)", a, b, sum);
}

Test(packed, dot4) {
    uint64_t seed = 4;
    for (int trial = 0; trial < TRIALS; trial++)
        check_dot4(trial_word(trial, &seed), trial < 128 ? 0xFD05FF02 : random_u32(&seed),
                   trial % 2 * 100);
    check_dot4(0x80808080, 0x80808080, 0);
    check_dot4(0x80808080, 0x80808080, INT32_MAX);
    check_dot4(0x80808080, 0x7F7F7F7F, INT32_MIN);
}

Test(packed, interleave) {
    uint64_t seed = 5;
    for (int trial = 0; trial < TRIALS; trial++) {
        const uint32_t word = trial == 0 ? 0x76543210 : random_u32(&seed);
        const uint32_t stored = model_interleave(word);
        EXPECT_HEX(bl_interleave_nibbles(word), stored, "bl_interleave_nibbles(0x%08x)", word);
        EXPECT_HEX(bl_deinterleave_nibbles(stored), word, "bl_deinterleave_nibbles(0x%08x)",
                   stored);
    }
}

static void check_integers(void (*convert)(uint32_t *, uint32_t, int), const char *name, int bits,
                           bl_format format) {
    uint64_t seed = 6;
    for (int trial = 0; trial < TRIALS; trial++) {
        const uint32_t word = trial == 0 ? 0x76543210 : trial_word(trial, &seed);
        const int zero_point = trial < 128 ? 0 : trial % ((1 << bits) + 1);
        uint32_t pairs[5] = {0};
        convert(pairs, word, zero_point);
        for (int k = 0; k <= 16 / bits; k++) // One more, which must be left alone.
            EXPECT_HEX(pairs[k],
                       k < 16 / bits ? model_integer_pair(format, word, bits, k, zero_point) : 0,
                       "pairs[%d] after %s(pairs, 0x%08x, %d)", k, name, word, zero_point);
    }
}

Test(packed, integers_to_halves) {
    check_integers(bl_u4_to_f16x2, "bl_u4_to_f16x2", 4, BL_F16);
    check_integers(bl_u4_to_bf16x2, "bl_u4_to_bf16x2", 4, BL_BF16);
    check_integers(bl_u8_to_f16x2, "bl_u8_to_f16x2", 8, BL_F16);
    check_integers(bl_u8_to_bf16x2, "bl_u8_to_bf16x2", 8, BL_BF16);
}

static float trial_float(const narrow_model *m, uint64_t *seed) {
    if (random_int(seed, 0, 7) == 0)
        return random_special(seed);
    const uint32_t code = random_u32(seed) % (m->largest + 2);
    return model_narrow_boundary(m, code, random_u32(seed) % MODEL_BOUNDARIES);
}

Test(packed, floats_to_pairs) {
    uint64_t seed = 7;
    for (int i = 0; i < NARROW_COUNT; i++) {
        const narrow_model *const m = &narrow_models[i];
        for (int trial = 0; trial < TRIALS; trial++) {
            const float low = trial == 0 ? 1 : trial_float(m, &seed);
            const float high = trial == 0 ? -2 : trial_float(m, &seed);
            EXPECT_HEX(bl_f16x2_from_f32(low, high), model_pair(BL_F16, low, high, false),
                       "bl_f16x2_from_f32(%.9g, %.9g)", low, high);
            EXPECT_HEX(bl_bf16x2_from_f32(low, high), model_pair(BL_BF16, low, high, false),
                       "bl_bf16x2_from_f32(%.9g, %.9g)", low, high);
            EXPECT_HEX(bl_narrow_encode_pair(low, high, bl_narrow_format(m->format)),
                       model_pair(m->format, low, high, true),
                       "bl_narrow_encode_pair(%.9g, %.9g, %s)", low, high, m->name);
        }
    }
}

static void check_pair(uint32_t pair, const narrow_model *m) {
    const bl_narrow format = bl_narrow_format(m->format);
    float x[2] = {0};
    bl_narrow_decode_pair(x, pair, format);
    for (int i = 0; i < 2; i++) {
        const float value = model_pair_value(m->format, pair, i);
        EXPECT_REAL(x[i], value, "x[%d] after bl_narrow_decode_pair(x, 0x%x, %s)", i, pair,
                    m->name);
        if (m->bits <= 8 && m->format != BL_E8M0)
            EXPECT_REAL(model_pair_value(BL_F16, bl_narrow_pair_to_f16x2(pair, format), i), value,
                        "half %d of bl_narrow_pair_to_f16x2(0x%x, %s)", i, pair, m->name);
    }
}

Test(packed, pairs_to_floats) {
    uint64_t seed = 8;
    for (int i = NARROW_COUNT - 1; i >= 0; i--)
        for (int trial = 0; trial < TRIALS; trial++)
            check_pair(trial_word(trial, &seed), &narrow_models[i]);
}

static void check_swizzle(uint32_t index, int bits, int base, int shift) {
    EXPECT_INT(bl_swizzle(index, bits, base, shift), model_swizzle(index, bits, base, shift),
               "bl_swizzle(%u, %d, %d, %d)", index, bits, base, shift);
}

Test(packed, swizzle) {
    for (uint32_t index = 0; index < 2048; index++)
        check_swizzle(index, 5, 0, 5);
    uint64_t seed = 9;
    for (int bits = 0; bits <= 15; bits++)
        for (int shift = bits; bits + shift <= 31; shift++)
            for (int base = 0; bits + shift + base <= 31; base++)
                check_swizzle(random_u32(&seed), bits, base, shift);
}
