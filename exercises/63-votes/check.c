#include "given.h"

#include <lab/kit/device.h>

static bl_sim_counts check(unsigned n) {
    uint32_t values[1024];
    uint32_t expected[32] = {0};
    for (unsigned i = 0; i < n; i++) {
        values[i] = n <= 37 ? i + 1 : (uint32_t)(lab_random() >> 40);
        expected[i / 32] += values[i];
    }
    const size_t warps = (n + 31) / 32;
    lab_case("count_votes(totals, votes, %u)", n);
    const uint32_t *votes = lab_device_input("votes", values, n, LAB_U32);
    uint32_t *totals = lab_device_output(warps, LAB_U32);
    const bl_sim_counts used = lab_run(count_votes(totals, votes, n));
    lab_expect("totals", lab_fetch(totals), expected, warps, LAB_U32);
    return used;
}

Test(votes, 1_sums_every_size_of_block) {
    for (unsigned n = 1; n <= 1024; n += n < 66 ? 1 : 479)
        check(n);
}

Test(votes, 2_meets_the_budget) {
    const bl_sim_counts used = check(63);
    lab_budget("load instructions", used.loads.requests, 2);
    lab_budget("shuffles", used.shuffles, 10);
}
