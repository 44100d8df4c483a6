#include <bitlane/fixed.h>

#include <lab/kit/lab.h>

#include <math.h>

static const bl_range int8 = {-128, 127};

static void expect_range(bl_range range, int32_t min, int32_t max) {
    lab_expect("{min, max}", &range, (int32_t[]){min, max}, 2, LAB_I32);
}

// 0, 0.25, -0.25, 0.5 and so on to past the ends of int8, and then the floats that cause trouble.
enum { QUARTERS = 1100, INPUTS = QUARTERS + 5 };

static float nth_input(int i) {
    static const float awkward[] = {3e9f, -2e7f, INFINITY, -INFINITY, NAN};
    const int quarters = i % 2 ? (i + 1) / 2 : -i / 2;
    return i < QUARTERS ? (float)quarters / 4 : awkward[i - QUARTERS];
}

static int64_t model(float x, int zero_point, int min) {
    return (int64_t)fmin(fmax((isnan(x) ? 0.0 : rintf(x)) + zero_point, min), 127);
}

Test(basics, 1_saturates) {
    for (int bits = 2, count = 4; bits <= 22; bits++, count *= 2) {
        lab_case("bl_int_range(%d)", bits);
        expect_range(bl_int_range(bits), -count / 2, count / 2 - 1);
        lab_case("bl_uint_range(%d)", bits);
        expect_range(bl_uint_range(bits), 0, count - 1);
        lab_case("bl_symmetric({%d, %d})", -count / 2, count / 2 - 1);
        expect_range(bl_symmetric((bl_range){-count / 2, count / 2 - 1}), 1 - count / 2,
                     count / 2 - 1);
        lab_case("bl_symmetric({0, %d})", count - 1);
        expect_range(bl_symmetric((bl_range){0, count - 1}), 0, count - 1);
    }
    for (int i = 0; i < INPUTS; i++) {
        lab_case("bl_saturate_f32(%g, {-128, 127})", nth_input(i));
        lab_expect_int(bl_saturate_f32(nth_input(i), int8), model(nth_input(i), 0, -128), LAB_I8);
    }
}

Test(basics, 2_scales) {
    for (int i = 0; i < INPUTS; i++) {
        const float x = nth_input(i);
        lab_case("bl_fixed_from_f32(%g, 2, {-128, 127})", x);
        lab_expect_int(bl_fixed_from_f32(x, 2, int8), model(x * 2, 0, -128), LAB_I8);
        lab_case("bl_normalized_from_f32(%g, {-128, 127})", x);
        lab_expect_int(bl_normalized_from_f32(x, int8), model(x * 127, 0, -127), LAB_I8);
        lab_case("bl_linear_from_f32(%g, 0.5, 1, {-128, 127})", x);
        lab_expect_int(bl_linear_from_f32(x, 0.5f, 1, int8), model(x * 2, 1, -128), LAB_I8);
    }
}
