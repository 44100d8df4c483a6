#include "given.h"

#include <lab/kit/lab.h>

static void check(int64_t byte, int64_t samples) {
    for (int bit = 0; bit < 8; bit++) {
        lab_case("seek({byte %lld, bit %d}, %lld)", (long long)byte, bit, (long long)samples);
        const position to = seek((position){byte, bit}, samples);
        const int64_t target = byte * 8 + bit + samples * PARAM_BITS; // never negative
        lab_require(to.byte == target / 8 && to.bit == target % 8,
                    "The result is {byte %lld, bit %d}, and should be {byte %lld, bit %d}.",
                    (long long)to.byte, to.bit, (long long)(target / 8), (int)(target % 8));
    }
}

Test(rewind, 1_seeks_both_ways) {
    for (int64_t samples = 0; samples <= 100; samples++) {
        check(100, samples);
        check(100, -samples);
    }
}

Test(rewind, 2_seeks_far_forward) {
    for (size_t i = 0; i < 500; i++)
        check(0, (int64_t)lab_pattern(i, 44));
}

Test(rewind, 3_seeks_far_back) {
    for (size_t i = 0; i < 500; i++)
        check(INT64_C(1) << 44, -(int64_t)lab_pattern(i, 44));
}
