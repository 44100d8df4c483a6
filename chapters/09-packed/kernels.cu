// The obvious conversion, and a reduction within groups, on the simulator.
#include <bitlane/kernel.h>
#include <cuda_fp16.h>
#include <example.h>
#include <plot.h>

//! [obvious]
__global__ void one_at_a_time(__half *dst, const uint32_t *words) {
    const uint32_t word = words[threadIdx.x];
    __half weights[8];
    for (int j = 0; j < 8; j++)
        weights[j] = __int2half_rn((int)(word >> 4 * j & 15) - 8);
    bl_vector_store(dst + 8 * threadIdx.x, weights, sizeof weights);
}
//! [obvious]

static void obvious() {
    example_part("obvious");
    const uint32_t word = 0x39F08D6B;
    auto *const weights = (__half *)example_memory(nullptr, 8 * sizeof(__half));
    const auto *const words = (const uint32_t *)example_memory(&word, sizeof word);
    EXPECT(BL_LAUNCH(one_at_a_time, 1, 1, nullptr, weights, words) == BL_OK);
    printf("0x%08X:", word);
    for (int j = 0; j < 8; j++)
        printf(" %g", __half2float(weights[j]));
    putchar('\n');
    EXPECT(__half2float(weights[0]) == 3 && __half2float(weights[7]) == -5);
}

static __device__ int add(int a, int b) {
    return a + b;
}

static __global__ void sum_fours(int *totals) {
    totals[threadIdx.x] = bl_group_reduce(BL_ALL_LANES, bl_lane() + 1, add, 4);
}

static void groups() {
    enum { LANES = 8, ROUNDS = 2 };
    bl_sim_event events[ROUNDS];
    auto *const totals = (int *)example_memory(nullptr, BL_WARP_SIZE * sizeof(int));
    bl_sim_trace(events, ROUNDS, 0, 0);
    EXPECT(BL_LAUNCH(sum_fours, 1, BL_WARP_SIZE, nullptr, totals) == BL_OK);
    EXPECT(bl_sim_last_counts().shuffles == ROUNDS && totals[3] == 10 && totals[4] == 26);
    bl_sim_trace(nullptr, 0, 0, 0);

    plot p = plot_begin("groups", "Eight lanes hold 1 to 8. After two shuffles, each of the first "
                                  "four holds 10, and each of the next four holds 26.");
    const double pitch = 30, drop = 64;
    plot_text(&p, -44, 22, "lane");
    plot_line(&p, -60, 11, pitch * 7.5, 11, DRAW_GREY, 0.5);
    for (int round = 0; round < ROUNDS; round++)
        plot_text(&p, -44, -drop * (round + 0.5), "xor %d", events[round].operand);
    for (int lane = 0; lane < LANES; lane++) {
        const double x = pitch * lane;
        plot_text(&p, x, 22, "%d", lane);
        for (int round = 0; round < ROUNDS; round++) {
            const double top = -drop * round - 10, bottom = top - drop + 20;
            plot_text(&p, x, -drop * round, "%u", events[round].word[lane]);
            plot_line(&p, x, top, x, bottom, DRAW_GREY, 1);
            plot_line(&p, pitch * events[round].source[lane], top, x, bottom,
                      draw_nth_colour(lane / 4), 1.5);
        }
        plot_text(&p, x, -2 * drop, "%d", totals[lane]);
    }
    plot_end(&p);
}

int main() {
    obvious();
    groups();
    return 0;
}
