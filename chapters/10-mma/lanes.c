/* What the products ask of memory, on the simulator. */
#include <bitlane/blocks.h>
#include <example.h>
#include <inttypes.h>
#include <steps/steps.h>
#include <weights.h>

enum { ROWS = 64, COLS = MATMUL_BLOCKS * BL_BLOCK, BATCH = 16, RESULTS = ROWS * BATCH };

typedef bl_status product(float *y, const void *matrix, const void *x, size_t rows, size_t cols,
                          size_t batch, bl_stream stream);

static bl_sim_traffic count_loads(const char *label, product *multiply) {
    const float *weights = example_weights(false);
    const void *matrix = example_encoded(weights, (size_t)ROWS * COLS, BL_Q4_0);
    const void *x = example_encoded(weights + 1, (size_t)BATCH * COLS, BL_Q8_0);
    float *y = example_memory(NULL, RESULTS * sizeof *y);
    float expected[RESULTS];
    EXPECT(bl_matmul(expected, matrix, BL_Q4_0, x, ROWS, COLS, BATCH) == BL_OK);
    EXPECT(multiply(y, matrix, x, ROWS, COLS, BATCH, NULL) == BL_OK);
    EXPECT(error_percent(y, expected, RESULTS) < 0.001);
    const bl_sim_traffic loads = bl_sim_last_counts().loads;
    printf("%-20s %8" PRIu64 " %8" PRIu64 " %10.0f%%\n", label, loads.requests, loads.sectors,
           100.0 * (double)loads.bytes / (32.0 * (double)loads.sectors));
    return loads;
}

int main(void) {
    printf("%-20s requests  sectors  bytes used\n", "");
    const bl_sim_traffic first = count_loads("1: a tile a warp", matmul_1_tile_per_warp);
    EXPECT(first.requests == 12 * (uint64_t)(ROWS / 16 * BATCH / 8 * MATMUL_BLOCKS));
    const bl_sim_traffic second = count_loads("2: through a stage", matmul_2_staged);
    EXPECT(second.bytes == 32 * second.sectors && 5 * second.sectors < first.sectors);
    const bl_sim_traffic third = count_loads("3: four tiles a warp", matmul_3_four_tiles);
    EXPECT(third.sectors < second.sectors);
    return 0;
}
