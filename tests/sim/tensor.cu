// Mistakes with a tensor core's instructions. A comment marks each line that a diagnosis must name.
#include "check.h"

static __global__ void multiply(unsigned lanes, bool others_wait) {
    const uint32_t words[4] = {0};
    int32_t sums[4] = {0};
    if (threadIdx.x < lanes)
        bl_mma_i8(sums, words, words, sums); // some lanes
    if (others_wait)
        __syncthreads();
}

CASE(tensor, a_lane_is_missing) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        bl_sim_set_seed(seed);
        expect_fault(BL_LAUNCH(multiply, 1, 64, nullptr, 60, false), BL_SIM_MISSING_LANE,
                     "some lanes",
                     "warp 1, lanes 0-27: mma.sync.m16n8k32 lacks lanes 28-31.\n"
                     "  warp 1, lanes 28-31: left the kernel");
        expect_fault(BL_LAUNCH(multiply, 1, 32, nullptr, 31, true), BL_SIM_MISSING_LANE,
                     "some lanes", "lane 31: in __syncthreads at ");
        expect_fault(BL_LAUNCH(multiply, 1, 48, nullptr, 48, false), BL_SIM_MISSING_LANE,
                     "some lanes", "The block has 48 threads.");
        expect_ok(BL_LAUNCH(multiply, 2, 48, nullptr, 32, true)); // A whole warp may stay away.
    }
}

static __global__ void mix_instructions() {
    const uint32_t words[4] = {0};
    int32_t sums[4] = {0};
    float reals[4] = {0};
    if (threadIdx.x < 8)
        bl_mma_f16(reals, words, words, reals); // halves beside bytes
    else
        bl_mma_i8(sums, words, words, sums);
}

CASE(tensor, lanes_differ_in_their_instruction) {
    expect_fault(BL_LAUNCH(mix_instructions, 1, 32, nullptr), BL_SIM_MISSING_LANE,
                 "halves beside bytes", "lanes 8-31: in mma.sync.m16n8k32 at ");
    expect_text(bl_sim_diagnosis(), "mma.sync.m16n8k16 lacks lanes 8-31");
}

typedef struct load {
    int count, pitch;   // Lane i gives the row at byte `pitch * i`.
    unsigned written;   // The lanes that store a row first.
    bool waits;         // For those stores.
    unsigned odd_count; // The lanes from here on ask for one matrix.
    const void *row;    // If it is not null, all give this.
} load;

static __global__ void load_rows(load how) {
    __shared__ __align__(16) uint8_t tile[32 * 16];
    uint32_t words[4] = {1, 2, 3, threadIdx.x};
    if (31 - threadIdx.x < how.written)
        bl_vector_store(tile + 16 * (31 - threadIdx.x), words, sizeof words);
    if (how.waits)
        __syncwarp();
    const void *const row = how.row ? how.row : &tile[0] + (ptrdiff_t)how.pitch * threadIdx.x;
    bl_ldmatrix(words, threadIdx.x < how.odd_count ? how.count : 1, row); // loads rows
}

static bl_status launch(load how) {
    return BL_LAUNCH(load_rows, 1, 32, nullptr, how);
}

CASE(tensor, ldmatrix_is_misused) {
    expect_ok(launch({4, 16, 32, true, 32, nullptr}));
    expect_fault(launch({3, 16, 32, true, 32, nullptr}), BL_SIM_BAD_WIDTH, "loads rows",
                 "asked for 3 matrices");
    expect_fault(launch({4, 16, 32, true, 30, nullptr}), BL_SIM_MISSING_LANE, "loads rows",
                 "ldmatrix lacks lanes 30-31.");
    expect_fault(launch({1, 18, 32, true, 32, nullptr}), BL_SIM_MISALIGNED, "loads rows",
                 "lane 1: a row of ldmatrix is misaligned.\n"
                 "  It needs a multiple of 16, but this is 2 past one");
}

#if BL_SIM_TRACED

CASE(tensor, the_rows_of_ldmatrix_are_checked_as_loads) {
    expect_fault(launch({4, 32, 32, true, 32, nullptr}), BL_SIM_OUT_OF_BOUNDS, "loads rows",
                 "lane 16: an access is out of bounds.\n  It loads 16 bytes at byte 512 ");
    expect_fault(launch({1, 0, 32, true, 32, device_zeros<uint4>(1)}), BL_SIM_OUT_OF_BOUNDS,
                 "loads rows", "a row of ldmatrix is outside shared memory");
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        bl_sim_set_seed(seed);
        expect_fault(launch({4, 16, 32, false, 32, nullptr}), BL_SIM_RACE, nullptr, "tile");
    }
}

CASE(tensor, only_the_rows_that_ldmatrix_takes_are_checked) {
    expect_ok(launch({2, 32, 32, true, 32, nullptr}));
    expect_ok(launch({1, 16, 8, true, 32, nullptr}));
    EXPECT_EQUAL(*bl_sim_note(), '\0');
    expect_ok(launch({2, 16, 8, true, 32, nullptr}));
    expect_blame(bl_sim_note(), "loads rows");
    expect_text(bl_sim_note(), "never written");
}

BL_DEVICE void square(int32_t sums[4], uint32_t word) {
    const uint32_t words[4] = {word};
    bl_mma_i8(sums, words, words, sums); // in a function
}

static __global__ void branch_round_a_function(unsigned lanes) {
    int32_t sums[4] = {0};
    if (threadIdx.x < lanes)
        square(sums, 1); // one caller
    else
        square(sums, 0);
}

CASE(tensor, lanes_make_the_same_call_on_two_branches) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        bl_sim_set_seed(seed);
        expect_ok(BL_LAUNCH(branch_round_a_function, 1, 64, nullptr, 32));
        expect_fault(BL_LAUNCH(branch_round_a_function, 1, 64, nullptr, 20), BL_SIM_MISSING_LANE,
                     "in a function", "They came to that line from ");
        expect_blame(strstr(bl_sim_diagnosis(), "line from ") + strlen("line from "), "one caller");
    }
}

static __global__ void multiply_in_place(int32_t *sums, const uint32_t *words, unsigned pitch) {
    int32_t *const own = &sums[pitch * threadIdx.x];
    bl_mma_i8(own, &words[4 * threadIdx.x], words, own); // fragments in memory
}

CASE(tensor, fragments_in_memory_are_checked) {
    int32_t *const sums = device_zeros<int32_t>(128);
    uint32_t *const words = (uint32_t *)memset(device_array<uint32_t>(128), 1, 512);
    expect_ok(BL_LAUNCH(multiply_in_place, 1, 32, nullptr, sums, words, 4));
    EXPECT_EQUAL(sums[127], 32);
    EXPECT_EQUAL(bl_sim_last_counts().stores.bytes, 512);
    EXPECT_EQUAL(bl_sim_last_counts().shuffles + bl_sim_last_counts().votes, 0);
    expect_fault(BL_LAUNCH(multiply_in_place, 1, 32, nullptr, sums, words + 1, 4),
                 BL_SIM_OUT_OF_BOUNDS, "fragments in memory", "lane 31");
    expect_fault(BL_LAUNCH(multiply_in_place, 1, 32, nullptr, sums, words, 2), BL_SIM_RACE,
                 "fragments in memory", "race");
}

#endif
