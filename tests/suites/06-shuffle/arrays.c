#include "trial.h"

#include <float.h>
#include <stdlib.h>

/* One large value among small ones must be found wherever it stands. */
static void check_each_position(size_t n) {
    for (size_t at = 0; at < n; at++) {
        float floats[300] = {0};
        double doubles[300] = {0};
        int64_t integers[300] = {0};
        floats[at] = -0x1p-149F;
        doubles[at] = -16777217.25;
        integers[at] = INT64_MIN;
        floats[(at + 1) % n] = NAN;
        doubles[(at + 1) % n] = -NAN;
        integers[(at + 1) % n] = INT64_MAX;
        check_output((call){ABSMAX_F32, .n = n}, floats, NULL, &(float){0x1p-149F});
        check_output((call){ABSMAX_F64, .n = n}, doubles, NULL, &(double){16777217.25});
        check_output((call){ABSMAX_I64, .n = n}, integers, NULL, &(uint64_t){UINT64_C(1) << 63});
    }
}

/* Sums of subnormals are exact, unless they are flushed. */
static void check_subnormal_sums(void) {
    float floats[100];
    double doubles[100];
    for (size_t i = 0; i < 100; i++) {
        floats[i] = 0x1p-149F;
        doubles[i] = 0x1p-1074;
    }
    const placement flushing = {.mode.flush_to_zero = true};
    run_trial((call){SUM_F32, .n = 100}, (arrays){.of = {&(float){100 * 0x1p-149F}, floats}},
              flushing);
    run_trial((call){SUM_F64, .n = 100}, (arrays){.of = {&(double){100 * 0x1p-1074}, doubles}},
              flushing);
    run_trial((call){ABSMAX_F32, .n = 100}, (arrays){.of = {floats, floats}}, flushing);
    run_trial((call){ABSMAX_F64, .n = 100}, (arrays){.of = {doubles, doubles}}, flushing);
}

Test(shuffle, known_answers) {
    // 37 elements fill one warp and part of another.
    float one_to_37[37];
    for (size_t i = 0; i < 37; i++)
        one_to_37[i] = (float)i + 1;
    check_output((call){SUM_F32, .n = 37}, one_to_37, NULL, &(float){703});

    // A double does not travel as a float, and a signed low word does not smear.
    check_output((call){SUM_F64, .n = 2}, (double[]){0, 16777217.25}, NULL, &(double){16777217.25});
    check_output((call){SUM_I64, .n = 2}, (int64_t[]){0, 0x280000001}, NULL,
                 &(int64_t){0x280000001});
    check_output((call){SUM_I64, .n = 2}, (int64_t[]){INT64_MAX, 1}, NULL, &(int64_t){INT64_MIN});

    check_output((call){SUM_F32, .n = 2}, (float[]){INFINITY, -INFINITY}, NULL, &(float){NAN});
    check_output((call){SUM_F64, .n = 2}, (double[]){1, NAN}, NULL, &(double){NAN});
    check_output((call){ABSMAX_F32, .n = 2}, (float[]){NAN, -0.0F}, NULL, &(float){0});
    check_output((call){ABSMAX_F32, .n = 3}, (float[]){1, -INFINITY, NAN}, NULL,
                 &(float){INFINITY});
    check_output((call){ABSMAX_F64, .n = 2}, (double[]){1, -DBL_MAX}, NULL, &(double){DBL_MAX});
    check_each_position(backend == CPU ? 300 : 70);
    check_subnormal_sums();
}

Test(shuffle, every_length) {
    for (operation op = SUM_F32; op <= ABSMAX_I64; op++)
        check_every_length((call){op, .n = 300});
    // Every size that passes through registers, those between, and some beyond.
    for (size_t size = 1; size <= 72 && backend != CPU; size++)
        check_every_length((call){COPY_STRUCTS, size % 4 ? 40 : 300, .row = size});
}

/* The other checks use terms whose sums are exact. These are not. */
static void check_error_bounds(size_t n) {
    float *const floats = allocate(n * sizeof *floats);
    double *const doubles = allocate(n * sizeof *doubles);
    long double exact = 0;
    long double magnitudes = 0;
    uint64_t seed = n;
    for (size_t i = 0; i < n; i++) {
        doubles[i] = floats[i] = ldexpf((float)random_unit(&seed), random_int(&seed, -30, 10));
        exact += floats[i];
        magnitudes += fabsf(floats[i]);
    }
    float sum_f32;
    double sum_f64;
    fetch_output((call){SUM_F32, .n = n}, floats, NULL, &sum_f32);
    fetch_output((call){SUM_F64, .n = n}, doubles, NULL, &sum_f64);
    cr_assert(fabsl(sum_f32 - exact) <= n * 0x1p-24L * magnitudes,
              "%zu floats add up to %.9Lg, not %.9g", n, exact, sum_f32);
    cr_assert(fabsl(sum_f64 - exact) <= n * 0x1p-53L * magnitudes,
              "%zu doubles add up to %.17Lg, not %.17g", n, exact, sum_f64);
    free(floats);
    free(doubles);
}

Test(shuffle, long_arrays) {
    for (operation op = SUM_F32; op <= ABSMAX_I64; op++)
        check_long((call){.op = op});
    for (size_t size = 4; size <= 68 && backend != CPU; size += 4)
        check_long((call){COPY_STRUCTS, .row = size});
    for (size_t size = 1; size <= 131 && backend != CPU; size++) // More than two tiles of each.
        check_seeded((call){COPY_STRUCTS, 35000 / size, .row = size});
    for (size_t n = 3; n < 30000; n *= 7)
        check_error_bounds(n);
}
