#include <bitlane/half.h>
#include <bitlane/narrow.h>

#include "expect.h"
#include "model_narrow.h"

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
