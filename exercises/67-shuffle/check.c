#include <bitlane/shuffle.h>

#include <lab/kit/lab.h>

static int model(bl_shuffle_mode mode, int lane, int operand, int width) {
    const int group = lane / width;
    switch (mode) {
    case BL_SHUFFLE_UP: return lane % width >= operand ? lane - operand : lane;
    case BL_SHUFFLE_DOWN: return lane % width + operand < width ? lane + operand : lane;
    case BL_SHUFFLE_XOR: return (lane ^ operand) / width <= group ? lane ^ operand : lane;
    default: return group * width + operand % width;
    }
}

Test(basics, 1_picks_the_lane_to_read) {
    static const char *const names[] = {"INDEX", "UP", "DOWN", "XOR"};
    for (bl_shuffle_mode mode = BL_SHUFFLE_INDEX; mode <= BL_SHUFFLE_XOR; mode++)
        for (int width = 32; width >= 1; width /= 2)
            for (int operand = 0; operand < 32; operand++) {
                lab_case("bl_shuffle_source(BL_SHUFFLE_%s, lane, %d, %d)", names[mode], operand,
                         width);
                int32_t source[32];
                int32_t expected[32];
                for (int lane = 0; lane < 32; lane++) {
                    source[lane] = bl_shuffle_source(mode, lane, operand, width);
                    expected[lane] = model(mode, lane, operand, width);
                }
                lab_expect_lanes("source", source, expected, 32, LAB_I32);
            }
}
