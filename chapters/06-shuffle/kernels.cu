// Shuffles, scans and their mistakes, on the simulator.
#include <bitlane/kernel.h>
#include <example.h>
#include <inttypes.h>
#include <plot.h>

static draw_figure figure;
static bl_sim_event events[16];

// Runs one block, recording its first warp. A kernel's results are in `out`, one for each thread.
template <typename T> static const T *run(void (*kernel)(T *), unsigned threads) {
    T *const out = (T *)example_memory(nullptr, threads * sizeof(T));
    bl_sim_trace(events, 16, 0, 0);
    EXPECT(BL_LAUNCH(kernel, 1, threads, nullptr, out) == BL_OK);
    return out;
}

//! [shared]
static __global__ void sum_through_memory(double *out) {
    __shared__ double values[32];
    const unsigned i = threadIdx.x;
    values[i] = i + 1;
    for (unsigned half = 16; half > 0; half /= 2) {
        __syncthreads();
        if (i < half)
            values[i] += values[i + half];
    }
    if (i == 0)
        out[0] = values[0];
}
//! [shared]

static void obvious() {
    example_part("shared");
    const double sum = run(sum_through_memory, 32)[0];
    printf("1 + 2 + ... + 32 = %g, after %" PRIu64 " barriers\n", sum,
           bl_sim_last_counts().barriers);
    EXPECT(sum == 528 && bl_sim_last_counts().barriers == 5);
}

static __global__ void four_modes(int *out) {
    //! [modes]
    const int mine = 10 * bl_lane();
    const int indexed = __shfl_sync(BL_ALL_LANES, mine, 2, 8);
    const int up = __shfl_up_sync(BL_ALL_LANES, mine, 1, 8);
    const int down = __shfl_down_sync(BL_ALL_LANES, mine, 2, 8);
    const int flipped = __shfl_xor_sync(BL_ALL_LANES, mine, 1, 8);
    //! [modes]
    out[threadIdx.x] = indexed + up + down + flipped;
}

static __global__ void doubles_down(double *out) {
    const double mine = 16777216.25 + bl_lane();
    out[threadIdx.x] = bl_shuffle_down(BL_ALL_LANES, mine, 1, 4);
}

static void idea() {
    EXPECT(run(four_modes, 32)[4] == 20 + 30 + 60 + 50);
    plot_trace("modes", {events, 4, 16, DRAW_INTEGERS},
               "Four shuffles in groups of 8 lanes. By index, every lane gets the value of its "
               "group's lane 2. Up 1 and down 2 slide the values along. Xor 1 swaps neighbours.");

    const double arrived = run(doubles_down, 32)[0];
    EXPECT(arrived == 16777217.25 && bl_sim_last_counts().shuffles == 2);
    plot_trace("double", {events, 2, 4, DRAW_HEX_WORDS},
               "A double moves down one lane in two shuffles: the low words, then the high words.");
    draw_begin(&figure, "The double 16777217.25 is the high word 41700000 and the low word "
                        "14000000. The cut runs through the mantissa.");
    draw_row *row = draw_bits(&figure, events[1].word[1], 32, "high word");
    draw_float_fields(row, 11, 20);
    draw_note(row, "0x%08x", events[1].word[1]);
    row = draw_bits(&figure, events[0].word[1], 32, "low word");
    draw_field(row, 0, 32, DRAW_BLUE, "the rest of the mantissa");
    draw_note(row, "0x%08x", events[0].word[1]);
    EXPECT(events[1].word[1] == 0x41700000 && events[0].word[1] == 0x14000000);
    example_figure("words", &figure);
}

//! [add]
BL_DEVICE int add(int earlier, int later) {
    return earlier + later;
}

static __global__ void running_totals(int *out) {
    out[threadIdx.x] = bl_warp_scan(bl_lane() + 1, add, 8);
}
//! [add]

static void scan() {
    const int *const totals = run(running_totals, 8);
    EXPECT(totals[5] == 21 && totals[7] == 36);
    plot p = plot_begin("scan", "Eight lanes hold 1 to 8. Each adds the value 1 lane below, then 2 "
                                "below, then 4 below, and ends with 1, 3, 6, 10, 15, 21, 28, 36.");
    for (int round = 0; round <= 3; round++) {
        const bl_sim_event *const event = &events[round];
        const double y = -64 * round;
        if (round < 3)
            plot_text(&p, -60, y - 32, "up %d, add", event->operand);
        for (int lane = 0; lane < 8; lane++) {
            const int source = event->source[lane];
            plot_text(&p, 64 * lane, y, "%u", event->word[lane]);
            if (round == 0)
                plot_text(&p, 64 * lane, 24, "lane %d", lane);
            if (round < 3)
                plot_line(&p, 64 * lane, y - 10, 64 * lane, y - 54, DRAW_GREY, 1);
            if (source != lane)
                plot_line(&p, 64 * source, y - 10, 64 * lane, y - 54, DRAW_BLUE, 1.5);
        }
    }
    plot_end(&p);
}

static __global__ void as_float(double *out) {
    const double mine = 16777217.25;
    //! [float]
    const double wrong = __shfl_sync(BL_ALL_LANES, (float)mine, 1);
    const double right = bl_shuffle(BL_ALL_LANES, mine, 1, 32);
    //! [float]
    out[threadIdx.x] = bl_lane() == 0 ? wrong : right;
}

static __global__ void signed_low(int64_t *out) {
    const int64_t mine = 0x0000000280000001;
    //! [smear]
    const int low = __shfl_sync(BL_ALL_LANES, (int)mine, 1);
    const int high = __shfl_sync(BL_ALL_LANES, (int)(mine >> 32), 1);
    const int64_t wrong = (int64_t)high << 32 | low;
    const int64_t right = bl_shuffle(BL_ALL_LANES, mine, 1, 32);
    //! [smear]
    out[threadIdx.x] = bl_lane() == 0 ? wrong : right;
}

static void split_badly() {
    example_part("float");
    const double *const doubles = run(as_float, 32);
    printf("wrong: %.2f\nright: %.2f\n", doubles[0], doubles[1]);
    EXPECT(doubles[0] == 16777218 && doubles[1] == 16777217.25);
    example_part("smear");
    const int64_t *const integers = run(signed_low, 32);
    printf("wrong: 0x%016" PRIx64 "\nright: 0x%016" PRIx64 "\n", (uint64_t)integers[0],
           (uint64_t)integers[1]);
    EXPECT(integers[0] == -0x7FFFFFFF && integers[1] == 0x0000000280000001);
}

//! [absent]
static __global__ void sum_wrong(float *out) {
    float sum = (float)threadIdx.x + 1;
    for (unsigned delta = 16; delta > 0; delta /= 2)
        sum += __shfl_down_sync(BL_ALL_LANES, sum, delta);
    out[threadIdx.x] = sum;
}

static __global__ void sum_right(float *out) {
    const int lanes = bl_warp_lanes(threadIdx.x, blockDim.x);
    out[threadIdx.x] = bl_warp_reduce((float)threadIdx.x + 1, bl_add_f32, lanes);
}
//! [absent]

static void absent() {
    example_part("absent");
    const float *const wrong = run(sum_wrong, 37);
    const float *const right = run(sum_right, 37);
    printf("wrong: %g + %g\n", wrong[0], wrong[32]);
    printf("right: %g + %g = %g\n", right[0], right[32], right[0] + right[32]);
    EXPECT(wrong[32] != wrong[32] && right[0] + right[32] == 703);
}

//! [width]
static __global__ void groups_of_12(int *out) {
    out[threadIdx.x] = bl_shuffle(BL_ALL_LANES, bl_lane(), 0, 12);
}
//! [width]

static __global__ void groups_by_index(int *out) {
    //! [by_index]
    out[threadIdx.x] = bl_shuffle(BL_ALL_LANES, bl_lane(), bl_lane() / 12 * 12, 32);
    //! [by_index]
}

static void width() {
    example_part("width");
    bl_sim_reset();
    int *const out = (int *)example_memory(nullptr, 32 * sizeof(int));
    EXPECT(BL_LAUNCH(groups_of_12, 1, 32, nullptr, out) == BL_ERROR_LAUNCH);
    EXPECT(bl_sim_last_fault() == BL_SIM_BAD_WIDTH);
    fputs(bl_sim_diagnosis(), stdout);
    example_part("by_index");
    const int *const firsts = run(groups_by_index, 32);
    printf("right: lanes 11, 12, 23 and 24 get %d, %d, %d and %d\n", firsts[11], firsts[12],
           firsts[23], firsts[24]);
    EXPECT(firsts[11] == 0 && firsts[23] == 12 && firsts[24] == 24);
}

static __global__ void brackets(float *out) {
    //! [brackets]
    float in_turn = 16777216;
    for (int i = 1; i < 32; i++)
        in_turn += 1;
    const float mine = bl_lane() == 0 ? 16777216 : 1;
    const float as_warp = bl_warp_reduce(mine, bl_add_f32, 32);
    //! [brackets]
    out[threadIdx.x] = bl_lane() == 0 ? in_turn : as_warp;
}

static void order() {
    example_part("brackets");
    const float *const sums = run(brackets, 32);
    printf("in turn:   %.0f\nas a warp: %.0f\nexactly:   %d\n", sums[0], sums[1], 16777216 + 31);
    EXPECT(sums[0] == 16777216 && sums[1] == 16777246);
}

int main() {
    obvious();
    idea();
    scan();
    split_badly();
    absent();
    width();
    order();
    return 0;
}
