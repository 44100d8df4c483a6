#include "given.h"

#include <lab/kit/lab.h>

#include <math.h>

enum { STEPS = 1 << PARAM_MANTISSA, EXPONENTS = 1 << PARAM_EXPONENT };

Test(widen, 1_decodes_every_code) {
    for (int sign = 0; sign < 2; sign++)
        for (int e = 0; e < EXPONENTS; e++)
            for (int m = 0; m < STEPS; m++) {
                const uint32_t code = (uint32_t)((sign * EXPONENTS + e) * STEPS + m);
                const float f = (float)m / STEPS;
                const float value = e ? ldexpf(1 + f, e - PARAM_BIAS) : ldexpf(f, 1 - PARAM_BIAS);
                lab_case("widen(0x%x): sign %d, exponent %d, mantissa %d", code, sign, e, m);
                lab_show("code", &code, 1, LAB_BYTES);
                lab_expect_f32(widen(code), sign ? -value : value);
            }
}
