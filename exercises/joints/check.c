#include "given.h"

#include <lab/kit/device.h>

enum { MOST = 320 }; // Enough for the totals to outgrow 16 bits.

static void check(const int8_t *values, unsigned n, const char *what) {
    int32_t expected[JOINTS * MOST];
    for (unsigned i = 0; i < JOINTS * n; i++)
        expected[i] = values[i] + (i % n ? expected[i - 1] : 0);
    lab_case("integrate(positions, steps, %u), %s", n, what);
    const int8_t *steps = lab_device_at(values, JOINTS * n, 0);
    int32_t *positions = lab_device_output(JOINTS * n, LAB_I32);
    const bl_sim_counts used = lab_run(integrate(positions, steps, n));
    lab_expect("positions", lab_fetch(positions), expected, JOINTS * n, LAB_I32);
    if (n > 64) {
        lab_budget("mma instructions", lab_instructions(LAB_MMA), 5 * n / 32);
        lab_budget("load instructions", used.loads.requests, 4 * n / 32);
    }
    lab_require_made_by(LAB_MMA, positions, integrate(positions, steps, n));
}

static void check_length(unsigned n) {
    int8_t values[JOINTS * MOST];
    for (unsigned i = 0; i < JOINTS * n; i++)
        values[i] = (int8_t)(i / n + 1);
    check(values, n, "where each step of joint j is j + 1");
    lab_random_bytes(values, JOINTS * n);
    check(values, n, "with random steps");
}

Test(joints, 1_scans_32_steps) {
    check_length(32);
}

Test(joints, 2_scans_64_steps) {
    check_length(64);
}

Test(joints, 3_scans_any_number_within_the_budget) {
    check_length(96);
    int8_t values[JOINTS * MOST];
    memset(values, -128, sizeof values);
    check(values, MOST, "where every step is -128");
}
