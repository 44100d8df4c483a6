// Each wrong answer beside the right one.
#include <bitlane/kernel.h>
#include <example.h>

// Each row of A is 32 ones, and so is each column of B.
enum : uint32_t { ONES = 0x01010101 };

//! [leaves]
static __global__ void row_sums(int32_t *y, int rows, bool leaves_early) {
    const int row = bl_lane() / 4;
    if (leaves_early && row >= rows)
        return; // Wrong.
    const uint32_t word = row < rows ? (uint32_t)ONES : 0;
    const uint32_t a[4] = {word, 0, word, 0}, b[2] = {ONES, ONES};
    int32_t d[4] = {0, 0, 0, 0};
    bl_mma_i8(d, a, b, d);
    if (row < rows && bl_lane() % 4 == 0)
        y[row] = d[0];
}
//! [leaves]

static void expect_fault(bl_status status, bl_sim_fault fault) {
    EXPECT(status != BL_OK && bl_sim_last_fault() == fault);
    printf("wrong: %s", bl_sim_diagnosis());
}

static void leaves() {
    example_part("leaves");
    int32_t *const y = (int32_t *)example_memory(nullptr, 5 * sizeof *y);
    expect_fault(BL_LAUNCH(row_sums, 1, 32, nullptr, y, 5, true), BL_SIM_MISSING_LANE);
    EXPECT(BL_LAUNCH(row_sums, 1, 32, nullptr, y, 5, false) == BL_OK && y[4] == 32);
    printf("right: %d %d %d %d %d\n", y[0], y[1], y[2], y[3], y[4]);
}

static __global__ void both_orders(int32_t *results, uint32_t upper, uint32_t lower) {
    const uint32_t b[2] = {ONES, ONES};
    int32_t sums[2][4] = {{0}};
    //! [order]
    const uint32_t wrong[4] = {upper, upper, lower, lower}; // left, right, left, right
    const uint32_t right[4] = {upper, lower, upper, lower}; // left, left, right, right
    //! [order]
    bl_mma_i8(sums[0], wrong, b, sums[0]);
    bl_mma_i8(sums[1], right, b, sums[1]);
    for (int i = 0; i < 4 && bl_lane() == 0; i++)
        results[i] = sums[i / 2][i % 2 * 2];
}

static void order() {
    example_part("order");
    int32_t *const d = (int32_t *)example_memory(nullptr, 4 * sizeof *d);
    for (uint32_t lower = 1; lower <= 2; lower++) {
        EXPECT(BL_LAUNCH(both_orders, 1, 32, nullptr, d, ONES, lower * ONES) == BL_OK);
        printf("rows of 1 and of %u  wrong: %d %d  right: %d %d\n", lower, d[0], d[1], d[2], d[3]);
        EXPECT(d[2] == 32 && d[3] == 32 * (int)lower && (d[0] == d[2]) == (lower == 1));
    }
}

static void scales() {
    example_part("scales");
    for (int lane = 0; lane < 8; lane += 3) {
        //! [scales]
        const int supplied = bl_mma_b_element(lane, 0, 8).col;
        const int received = bl_mma_c_element(lane, 0).col;
        //! [scales]
        printf("lane %d supplies vector %d, and gets sums for %d and %d\n", lane, supplied,
               received, received + 1);
        EXPECT(supplied == lane / 4 && bl_mma_c_element(lane, 1).col == received + 1);
    }
}

static __global__ void load_blocks() {
    uint32_t b[2];
    //! [misaligned]
    __shared__ __align__(16) bl_q8_0 x[8];
    bl_ldmatrix(b, 2, &x[bl_lane() % 8].q[bl_lane() & 8 ? 16 : 0]);
    //! [misaligned]
}

static __global__ void add_both_ways(float *results) {
    // Only the first element of A and of B is not 0.
    const uint32_t a[2][4] = {{bl_lane() ? 0U : bl_f16_from_f32(1.25f)},
                              {bl_lane() ? 0U : bl_f16_from_f32(1.75f)}};
    const uint32_t b[2] = {bl_lane() ? 0U : bl_f16_from_f32(1.0f), 0};
    const float zeros[4] = {0, 0, 0, 0};
    float product[4];
    //! [cut]
    float inside[4] = {0x1p23f}, outside = 0x1p23f; // From here on, floats are 1 apart.
    for (int i = 0; i < 100; i++) {                 // The products are 1.25 and 1.75, in turn.
        bl_mma_f16(inside, a[i % 2], b, inside);
        bl_mma_f16(product, a[i % 2], b, zeros);
        outside += product[0];
    }
    //! [cut]
    if (bl_lane() == 0) {
        results[0] = inside[0] - 0x1p23f;
        results[1] = outside - 0x1p23f;
    }
}

int main() {
    leaves();
    order();
    scales();
    example_part("misaligned");
    expect_fault(BL_LAUNCH(load_blocks, 1, 32, nullptr), BL_SIM_MISALIGNED);
    example_part("cut");
    float *const gains = (float *)example_memory(nullptr, 2 * sizeof *gains);
    EXPECT(BL_LAUNCH(add_both_ways, 1, 32, nullptr, gains) == BL_OK);
    printf("wrong: inside has gained %g\nright: outside has gained %g\n", gains[0], gains[1]);
    EXPECT(gains[0] == 100 && gains[1] == 150);
    return 0;
}
