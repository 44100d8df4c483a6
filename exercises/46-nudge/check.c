#include "given.h"

#include <lab/kit/device.h>

#include <math.h>

#define FIELD lab_uint(PARAM_BITS)

enum { MOST = 512, ONE = PARAM_ONE };

// Small steps in quarters, or steps of any size whose rounding decides the carry.
typedef enum { POSITIVE, SIGNED, ON_THE_EDGE } step_kind;

static float make_step(step_kind kind, int64_t random) {
    if (kind != ON_THE_EDGE)
        return floorf(lab_random_f32(kind == SIGNED ? -8 : 0, 8)) / 4;
    // Within a few quarters of the least `fine` that carries.
    const float whole = floorf(ldexpf(lab_random_f32(-998, 998), -(int)(lab_random() % 10)));
    return whole + (floorf(lab_random_f32(-4, 2)) / 4 - (float)random) / ONE;
}

static bl_sim_counts check(size_t n, step_kind kind) {
    int16_t before[MOST];
    int16_t expected[MOST];
    float values[MOST];
    uint32_t words[MOST / 4];
    lab_random_bytes(words, n);
    for (size_t i = 0; i < n; i++) {
        const int64_t random = lab_get(&words[i / 4], i % 4, FIELD);
        before[i] = (int16_t)(n == 4 ? 10 : lab_random_f32(-30000, 30000));
        values[i] = make_step(kind, random);
        expected[i] = (int16_t)(before[i] + floor((rintf(values[i] * ONE) + (double)random) / ONE));
    }

    lab_case("nudge(weights, steps, noise, %zu)%s", n, n == 4 ? ", on weights of 10" : "");
    int16_t *weights = lab_device_at(before, n * sizeof *before, 0);
    const float *steps = lab_device_input("steps", values, n, LAB_F32);
    lab_show("random", words, 4, FIELD);
    const uint32_t *noise = lab_device_at(words, n, 0);
    const bl_sim_counts used = lab_run(nudge(weights, steps, noise, n));
    lab_expect("weights", lab_fetch(weights), expected, n, LAB_I16);
    return used;
}

static void check_lengths(step_kind kind) {
    for (int trial = 0; trial < 12; trial++)
        check(4, kind);
    check(12, kind);
    check(300, kind);
}

Test(nudge, 1_takes_positive_steps) {
    check_lengths(POSITIVE);
}

Test(nudge, 2_takes_any_step) {
    check_lengths(SIGNED);
    check_lengths(ON_THE_EDGE);
}

Test(nudge, 3_meets_the_budget) {
    const bl_sim_counts used = check(4 * 128, ON_THE_EDGE);
    lab_budget("load instructions", used.loads.requests, 4 * 3);
    lab_budget("store instructions", used.stores.requests + used.atomics, 4);
}
