#include <bitlane/round.h>

#include "expect.h"

enum { TWO_TO_THE_22 = 0x4A800000 };

Test(round, every_float_in_the_magic_range) {
    for (uint32_t bits = 0; bits <= TWO_TO_THE_22; bits++) {
        const float x = float_of(bits);
        const long nearest = lrintf(x);
        EXPECT_INT(bl_round_f32(x), nearest, "bl_round_f32(%.9g)", x);
        EXPECT_INT(bl_round_f32(-x), -nearest, "bl_round_f32(%.9g)", -x);
    }
    for (int32_t i = -(1 << 22); i <= 1 << 22; i++)
        EXPECT_REAL(bl_int_to_f32(i), i, "bl_int_to_f32(%d)", i);
}

Test(huge, every_float_by_the_other_rounding_rules) {
    for (uint32_t bits = 0; bits < TWO_TO_THE_22; bits++) {
        const float x = float_of(bits);
        const long away = lroundf(x);
        EXPECT_INT(bl_round_away_f32(x), away, "bl_round_away_f32(%.9g)", x);
        EXPECT_INT(bl_round_away_f32(-x), -away, "bl_round_away_f32(%.9g)", -x);
        EXPECT_INT(bl_round_f64(x), lrintf(x), "bl_round_f64(%.9g)", x);
    }
}
