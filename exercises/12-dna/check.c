#include "given.h"

#include <lab/kit/lab.h>

static void check(const uint8_t *before, size_t n, size_t i) {
    const lab_type type = lab_msb_first(lab_uint(2));
    for (int code = 0; code < 4; code++) {
        const char base = "PARAM_CODES"[code];
        uint8_t expected[32];
        memcpy(expected, before, lab_size(n, type));
        lab_put(expected, i, type, code);

        lab_case("set_base(genome, %zu, '%c')", i, base);
        uint8_t *genome = lab_input("before", before, n, type);
        set_base(genome, i, base);
        lab_expect("genome", genome, expected, n, type);
    }
}

Test(dna, 1_changes_one_base_of_a_byte) {
    for (int byte = 0; byte < 256; byte++)
        for (size_t i = 0; i < 4; i++)
            check(&(uint8_t){(uint8_t)byte}, 4, i);
}

Test(dna, 2_changes_one_base_of_a_genome) {
    uint8_t genome[32];
    lab_random_bytes(genome, sizeof genome);
    for (size_t n = 8; n <= 4 * sizeof genome; n += 4)
        for (size_t i = 0; i < n; i++)
            check(genome, n, i);
}
