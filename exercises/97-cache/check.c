#include "given.h"

#include <lab/kit/device.h>

#include "model_narrow.h"

enum { GROUP = 32, LARGEST_CODE = 0x7E, SIGN = 0x80, MOST_GROUPS = 2 * (LARGEST_CODE + 1) + 1 };

static uint8_t codes[MOST_GROUPS * GROUP];

static bl_sim_counts check(size_t groups) {
    static float values[MOST_GROUPS * GROUP];
    uint8_t expected_codes[MOST_GROUPS * GROUP / 2] = {0};
    float expected_scales[MOST_GROUPS];
    for (size_t g = 0; g < groups; g++) {
        float largest = 0;
        for (size_t i = GROUP * g; i < GROUP * (g + 1); i++) {
            values[i] = model_narrow_decode(narrow_model_of(BL_E4M3), codes[i]);
            largest = fmaxf(largest, fabsf(values[i]));
        }
        expected_scales[g] = largest / 6;
        const float gain = largest > 0 ? 1 / expected_scales[g] : 0;
        for (size_t i = GROUP * g; i < GROUP * (g + 1); i++)
            lab_put(expected_codes, i, lab_hex(4),
                    model_narrow_encode(narrow_model_of(BL_E2M1), values[i] * gain, true));
    }
    lab_case("shrink(fp4, scales, fp8, %zu)", groups);
    lab_show("fp8's values", values, GROUP * groups, LAB_F32);
    const uint8_t *fp8 = lab_device_at(codes, GROUP * groups, 0);
    uint8_t *fp4 = lab_device_output(GROUP * groups, lab_hex(4));
    float *scales = lab_device_output(groups, LAB_F32);
    const bl_sim_counts used = lab_run(shrink(fp4, scales, fp8, groups));
    lab_expect("scales", lab_fetch(scales), expected_scales, groups, LAB_F32);
    lab_expect("fp4", lab_fetch(fp4), expected_codes, GROUP * groups, lab_hex(4));
    return used;
}

// One code at `place`, and smaller ones of either sign around it.
static void fill(size_t group, size_t place, unsigned extreme) {
    const unsigned magnitude = extreme % SIGN;
    for (unsigned j = 0; j < GROUP; j++) {
        const unsigned below = 1 + (j + GROUP - (unsigned)place - 1) % GROUP;
        const unsigned sign = lab_random() % 2 ? SIGN : 0;
        const unsigned smaller = sign | (magnitude > below ? magnitude - below : 0);
        codes[GROUP * group + j] = (uint8_t)(j == place ? extreme : smaller);
    }
}

Test(cache, 1_finds_each_groups_extreme) {
    for (size_t place = 0; place < GROUP; place++) {
        const size_t groups = 1 + place / 3;
        for (size_t g = 0; g < groups; g++)
            fill(g, (place + g) % GROUP, (unsigned)(0x4C + g * 5 % 11 + place % 2 * SIGN));
        check(groups);
    }
}

Test(cache, 2_takes_every_extreme_within_the_budget) {
    memset(codes, 0, GROUP);
    check(1);
    for (unsigned g = 0; g < MOST_GROUPS; g++)
        fill(g, g % GROUP, g / 2 % (LARGEST_CODE + 1) + g % 2 * SIGN);
    const bl_sim_counts used = check(MOST_GROUPS);
    const size_t warps = (MOST_GROUPS + 7) / 8;
    lab_budget("load instructions", used.loads.requests, warps);
    lab_budget("store instructions", used.stores.requests, 2 * warps);
    lab_budget("shuffles", used.shuffles, 2 * warps);
}
