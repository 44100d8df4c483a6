#include "given.h"

#include <lab/kit/lab.h>

#include <math.h>

enum { STEPS = 1 << PARAM_MANTISSA };

static void check_exponent(int e) {
    for (int m = 0; m < STEPS; m++) {
        const uint32_t code = (uint32_t)(e * STEPS + m);
        const float f = (float)m / STEPS;
        lab_case("decode_channel(0x%x), where e = %d and m = %d", code, e, m);
        lab_show("code", &code, 1, lab_hex(16));
        const float actual = decode_channel(code);
        if (e < 31)
            lab_expect_f32(actual, e ? ldexpf(1 + f, e - 15) : ldexpf(f, -14));
        else if (m == 0 || !isnan(actual))
            lab_expect_f32(actual, m ? NAN : INFINITY);
    }
}

Test(texel, 1_decodes_normal_values) {
    for (int i = 0; i < 30; i++)
        check_exponent(1 + (i + 14) % 30); // From 1.0 onward.
}

Test(texel, 2_decodes_the_lowest_and_highest_exponents) {
    check_exponent(0);
    check_exponent(31);
}
