#include <bitlane/round.h>

#include <lab/kit/lab.h>

#include <math.h>

// 0, 0.25, -0.25, 0.5, -0.5 and so on.
static float nth_quarter(int i) {
    const int quarters = i % 2 ? (i + 1) / 2 : -i / 2;
    return (float)quarters / 4;
}

Test(basics, 1_rounds) {
    for (int i = 0; i < 200; i++) {
        const float x = nth_quarter(i);
        lab_case("bl_round_f32(%g)", x);
        lab_expect_int(bl_round_f32(x), lrintf(x), LAB_I32);
        lab_case("bl_round_f64(%g)", x);
        lab_expect_int(bl_round_f64(x), lrintf(x), LAB_I32);
    }
    for (int i = 0; i < 200; i++) {
        const float x = nth_quarter(i);
        lab_case("bl_round_f32(x + 0.25f), with x = %g", x);
        lab_expect_int(bl_round_f32(x + 0.25f), lrintf(x + 0.25f), LAB_I32);
    }
}

Test(basics, 2_goes_backward) {
    for (int k = 0; k < 200; k++) {
        const int32_t i = (int32_t)(4 * nth_quarter(k));
        lab_case("bl_int_to_f32(%d)", i);
        lab_expect_f32(bl_int_to_f32(i), (float)i);
        lab_case("bl_int_to_f64(%d)", i);
        lab_expect_f64(bl_int_to_f64(i), i);
        lab_case("bl_int_to_f32(%d) + 0.25f", i);
        lab_expect_f32(bl_int_to_f32(i) + 0.25f, (float)i + 0.25f);
    }
}

Test(basics, 3_rounds_by_other_rules) {
    for (int i = 0; i < 200; i++) {
        const float x = i == 0 ? 0.49999997f : nth_quarter(i);
        lab_case("bl_round_away_f32(%.9g)", x);
        lab_expect_int(bl_round_away_f32(x), lroundf(x), LAB_I8);
    }
    for (int i = 0; i < 200; i++)
        for (uint32_t quarters = 0; quarters < 4; quarters++) {
            const float x = nth_quarter(i);
            const long magnitude = (lrintf(fabsf(x) * 4) + quarters) / 4;
            lab_case("bl_round_stochastic_f32(%g, 0x%08x)", x, quarters << 30);
            lab_expect_int(bl_round_stochastic_f32(x, quarters << 30),
                           x < 0 ? -magnitude : magnitude, LAB_I8);
        }
}
