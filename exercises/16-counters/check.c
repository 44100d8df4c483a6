#include "given.h"

#include <lab/kit/lab.h>

#define COUNTER lab_uint(PARAM_BITS)

static void check(uint32_t a, uint32_t b) {
    uint32_t expected = 0;
    for (size_t i = 0; i < PARAM_COUNT; i++)
        lab_put(&expected, i, COUNTER, lab_get(&a, i, COUNTER) + lab_get(&b, i, COUNTER));

    lab_case("add_counters(0x%08x, 0x%08x)", a, b);
    lab_show("a", &a, 1, lab_hex(32));
    lab_show("b", &b, 1, lab_hex(32));
    lab_expect_int(add_counters(a, b), expected, lab_hex(32));
}

Test(counters, 1_adds_each_counter_alone) {
    for (int shift = 0; shift < 32; shift += PARAM_BITS)
        for (size_t i = 0; i < 40; i++)
            for (size_t k = 0; k <= i; k++)
                check((uint32_t)lab_pattern(i, PARAM_BITS) << shift,
                      (uint32_t)lab_pattern(k, PARAM_BITS) << shift);
}

Test(counters, 2_adds_whole_words) {
    for (size_t i = 0; i < 20000; i++) {
        const uint32_t a = (uint32_t)lab_pattern(i, 32);
        check(a, (uint32_t)lab_random());
    }
}
