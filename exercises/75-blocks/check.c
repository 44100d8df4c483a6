#include <bitlane/blocks.h>

#include <lab/kit/lab.h>

#include <math.h>

Test(basics, 1_quantizes_one_value) {
    for (int i = 0; i < 1100; i++) {
        const int quarters = i % 2 ? (i + 1) / 2 : -i / 2;
        const float x = (float)quarters / 4;
        lab_case("bl_q8_0_quantize(%g, 1)", x);
        lab_expect_int(bl_q8_0_quantize(x, 1), lround(fmin(fmax(x, -127), 127)), LAB_I8);
        lab_case("bl_q4_0_quantize(%g, 1)", x);
        lab_expect_int(bl_q4_0_quantize(x, 1), (int)fmin(fmax(x + 8.5, 0), 15), lab_uint(4));
    }
}

Test(basics, 2_lays_out_a_block) {
    const float x[32] = {[0] = -8, [1] = 3, [16] = 5};
    bl_q4_0 expected = {{0x00, 0x3C}, {0xD0, 0x8B}};
    memset(expected.q + 2, 0x88, 14);

    lab_case("bl_q4_0_encode(block, x), where x[0] = -8, x[1] = 3 and x[16] = 5");
    bl_q4_0 *block = lab_output(sizeof *block, LAB_BYTES);
    bl_q4_0_encode(block, x);
    lab_expect("block", block, &expected, sizeof expected, LAB_BYTES);

    lab_case("bl_q4_0_decode(x, block)");
    float *decoded = lab_output(32, LAB_F32);
    bl_q4_0_decode(decoded, lab_input("block", &expected, sizeof expected, LAB_BYTES));
    lab_expect("x", decoded, x, 32, LAB_F32);
}
