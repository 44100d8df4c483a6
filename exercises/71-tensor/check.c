#include "given.h"

#include <lab/kit/lab.h>

#include <math.h>

enum { STEP = 1 << (23 - PARAM_KEPT) };

static float model(float x) {
    if (isnan(x))
        return bl_f32_from_bits(0x7FFFFFFF);
    if (x == 0 || isinf(x))
        return x;
    const int exponent = ilogbf(x) > -126 ? ilogbf(x) : -126;
    const double step = ldexp(1, exponent - PARAM_KEPT);
    return (float)(rint(x / step) * step);
}

static void check(uint32_t bits) {
    const float x = bl_f32_from_bits(bits);
    lab_case("shorten(%.9g)", x);
    lab_show("x", &x, 1, LAB_F32);
    lab_expect_f32(shorten(x), model(x));
}

// Both signs of a value that is already short, and of what lies between it and the next.
static void check_from(uint32_t bits) {
    static const uint32_t offsets[] = {0, 1, STEP / 2 - 1, STEP / 2, STEP / 2 + 1, STEP - 1};
    for (uint32_t sign = 0; sign < 2; sign++)
        for (size_t i = 0; i < sizeof offsets / sizeof *offsets; i++)
            check(sign << 31 | (bits + offsets[i]));
}

Test(tensor, 1_rounds_to_nearest_even) {
    check_from(bl_f32_bits(1));
    check_from(bl_f32_bits(1) + STEP);
    for (int trial = 0; trial < 2000; trial++)
        check_from((uint32_t)(lab_random() % 0x7F800000) / STEP * STEP);
}

Test(tensor, 2_handles_the_ends_of_every_exponent) {
    for (uint32_t exponent = 0; exponent < 256; exponent++) {
        check_from(exponent << 23);
        check_from(((exponent + 1) << 23) - STEP);
    }
}
