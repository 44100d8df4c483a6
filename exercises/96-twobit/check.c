#include "given.h"

#include <lab/kit/lab.h>

static float half_of(uint32_t pair, size_t half) {
    return bl_f16_to_f32((uint16_t)(pair >> 16 * half));
}

uint32_t fma_f16x2(uint32_t a, uint32_t b, uint32_t c) {
    // The product of two f16s is exact as a float.
    return bl_f16x2_from_f32(half_of(a, 0) * half_of(b, 0) + half_of(c, 0),
                             half_of(a, 1) * half_of(b, 1) + half_of(c, 1));
}

static void check(uint32_t word) {
    lab_case("to_halves(pairs, 0x%08x), in the order of the codes", word);
    lab_show("codes", &word, 16, lab_uint(2));
    uint32_t *pairs = lab_output(8, lab_hex(32));
    to_halves(pairs, word);
    float weights[16], expected[16];
    for (size_t i = 0; i < 16; i++) {
        weights[i] = half_of(pairs[i % 8], i / 8) + 0.0F; // Either zero will do.
        expected[i] = (float)(lab_get(&word, i, lab_uint(2)) - PARAM_ZERO);
    }
    lab_expect("weights", weights, expected, 16, LAB_F32);
}

Test(twobit, 1_converts_every_code_in_every_place) {
    for (uint32_t code = 0; code < 4; code++)
        check(code * 0x55555555);
    for (size_t i = 0; i < 400; i++)
        check((uint32_t)lab_pattern(i, 32));
}
