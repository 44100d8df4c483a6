/* What the three kernels ask of memory, on the simulator. */
#include <example.h>
#include <inttypes.h>
#include <plot.h>
#include <steps/steps.h>
#include <weights.h>

enum { N = 4096, GAIN = 1000 };

static bl_status library(void *dst, const float *src, size_t n, float gain) {
    return bl_cuda_to_fixed(dst, src, n, BL_I8, gain, NULL);
}

static void run(const char *label, bl_status (*convert)(void *, const float *, size_t, float),
                uint64_t requests) {
    const float *weights = example_weights(false);
    int8_t expected[N];
    void *dst = example_memory(NULL, N);
    EXPECT(bl_to_fixed(expected, weights, N, BL_I8, GAIN) == BL_OK);
    EXPECT(convert(dst, example_memory(weights, N * sizeof(float)), N, GAIN) == BL_OK);
    EXPECT(memcmp(dst, expected, N) == 0);
    const bl_sim_counts counts = bl_sim_last_counts();
    printf("%-22s %5" PRIu64 " %7" PRIu64 " %8" PRIu64 "\n", label, counts.loads.requests,
           counts.stores.requests, counts.loads.sectors + counts.stores.sectors);
    EXPECT(counts.loads.requests + counts.stores.requests == requests);
    EXPECT(counts.loads.sectors + counts.stores.sectors == 5 * N / 32);
}

int main(void) {
    bl_sim_event events[2];
    printf("%-22s loads  stores  sectors\n", "");
    bl_sim_trace(events, 2, 0, 0);
    run("1: an element a thread", to_int8_1_element_per_thread, 256);
    plot_trace("narrow", (draw_trace){.events = events, .count = bl_sim_trace_length()},
               "A warp loads four sectors of floats, and stores one sector of bytes.");
    bl_sim_trace(events, 2, 0, 0);
    run("2: a vector a thread", to_int8_2_vector_per_thread, 64);
    plot_trace("wide", (draw_trace){.events = events, .count = bl_sim_trace_length()},
               "A warp loads sixteen sectors, 16 bytes to a lane, and stores four sectors, 4 bytes "
               "to a lane.");
    bl_sim_trace(NULL, 0, 0, 0);
    run("the library", library, 40);
    return 0;
}
