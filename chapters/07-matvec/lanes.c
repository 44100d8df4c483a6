/* What the four products ask of memory, on the simulator. */
#include <bitlane/blocks.h>
#include <example.h>
#include <inttypes.h>
#include <math.h>
#include <plot.h>
#include <steps/steps.h>
#include <weights.h>

enum { ROWS = 32, COLS = TILE_BLOCKS * BL_BLOCK };

typedef bl_status product(float *y, const void *matrix, const void *x, size_t rows, size_t cols,
                          bl_stream stream);

static bl_status library(float *y, const void *matrix, const void *x, size_t rows, size_t cols,
                         bl_stream stream) {
    return bl_cuda_matvec(y, matrix, BL_Q4_0, x, rows, cols, stream);
}

static bl_sim_traffic count_loads(const char *label, product *multiply) {
    const float *weights = example_weights(false);
    const void *matrix = example_encoded(weights, (size_t)ROWS * COLS, BL_Q4_0);
    const void *x = example_encoded(weights + WEIGHTS - COLS, COLS, BL_Q8_0);
    float *y = example_memory(NULL, ROWS * sizeof *y);
    float expected[ROWS];
    EXPECT(bl_matvec(expected, matrix, BL_Q4_0, x, ROWS, COLS) == BL_OK);
    EXPECT(multiply(y, matrix, x, ROWS, COLS, NULL) == BL_OK);
    EXPECT(error_percent(y, expected, ROWS) < 0.001);
    const bl_sim_traffic loads = bl_sim_last_counts().loads;
    printf("%-18s %8" PRIu64 " %8" PRIu64 " %10.0f%%\n", label, loads.requests, loads.sectors,
           100.0 * (double)loads.bytes / (32.0 * (double)loads.sectors));
    return loads;
}

int main(void) {
    bl_sim_event event;
    printf("%-18s requests  sectors  bytes used\n", "");
    const bl_sim_traffic first = count_loads("1: a row a thread", matvec_1_row_per_thread);
    bl_sim_trace(&event, 1, 0, 0);
    const bl_sim_traffic second = count_loads("2: a row a warp", matvec_2_row_per_warp);
    bl_sim_trace(NULL, 0, 0, 0);
    EXPECT(event.width == 1 && event.offset[1] - event.offset[0] == sizeof(bl_q4_0));
    EXPECT(second.requests == first.requests && second.sectors > first.sectors);
    event.lanes &= 0xFF;
    plot_trace("bytes", (draw_trace){.events = &event, .count = 1},
               "Eight lanes each load one byte, 18 bytes apart. Most of every sector is unused.");
    const bl_sim_traffic third = count_loads("3: through a stage", matvec_3_staged);
    EXPECT(third.bytes == 32 * third.sectors && 10 * third.requests < second.requests);
    // The library reads the matrix once, and x once for each block of threads.
    const bl_sim_traffic last = count_loads("the library", library);
    const size_t beyond_matrix = last.bytes - bl_encoded_size((size_t)ROWS * COLS, BL_Q4_0);
    EXPECT(last.bytes == 32 * last.sectors && beyond_matrix % bl_encoded_size(COLS, BL_Q8_0) == 0);
    return 0;
}
