// Mistakes in how threads wait for each other, which are diagnosed in traced and plain code alike.
// A comment marks each line that a diagnosis must name.
#include "check.h"

static __global__ void shuffle_with(unsigned mask, int width) {
    if (blockIdx.x == 2 && threadIdx.x >= 32)
        bl_shuffle_xor(mask, 1.5, 1, width); // calls our header
}

CASE(waiting, a_mask_omits_the_caller) {
    expect_fault(BL_LAUNCH(shuffle_with, 3, 64, nullptr, 0xFFFFFF7F, 32), BL_SIM_NOT_IN_MASK,
                 "calls our header", "block 2, warp 1, lane 7: the mask of __shfl_xor_sync");
    expect_text(bl_sim_diagnosis(), "names lanes 0-6, 8-31.");
}

CASE(waiting, a_width_is_no_power_of_two) {
    const int widths[] = {0, -4, 64, 12};
    for (const int width : widths)
        expect_fault(BL_LAUNCH(shuffle_with, 3, 64, nullptr, ~0U, width), BL_SIM_BAD_WIDTH,
                     "calls our header", "use 1, 2, 4, 8, 16 or 32");
    expect_text(bl_sim_diagnosis(), "has width 12");
    // A stopped launch leaves the device fit for the next.
    expect_ok(BL_LAUNCH(shuffle_with, 3, 64, nullptr, ~0U, 16));
}

static __global__ void half_shuffle() {
    if (threadIdx.x < 16)
        __shfl_sync(~0U, 1, 0); // half a warp
    __syncthreads();
}

static __global__ void two_masks() {
    __syncwarp(threadIdx.x == 0 ? 0x3 : 0x7); // masks disagree
}

static __global__ void two_instructions() {
    if (threadIdx.x % 2 == 0)
        __ballot_sync(~0U, 1); // instructions disagree
    else
        __any_sync(~0U, 1);
}

CASE(waiting, a_named_lane_never_arrives) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        bl_sim_set_seed(seed);
        expect_fault(BL_LAUNCH(half_shuffle, 1, 64, nullptr), BL_SIM_MISSING_LANE, "half a warp",
                     "lanes 16-31: in __syncthreads at ");
        expect_fault(BL_LAUNCH(two_masks, 1, 3, nullptr), BL_SIM_MISSING_LANE, "masks disagree",
                     "lane 1: in __syncwarp with mask 0x00000007");
        expect_fault(BL_LAUNCH(two_instructions, 1, 4, nullptr), BL_SIM_MISSING_LANE,
                     "instructions disagree", "lanes 1, 3: in __any_sync");
    }
}

static __global__ void return_early(unsigned n) {
    if (threadIdx.x >= n)
        return;
    __syncthreads(); // some have left
}

static __global__ void two_barriers() {
    if (threadIdx.x < 32) // NOLINT(bugprone-branch-clone)
        __syncthreads();  // one of two
    else
        __syncthreads();
}

CASE(waiting, not_all_threads_reach_a_barrier) {
    expect_fault(BL_LAUNCH(return_early, 1, 64, nullptr, 40), BL_SIM_BARRIER, "some have left",
                 "only 40 of the block's 64 threads");
    expect_text(bl_sim_diagnosis(), "warp 1, lanes 8-31: left the kernel");
    expect_fault(BL_LAUNCH(two_barriers, 1, 64, nullptr), BL_SIM_BARRIER, "one of two",
                 "warp 1, lanes 0-31: in __syncthreads at ");
    expect_ok(BL_LAUNCH(return_early, 1, 64, nullptr, 0));
}

static __global__ void wait_for_the_next_block(int *flags) {
    atomicExch(&flags[blockIdx.x], 1);
    // clang-format off
    while (atomicAdd(&flags[1], 0) == 0) {} // waits for block 1
    // clang-format on
}

CASE(waiting, a_block_waits_for_another) {
    bl_sim_set_step_limit(100000);
    expect_fault(BL_LAUNCH(wait_for_the_next_block, 2, 4, nullptr, device_zeros<int>(2)),
                 BL_SIM_ENDLESS, "waits for block 1",
                 "block 0, warp 0, lanes 0-3: a thread never ends");
}

static __global__ void nothing() {}

static __global__ void launch_from_a_kernel() {
    BL_LAUNCH(nothing, 1, 1, nullptr); // nested
}

CASE(waiting, launches_that_cannot_run_are_refused) {
    const dim3 blocks[] = {0, 1025, dim3(32, 33), dim3(1, 1, 65), dim3(65536, 65536)};
    for (const dim3 block : blocks)
        expect_fault(BL_LAUNCH(nothing, 1, block, nullptr), BL_SIM_BAD_LAUNCH, nullptr, "A block");
    const dim3 grids[] = {0, 1U << 31, dim3(1, 65536)};
    for (const dim3 grid : grids)
        expect_fault(BL_LAUNCH(nothing, grid, 1, nullptr), BL_SIM_BAD_LAUNCH, nullptr, "A grid");
    expect_fault(BL_LAUNCH((void (*)()) nullptr, 1, 1, nullptr), BL_SIM_BAD_LAUNCH, nullptr,
                 "null");
    expect_fault(BL_LAUNCH(launch_from_a_kernel, 1, 1, nullptr), BL_SIM_BAD_LAUNCH, "nested",
                 "from the host");

    EXPECT_EQUAL(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
    EXPECT_EQUAL(cudaGetLastError(), cudaSuccess);
    bl_sim_reset();
    EXPECT(bl_sim_last_fault() == BL_SIM_NO_FAULT && !*bl_sim_diagnosis());
    two_masks();
    expect_text(bl_sim_diagnosis(), "Start the kernel with BL_LAUNCH");
}
