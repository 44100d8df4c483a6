#include "given.h"

#include <lab/kit/lab.h>

static void check(const uint8_t *bytes, size_t n, size_t i) {
    lab_case("weight_at(weights, %zu)", i);
    const uint8_t *weights = lab_input("weights", bytes, n, lab_int(4));
    lab_expect_int(weight_at(weights, i), lab_get(bytes, i, lab_int(4)), LAB_I8);
}

Test(nibbles, 1_reads_both_halves_of_a_byte) {
    for (size_t i = 0; i < 2; i++)
        for (int byte = 0; byte < 256; byte++)
            check(&(uint8_t){(uint8_t)byte}, 2, i);
}

Test(nibbles, 2_reads_every_element_of_an_array) {
    uint8_t bytes[150];
    lab_random_bytes(bytes, sizeof bytes);
    for (size_t n = 4; n <= 2 * sizeof bytes; n += 2)
        for (size_t i = 0; i < n; i++)
            check(bytes, n, i);
}
