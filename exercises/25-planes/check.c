#include "given.h"

#include <lab/kit/device.h>

enum { MOST = 300, WORDS = sizeof(hit) / 4 };

static bl_sim_counts check(size_t n) {
    uint32_t data[MOST * WORDS];
    uint32_t expected[MOST * WORDS];
    lab_random_bytes(data, n * sizeof(hit));
    for (size_t k = 0; k < n * WORDS; k++)
        expected[k] = data[k % n * WORDS + k / n];

    lab_case("split_hits(planes, hits, %zu)", n);
    const hit *hits = lab_device_input("hits", data, n * WORDS, lab_hex(32));
    uint32_t *planes = lab_device_output(n * WORDS, lab_hex(32));
    const bl_sim_counts used = lab_run(split_hits(planes, hits, n));
    lab_expect("planes", lab_fetch(planes), expected, n * WORDS, lab_hex(32));
    return used;
}

Test(planes, 1_splits_any_number_of_hits) {
    for (size_t n = 1; n <= MOST; n += n < 4 ? 1 : 30)
        check(n);
}

Test(planes, 2_meets_the_budget) {
    const bl_sim_counts used = check(4 * 32);
    lab_budget("load instructions", used.loads.requests, 4);
    lab_budget("store instructions", used.stores.requests + used.atomics, 4 * WORDS);
}
