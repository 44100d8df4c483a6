#include "given.h"

#include <lab/kit/device.h>

#define LABEL lab_uint(4)

enum { MOST = 256 };

// Changes n cells of a map that is just large enough, so that most threads share a word.
static bl_sim_counts check(unsigned n) {
    const unsigned size = (n + 7) / 8 * 8;
    uint32_t order[MOST];
    for (unsigned i = 0; i < size; i++) {
        const uint64_t other = lab_random() % (i + 1);
        order[i] = i;
        order[i] = order[other];
        order[other] = i;
    }
    uint8_t before[MOST / 2], expected[MOST / 2], values[MOST];
    lab_random_bytes(before, sizeof before);
    memcpy(expected, before, sizeof before);
    for (unsigned i = 0; i < n; i++) {
        values[i] = (uint8_t)(lab_random() % 16);
        lab_put(expected, order[i], LABEL, values[i]);
    }

    lab_case("relabel(map, cells, labels, %u)", n);
    const uint32_t *cells = lab_device_input("cells", order, n, LAB_U32);
    const uint8_t *labels = lab_device_input("labels", values, n, LAB_U8);
    uint32_t *map = lab_device_input("map", before, size, LABEL);
    const bl_sim_counts used = lab_run(relabel(map, cells, labels, n));
    lab_expect("map", lab_fetch(map), expected, size, LABEL);
    return used;
}

Test(labels, 1_loses_no_label) {
    for (unsigned n = 1; n <= MOST; n += n < 40 ? 1 : 27) {
        lab_schedule(n);
        check(n);
    }
}

Test(labels, 2_meets_the_budget) {
    const bl_sim_counts used = check(MOST);
    lab_budget("atomic instructions", used.atomics, 2 * MOST / 32);
    lab_budget("plain stores", used.stores.requests, 0);
}
