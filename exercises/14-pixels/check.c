#include "given.h"

#include <lab/kit/lab.h>

#define PIXEL lab_uint(PARAM_BITS)

static void check(const uint8_t *bytes, size_t n, size_t i) {
    lab_case("pixel_at(row, %zu) in a row of %zu", i, n);
    const uint8_t *row = lab_input("row", bytes, n, PIXEL);
    lab_expect_int(pixel_at(row, i), lab_get(bytes, i, PIXEL), PIXEL);
}

Test(pixels, 1_reads_the_first_pixel) {
    for (uint32_t bits = 0; bits < 1 << 16; bits++)
        check((const uint8_t *)&bits, 2, 0);
}

Test(pixels, 2_reads_every_pixel_of_a_row) {
    uint8_t bytes[200];
    for (size_t n = 1; n <= 100; n++) {
        lab_random_bytes(bytes, sizeof bytes);
        for (size_t i = 0; i < n; i++)
            check(bytes, n, i);
    }
}
