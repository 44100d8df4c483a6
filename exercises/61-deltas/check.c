#include "given.h"

#include <lab/kit/device.h>

enum { MOST_WARPS = 5 };

static bl_sim_counts check(unsigned warps, int bits) {
    const size_t n = 32 * (size_t)warps;
    int32_t values[32 * MOST_WARPS];
    int32_t expected[32 * MOST_WARPS];
    for (size_t i = 0; i < n; i++) {
        values[i] = (int32_t)(lab_random() >> (64 - bits)) + 1;
        expected[i] = values[i] - (i % PARAM_FRAME ? values[i - 1] : 0);
    }
    lab_case("delta_encode(deltas, samples, %u)", warps);
    const int32_t *samples = lab_device_input("samples", values, n, LAB_I32);
    int32_t *deltas = lab_device_output(n, LAB_I32);
    const bl_sim_counts used = lab_run(delta_encode(deltas, samples, warps));
    lab_expect_lanes("deltas", lab_fetch(deltas), expected, n, LAB_I32);
    return used;
}

Test(deltas, 1_subtracts_the_sample_before) {
    for (unsigned warps = 1; warps <= MOST_WARPS; warps++)
        check(warps, 4 * (int)warps + 2);
}

Test(deltas, 2_meets_the_budget) {
    const bl_sim_counts used = check(1, 22);
    lab_budget("load instructions", used.loads.requests, 1);
    lab_budget("shuffles", used.shuffles, 1);
}
