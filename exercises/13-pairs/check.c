#include "given.h"

#include <lab/kit/lab.h>

enum { MOST = 100 };

static void check(const int8_t *data, size_t n) {
    uint8_t expected[MOST / 2] = {0};
    for (size_t i = 0; i < n; i++)
        lab_put(expected, i, lab_int(4), data[i]);

    lab_case("pack_pairs(packed, values, %zu)", n);
    const int8_t *values = lab_input("values", data, n, LAB_I8);
    uint8_t *packed = lab_output(n, lab_int(4));
    pack_pairs(packed, values, n);
    lab_expect("packed", packed, expected, n, lab_int(4));
}

Test(pairs, 1_packs_every_pair) {
    for (int byte = 0; byte < 256; byte++) {
        const int8_t pair[2] = {(int8_t)lab_get(&byte, 0, lab_int(4)),
                                (int8_t)lab_get(&byte, 1, lab_int(4))};
        check(pair, 2);
    }
}

static void check_lengths(int least) {
    int8_t values[MOST];
    for (size_t n = 0; n <= MOST; n++) {
        for (size_t i = 0; i < n; i++)
            values[i] = (int8_t)(least + (int)(lab_random() % (uint64_t)(8 - least)));
        check(values, n);
    }
}

Test(pairs, 2_packs_every_length) {
    check_lengths(0);
}

Test(pairs, 3_packs_every_length_with_signs) {
    check_lengths(-8);
}
