#include "given.h"

#include <lab/kit/lab.h>

#include <math.h>

// Only the answer is compiled with fast math.
static void check(float x) {
    lab_case("snap(%.9g)", x);
    lab_expect_f32(snap(x), rintf(x - 0.25f) + 0.25f);
}

Test(fast, 1_snaps_to_the_nearest_sample) {
    check(3.7f);
    for (int eighths = 0; eighths < 2000; eighths++) {
        check((float)eighths / 8);
        check((float)-eighths / 8);
    }
    for (int i = 0; i < 10000; i++)
        check(ldexpf(lab_random_f32(-1e6f, 1e6f), -(i % 20)));
}
