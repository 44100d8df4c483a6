#include "kernels.h"

#include "expect.h"

/* Each lane gives a bit of its own to both words, so a sum shows which lanes went into it. */
static uint64_t value_of(int lane) {
    return UINT64_C(0x100000001) << lane;
}

static void check_groups(unsigned mask, int width) {
    uint64_t values[32];
    for (int lane = 0; lane < 32; lane++)
        values[lane] = value_of(lane);
    expect_launch(sum_groups(values, mask, width));
    for (int lane = 0; lane < 32; lane++) {
        uint64_t sum = 0;
        for (int other = 0; other < 32; other++)
            if (mask >> lane & 1 ? other / width == lane / width : other == lane)
                sum += value_of(other);
        EXPECT_HEX(values[lane], sum,
                   "lane %d of bl_group_reduce(0x%08x, 0x100000001 << lane, add, %d)", lane, mask,
                   width);
    }
}

Test(packed, group_reduce) {
    for (int width = 1; width <= 32; width *= 2) {
        check_groups(0xFFFFFFFF, width);
        unsigned odd_groups = 0;
        for (int lane = 0; lane < 32; lane++)
            odd_groups |= (unsigned)(lane / width % 2) << lane;
        check_groups(odd_groups, width);
    }
}
