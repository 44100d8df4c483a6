#include "given.h"

#include <lab/kit/device.h>

static void check(const int8_t *values, const char *what, bool has_budget) {
    int32_t expected[VECTORS * VECTORS] = {0};
    for (unsigned i = 0; i < VECTORS * VECTORS; i++)
        for (unsigned k = 0; k < WIDTH; k++)
            expected[i] += values[i / VECTORS * WIDTH + k] * values[i % VECTORS * WIDTH + k];
    lab_case("compare(dots, vectors), %s", what);
    const int8_t *vectors = lab_device_at(values, VECTORS * WIDTH, 0);
    int32_t *dots = lab_device_output(VECTORS * VECTORS, LAB_I32);
    lab_run(compare(dots, vectors));
    lab_expect("dots", lab_fetch(dots), expected, VECTORS * VECTORS, LAB_I32);
    if (has_budget) {
        lab_budget("ldmatrix instructions", lab_instructions(LAB_LDMATRIX), WIDTH / 32);
        lab_budget("mma instructions", lab_instructions(LAB_MMA), WIDTH / 16);
        lab_budget("bytes of shared memory", lab_shared_bytes(), VECTORS * WIDTH);
        lab_budget("turns lost to bank conflicts", lab_bank_conflicts(), 0);
    }
    lab_require_made_by(LAB_MMA, dots, compare(dots, vectors));
    lab_require_made_by(LAB_LDMATRIX, dots, compare(dots, vectors));
}

static void check_random(bool has_budget) {
    int8_t values[VECTORS * WIDTH];
    lab_random_bytes(values, sizeof values);
    check(values, "with random vectors", has_budget);
}

Test(swizzle, 1_finds_every_dot_product) {
    int8_t values[VECTORS * WIDTH] = {0};
    for (int i = 0; i < VECTORS; i++)
        values[i * WIDTH] = (int8_t)(i + 1);
    check(values, "where vector i is {i + 1, 0...}", false);
    memset(values, -128, sizeof values);
    check(values, "where every byte is -128", false);
    check_random(false);
}

Test(swizzle, 2_meets_the_budget) {
    check_random(true);
}
