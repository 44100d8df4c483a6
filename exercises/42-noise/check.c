#include "given.h"

#include <lab/kit/lab.h>

#include <math.h>

static void check(uint32_t random) {
    lab_case("to_noise(0x%08x)", random);
    lab_show("random", &random, 1, lab_hex(32));
    lab_expect_f32(to_noise(random), (float)(floor(random / 512.0) / 4194304 - 1));
}

Test(noise, 1_spreads_the_words_evenly) {
    for (uint32_t top = 0; top < 256; top++)
        check(top << 24);
    for (size_t i = 0; i < 20000; i++)
        check((uint32_t)lab_pattern(i, 32));
}
