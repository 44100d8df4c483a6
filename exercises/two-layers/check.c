#include "given.h"

#include <bitlane/half.h>
#include <lab/kit/device.h>

#include <math.h>

enum { MOST = 48 };

// Every number is whole and every sum under 2^23, so the only rounding is that to f16.
typedef struct {
    network net;
    uint16_t x[MOST][INPUTS];
} problem;

static uint16_t f16(int value) {
    return bl_f16_from_f32((float)value);
}

// An f16 has 11 significant bits.
static double nearest_f16(double value) {
    int exponent;
    const double fraction = frexp(value, &exponent);
    return ldexp(nearbyint(ldexp(fraction, 11)), exponent - 11);
}

static void check(const problem *given, unsigned count, const char *what) {
    float expected[MOST][OUTPUTS] = {{0}};
    for (unsigned p = 0; p < count; p++)
        for (unsigned h = 0; h < HIDDEN; h++) {
            double sum = given->net.bias[h];
            for (unsigned i = 0; i < INPUTS; i++)
                sum += bl_f16_to_f32(given->net.first[h][i]) * bl_f16_to_f32(given->x[p][i]);
            for (unsigned o = 0; o < OUTPUTS && sum > 0; o++)
                expected[p][o] += bl_f16_to_f32(given->net.second[o][h]) * (float)nearest_f16(sum);
        }
    lab_case("evaluate(y, x, net, %u), %s", count, what);
    const uint16_t *x = lab_device_at(given->x, count * sizeof *given->x, 0);
    const network *net = lab_device_at(&given->net, sizeof *net, 0);
    float *y = lab_device_output(count * OUTPUTS, LAB_F32);
    const bl_sim_counts used = lab_run(evaluate(y, x, net, count));
    lab_expect_near("y", lab_fetch(y), *expected, count * OUTPUTS, 0);
    if (count > 16) {
        lab_budget("mma instructions", lab_instructions(LAB_MMA), 6 * count / 16);
        lab_budget("load instructions", used.loads.requests, 24 * count / 16);
    }
    lab_require_made_by(LAB_MMA, y, evaluate(y, x, net, count));
}

static void check_random(unsigned count, int most, const char *what) {
    problem given;
    for (unsigned i = 0; i < MOST * INPUTS; i++)
        given.x[i / INPUTS][i % INPUTS] = f16(lab_random_int(most));
    for (unsigned h = 0; h < HIDDEN; h++) {
        given.net.bias[h] = (float)lab_random_int(most * most);
        for (unsigned i = 0; i < INPUTS; i++)
            given.net.first[h][i] = f16(lab_random_int(most));
        for (unsigned o = 0; o < OUTPUTS; o++)
            given.net.second[o][h] = f16(lab_random_int(3));
    }
    check(&given, count, what);
}

// It brings in one thing at a time, so that the first failure says which is wrong.
Test(two_layers, 1_runs_16_pixels) {
    problem given = {0};
    for (int i = 0; i < 16 * INPUTS; i++)
        given.x[i / INPUTS][i % INPUTS] = f16(100 * (i / INPUTS) + i % INPUTS + 1);
    for (int i = 0; i < OUTPUTS; i++)
        given.net.first[i][i] = given.net.second[i][i] = f16(1);
    check(&given, 16, "where input i of pixel p is 100p + i + 1, and both layers just copy");
    memset(given.x, 0, sizeof given.x);
    for (int h = 0; h < HIDDEN; h++)
        given.net.bias[h] = (float)(10 * h + 10);
    check(&given, 16, "where the inputs are 0, bias[h] is 10h + 10, and the second layer copies");
    given.net.bias[0] = -10;
    check(&given, 16, "where the inputs are 0, bias[0] is -10, and the second layer copies");
    check_random(16, 9, "with small random numbers");
}

Test(two_layers, 2_runs_any_number_within_the_budget) {
    check_random(32, 9, "with small random numbers");
    check_random(MOST, 60, "with hidden values that f16 must round");
}
