#include "given.h"

#include <lab/kit/lab.h>

static void check(const uint8_t *bytes) {
    static const size_t places[] = {PARAM_RED, PARAM_GREEN, PARAM_BLUE};
    lab_case("to_rgb(rgb, pixels), shown as bytes");
    const uint32_t *pixels = lab_input("pixels", bytes, 16, LAB_BYTES);
    uint32_t *rgb = lab_output(12, LAB_BYTES);
    to_rgb(rgb, pixels);
    uint8_t expected[12];
    for (size_t i = 0; i < 12; i++) {
        expected[i] = bytes[i / 3 * 4 + places[i % 3]];
        lab_feed(i, "pixels", i / 3 * 4 + places[i % 3], 1);
    }
    lab_expect("rgb", rgb, expected, 12, LAB_BYTES);
}

Test(bgra, 1_moves_every_byte_to_its_place) {
    // A byte's digits are its pixel and its place, each counted from 1.
    uint8_t bytes[16];
    for (int i = 0; i < 16; i++)
        bytes[i] = (uint8_t)(0x11 + i / 4 * 16 + i % 4);
    check(bytes);
    for (int trial = 0; trial < 100; trial++) {
        lab_random_bytes(bytes, sizeof bytes);
        check(bytes);
    }
}
