#include "given.h"

#include <lab/kit/device.h>

enum { MOST = 4 * 128 + 3 };

#define SAMPLE lab_hex(16)

static bl_sim_counts check(size_t n) {
    int16_t data[2 * MOST];
    int16_t expected[2][MOST];
    lab_random_bytes(data, n * 4);
    for (size_t i = 0; i < 2 * n; i++)
        expected[i % 2][i / 2] = data[i];

    lab_case("split_stereo(left, right, samples, %zu)", n);
    const int16_t *samples = lab_device_input("samples", data, 2 * n, SAMPLE);
    int16_t *left = lab_device_output(n, SAMPLE);
    int16_t *right = lab_device_output(n, SAMPLE);
    const bl_sim_counts used = lab_run(split_stereo(left, right, samples, n));
    lab_expect("left", lab_fetch(left), expected[0], n, SAMPLE);
    lab_expect("right", lab_fetch(right), expected[1], n, SAMPLE);
    return used;
}

Test(stereo, 1_splits_any_length) {
    for (size_t n = 4; n <= 300; n *= 4)
        check(n);
    for (size_t n = 1; n <= MOST; n += n < 10 ? 1 : 123)
        check(n);
}

Test(stereo, 2_meets_the_budget) {
    for (size_t left_over = 0; left_over <= 3; left_over += 3) {
        const bl_sim_counts used = check(4 * 128 + left_over);
        lab_budget("load instructions", used.loads.requests, 4 + 2 * left_over);
        lab_budget("store instructions", used.stores.requests + used.atomics, 8 + 2 * left_over);
    }
}
