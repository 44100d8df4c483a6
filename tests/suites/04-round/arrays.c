#include "checks.h"

/* The pattern over and over, so that it reaches a loop's vector body as well as its scalar tail. */
static void check_repeated(call c, const float *x, const int8_t *expected) {
    float many[203];
    int8_t many_expected[COUNT(many)];
    for (size_t i = 0; i < COUNT(many); i++) {
        many[i] = x[i % c.n];
        many_expected[i] = expected[i % c.n];
    }
    check_output(c, x, NULL, expected);
    c.n = COUNT(many);
    check_output(c, many, NULL, many_expected);
}

/* Each tie in the range of int16, and the float or double on either side of it. */
static void check_every_tie(void) {
    enum { N = 3 * 65535 };
    static float floats[N];
    static double doubles[N];
    static int16_t expected[N];
    for (int below = INT16_MIN, i = 0; below < INT16_MAX; below++) {
        const int answers[] = {below, below % 2 ? below + 1 : below, below + 1};
        for (int side = -1; side <= 1; side++, i++) {
            const float tie = (float)below + 0.5F;
            floats[i] = nextafterf(tie, tie + (float)side);
            doubles[i] = nextafter(below + 0.5, below + 0.5 + side);
            expected[i] = (int16_t)answers[side + 1];
        }
    }
    check_output((call){TO_FIXED, N, .format = BL_I16, .scale = 1}, floats, NULL, expected);
    check_output((call){TO_FIXED_F64, N, .format = BL_I16, .scale_f64 = 1}, doubles, NULL,
                 expected);
}

Test(round, known_answers) {
    check_repeated((call){TO_FIXED, 1, .format = BL_I8, .scale = 1}, (float[]){3.7F},
                   (int8_t[]){4});
    // The product rounds to 2.5, a tie. Fused into the magic add, it would stay above and give 3.
    check_repeated((call){TO_FIXED, 1, .format = BL_I8, .scale = 25}, (float[]){0.1F},
                   (int8_t[]){2});
    check_repeated((call){TO_FIXED, 4, .format = BL_I8, .scale = 1},
                   (float[]){0.5F, 1.5F, 2.5F, -2.5F}, (int8_t[]){0, 2, 2, -2});
    check_output((call){TO_FIXED_F64, 1, .format = BL_I8, .scale_f64 = 25}, (double[]){0.1}, NULL,
                 (int8_t[]){2});
    check_every_tie();
}
