#include "given.h"

#include <lab/kit/lab.h>

#include <math.h>

static void check(const float *values, const char *what) {
    bl_q4_0 expected;
    bl_q4_0_encode(&expected, values);
    lab_case("encode_block(block, x), where %s", what);
    const float *x = lab_input("x", values, 32, LAB_F32);
    bl_q4_0 *block = lab_output(sizeof *block, LAB_BYTES);
    encode_block(block, x);
    lab_expect("block", block, &expected, sizeof expected, LAB_BYTES);
}

static void check_random(float limit, const char *what) {
    float x[32];
    for (int j = 0; j < 32; j++)
        x[j] = lab_random_f32(-limit, limit);
    check(x, what);
}

Test(silence, 1_gives_the_bytes_of_ggml) {
    check((float[32]){[0] = -8, [1] = 3, [16] = 5}, "x[0] = -8, x[1] = 3 and x[16] = 5");
    check((float[32]){[0] = -8, [1] = 8}, "x[0] = -8 and x[1] = 8");
    for (int trial = 0; trial < 500; trial++)
        check_random(ldexpf(1, trial % 17), "x is random");
}

Test(silence, 2_encodes_silent_blocks) {
    float x[32] = {0};
    check(x, "x is all 0");
    for (int j = 0; j < 32; j++)
        x[j] = 1e-38F;
    check(x, "x is all 1e-38");
    for (int exponent = 0; exponent > -149; exponent--)
        check_random(ldexpf(1, exponent), "x is small");
}
