#include <bitlane/half.h>
#include <bitlane/narrow.h>

#include "expect.h"
#include "model_narrow.h"

#include <stdio.h>

/* Inlined, so that the format is a constant and the loop takes seconds, not minutes. */
__attribute__((always_inline)) static inline void check_one(float x, bl_format name,
                                                            uint32_t want) {
    const bl_narrow format = bl_narrow_format(name);
    const char *const text = narrow_model_of(name)->name;
    EXPECT_HEX(bl_narrow_encode(x, format), want, "bl_narrow_encode(%a, %s)", x, text);
    if (name == BL_F16)
        EXPECT_HEX(bl_f16_saturate_f32(x), want, "bl_f16_saturate_f32(%a)", x);
    if (name == BL_BF16)
        EXPECT_HEX(bl_bf16_saturate_f32(x), want, "bl_bf16_saturate_f32(%a)", x);
    else if (name != BL_E8M0)
        EXPECT_HEX(bl_narrow_encode_magic(x, format), want, "bl_narrow_encode_magic(%a, %s)", x,
                   text);
}

/*
 * Walks up through every float from a sixteenth of the first step to four times the largest value.
 * The code rises by one at each midpoint, or just after it if the code is even.
 */
__attribute__((always_inline)) static inline void check_every_float(bl_format name) {
    const narrow_model *const m = narrow_model_of(name);
    uint32_t bits = bits_of((float)(model_narrow_magnitude(m, 1) / 16));
    for (uint32_t code = 0; code <= m->largest; code++) {
        const double value = model_narrow_magnitude(m, code);
        const double above = model_narrow_magnitude(m, code + 1);
        const bool keeps_tie = code % 2 == 0 && name != BL_E8M0;
        const float last = (float)(code < m->largest ? (value + above) / 2 : 4 * value);
        for (const uint32_t end = bits_of(last) + keeps_tie; bits < end; bits++)
            check_one(float_of(bits), name, code);
    }
}

Test(huge, every_float_in_each_narrow_range) {
    check_every_float(BL_F16);
    check_every_float(BL_BF16);
    check_every_float(BL_E4M3);
    check_every_float(BL_E5M2);
    check_every_float(BL_E2M3);
    check_every_float(BL_E3M2);
    check_every_float(BL_E2M1);
    check_every_float(BL_E8M0);
}

static void check_own_format(int exponent_bits, int mantissa_bits, bl_specials specials) {
    const int bias = (1 << (exponent_bits - 1)) - 1;
    const bl_narrow format = {exponent_bits, mantissa_bits, bias, specials, false};
    const uint32_t highest = (UINT32_C(1) << (exponent_bits + mantissa_bits)) - 1;
    narrow_model m = {"", BL_F16, 1 + exponent_bits + mantissa_bits, mantissa_bits, bias, highest,
                      0,  0};
    if (specials != BL_SPECIALS_NONE) {
        m.nan = highest;
        m.infinity = specials == BL_SPECIALS_IEEE ? highest >> mantissa_bits << mantissa_bits : 0;
        m.largest = (m.infinity ? m.infinity : m.nan) - 1;
    }
    char name[32];
    snprintf(name, sizeof name, "e%dm%d, specials %d", exponent_bits, mantissa_bits, specials);

    // Every code near the two ends, and a sample between them.
    for (uint32_t code = 0; code <= highest; code += code < 64 || highest - code < 128 ? 1 : 61) {
        EXPECT_REAL(bl_narrow_decode(code, format), model_narrow_decode(&m, code),
                    "bl_narrow_decode(0x%x, %s)", code, name);
        for (size_t which = 0; which < MODEL_BOUNDARIES; which++) {
            const float x = model_narrow_boundary(&m, code, which);
            const uint32_t want = model_narrow_encode(&m, x, true);
            EXPECT_HEX(bl_narrow_encode(x, format), want, "bl_narrow_encode(%a, %s)", x, name);
            EXPECT_HEX(bl_narrow_encode_nonsaturating(x, format), model_narrow_encode(&m, x, false),
                       "bl_narrow_encode_nonsaturating(%a, %s)", x, name);
            if (exponent_bits <= 5)
                EXPECT_HEX(bl_narrow_encode_magic(x, format), want,
                           "bl_narrow_encode_magic(%a, %s)", x, name);
        }
    }
}

Test(narrow, every_format_that_a_caller_may_describe) {
    for (int exponent_bits = 2; exponent_bits <= 8; exponent_bits++)
        for (int mantissa_bits = 1; mantissa_bits <= 10; mantissa_bits++) {
            check_own_format(exponent_bits, mantissa_bits, BL_SPECIALS_IEEE);
            if (exponent_bits < 8) {
                check_own_format(exponent_bits, mantissa_bits, BL_SPECIALS_NAN);
                check_own_format(exponent_bits, mantissa_bits, BL_SPECIALS_NONE);
            }
        }
}
