#include "check_every_input.h"

static const char *run_on_host(packed_output *out, const packed_input *in, unsigned n) {
    for (unsigned i = 0; i < n; i++)
        apply_packed(&out[i], &in[i]);
    return NULL;
}

Test(packed, every_input) {
    check_every_input(run_on_host);
}

/* What the interleave is for. */
Test(packed, interleaved_nibbles_come_back_in_order) {
    uint32_t pairs[4];
    bl_u4_to_f16x2(pairs, bl_interleave_nibbles(0x76543210), 0);
    for (int j = 0; j < 8; j++)
        EXPECT_REAL(model_pair_value(BL_F16, pairs[j / 2], j % 2), j, "element %d", j);
}

/* What the swizzle is for, in the two tiles that its comment names. */
Test(packed, a_swizzled_column_lies_in_every_bank) {
    for (uint32_t column = 0; column < 32; column++) {
        uint32_t banks_of_words = 0, banks_of_vectors = 0;
        for (uint32_t row = 0; row < 32; row++)
            banks_of_words |= 1U << bl_swizzle(32 * row + column, 5, 0, 5) % 32;
        for (uint32_t row = 0; row < 8; row++)
            banks_of_vectors |= 15U << bl_swizzle(128 * row + column % 8 * 16, 3, 4, 3) / 4 % 32;
        EXPECT_HEX(banks_of_words, UINT32_MAX, "the banks of column %u", column);
        EXPECT_HEX(banks_of_vectors, UINT32_MAX, "the banks of vectors' column %u", column % 8);
    }
}

/* Formats of a user's own, beside those that have instructions. The codes are narrow.h's. */
Test(packed, pairs_of_other_formats) {
    static const bl_narrow formats[] = {{3, 4, 3, BL_SPECIALS_IEEE, false},
                                        {4, 3, 7, BL_SPECIALS_IEEE, false},
                                        {4, 3, 7, BL_SPECIALS_NONE, false},
                                        {5, 1, 15, BL_SPECIALS_IEEE, false},
                                        {3, 1, 3, BL_SPECIALS_NONE, false}};
    for (size_t i = 0; i < COUNT(formats); i++) {
        const int bits = 1 + formats[i].exponent_bits + formats[i].mantissa_bits;
        for (uint32_t pair = 0; pair < 65536; pair++)
            for (int half = 0; half < 2; half++)
                EXPECT_REAL(
                    model_pair_value(BL_F16, bl_narrow_pair_to_f16x2(pair, formats[i]), half),
                    bl_narrow_decode(pair >> half * bits, formats[i]),
                    "half %d of bl_narrow_pair_to_f16x2(0x%x, formats[%zu])", half, pair, i);
    }
}
