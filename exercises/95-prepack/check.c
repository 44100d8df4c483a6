#include "given.h"

#include <lab/kit/lab.h>

// Shows the weights that the kernel would get: pair k has nibbles k and k + 4, each less 8.
static void check(const int8_t *weights) {
    uint32_t words[2];
    memcpy(words, weights, sizeof words);
    lab_case("prepack(0x%08x, 0x%08x), as the kernel reads it", words[0], words[1]);
    lab_show("weights", weights, 8, LAB_I8);
    const uint32_t word = prepack(words[0], words[1]);
    int8_t read[8];
    for (size_t i = 0; i < 8; i++)
        read[i] = (int8_t)(lab_get(&word, i / 2 + i % 2 * 4, lab_uint(4)) - 8);
    lab_expect("read", read, weights, 8, LAB_I8);
}

Test(prepack, 1_keeps_the_order) {
    check((const int8_t[8]){0});
    check((const int8_t[]){0, 1, 2, 3, 4, 5, 6, 7});
}

Test(prepack, 2_keeps_any_weight_beside_any_others) {
    for (int place = 0; place < 8; place++)
        for (int8_t weight = 7; weight >= -8; weight--) {
            int8_t weights[8] = {0};
            weights[place] = weight;
            check(weights);
        }
    for (int trial = 0; trial < 500; trial++) {
        int8_t weights[8];
        for (int i = 0; i < 8; i++)
            weights[i] = (int8_t)((int)(lab_random() % 16) - 8);
        check(weights);
    }
}
