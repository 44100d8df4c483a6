// This chapter's kernels for the lookup page.
#include <example.h>

/* Recipe: Shuffle a struct, a double or a 64-bit integer
 * Valid: any type that can be copied as bytes. Every lane in the mask makes the call.
 * CUDA: `__shfl_sync` takes numbers, and a cooperative group's `shfl` takes a struct too.
 * See: shuffle-any */
//! [shuffle-struct]
#include <bitlane/kernel.h>

struct particle {
    float x, y, z;
};

__global__ void take_from_next_lane(particle *particles) {
    const particle mine = particles[threadIdx.x];
    particles[threadIdx.x] = bl_shuffle(BL_ALL_LANES, mine, bl_lane() + 1, 32); // 31 reads 0
}
//! [shuffle-struct]

/* Recipe: Sum across a full warp
 * Valid: blocks of whole warps. Every lane gets its own warp's sum.
 * CUDA: `cooperative_groups::reduce`, or a loop of `__shfl_xor_sync`. From sm_80 on,
 * `__reduce_add_sync` sums 32-bit integers.
 * See: shuffle-reduce */
//! [full-warp-sum]
#include <bitlane/kernel.h>

__global__ void sum_full_warps(float *x) {
    x[threadIdx.x] = bl_warp_reduce(x[threadIdx.x], bl_add_f32, 32);
}
//! [full-warp-sum]

/* Recipe: Sum across a warp that may not be full
 * Valid: a one-dimensional block of any size. Every lane gets its own warp's sum.
 * CUDA: a loop of `__shfl_down_sync`, with a mask of the lanes that exist.
 * See: shuffle-reduce */
//! [warp-sum]
#include <bitlane/kernel.h>

__global__ void warp_sums(double *x) {
    const int lanes = bl_warp_lanes(threadIdx.x, blockDim.x);
    x[threadIdx.x] = bl_warp_reduce(x[threadIdx.x], bl_add_f64, lanes);
}
//! [warp-sum]

/* Recipe: Find a warp's largest value and the lane that holds it
 * Valid: a full warp, and no NaN. Of equal values, the lowest lane wins.
 * CUDA: `cub::WarpReduce` with `cub::ArgMax`.
 * See: shuffle-reduce */
//! [warp-argmax]
#include <bitlane/kernel.h>

struct candidate {
    double value;
    int lane;
};

BL_DEVICE candidate better(candidate earlier, candidate later) {
    return later.value > earlier.value ? later : earlier;
}

__global__ void find_largest(int *lane, const double *x) {
    const candidate best = bl_warp_reduce(candidate{x[threadIdx.x], bl_lane()}, better, 32);
    if (bl_lane() == 0)
        *lane = best.lane;
}
//! [warp-argmax]

/* Recipe: Give each lane an offset for its output: a prefix sum
 * Valid: a full warp, and sizes whose total fits an `int`.
 * CUDA: `cooperative_groups::exclusive_scan`, `cub::WarpScan`, or a loop of `__shfl_up_sync`.
 * See: shuffle-scan */
//! [warp-offsets]
#include <bitlane/kernel.h>

BL_DEVICE int plus(int a, int b) {
    return a + b;
}

__global__ void sizes_to_offsets(int *sizes) {
    const int mine = sizes[threadIdx.x];
    sizes[threadIdx.x] = bl_warp_scan(mine, plus, 32) - mine;
}
//! [warp-offsets]

/* Recipe: Read and write an array of structs with coalesced accesses
 * Valid: any length, in blocks of whole warps. Keep a struct small enough for registers.
 * CUDA: `cub::WarpLoad` with `WARP_LOAD_TRANSPOSE` does the like for several items a lane.
 * See: shuffle-transpose */
//! [array-of-structs]
#include <bitlane/kernel.h>

struct point {
    float x, y, z;
};

__global__ void lift(point *points, size_t n) {
    const size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x / 32 * 32;
    if (first >= n)
        return;
    const int count = n - first < 32 ? (int)(n - first) : 32;
    point mine = bl_warp_load(points + first, count);
    mine.z += 1;
    bl_warp_store(points + first, mine, count);
}
//! [array-of-structs]

/* Recipe: Sum a whole array on the GPU, with the same result every run
 * Valid: any length. All three pointers are device memory, and the call does not wait.
 * CUDA: `cub::DeviceReduce::Sum`.
 * See: shuffle-array */
//! [device-sum]
#include <bitlane/cuda.h>

bl_status sum_on_gpu(double *sum, const double *x, size_t n, void *workspace) {
    return bl_cuda_sum_f64(sum, x, n, workspace, nullptr); // BL_CUDA_WORKSPACE_SIZE bytes
}
//! [device-sum]

int main() {
    enum { N = 37 };
    auto *particles = (particle *)example_memory(nullptr, N * sizeof(particle));
    auto *points = (point *)example_memory(nullptr, N * sizeof(point));
    auto *x = (double *)example_memory(nullptr, N * sizeof(double));
    auto *sizes = (int *)example_memory(nullptr, N * sizeof(int));
    auto *sum = (double *)example_memory(nullptr, sizeof(double));
    for (int i = 0; i < N; i++) {
        particles[i] = {(float)i, 0, (float)-i};
        points[i] = {(float)i, 0, (float)-i};
        x[i] = sizes[i] = i + 1;
    }
    EXPECT(BL_LAUNCH(take_from_next_lane, 1, 32, nullptr, particles) == BL_OK);
    EXPECT(particles[4].x == 5 && particles[4].z == -5 && particles[31].x == 0);
    EXPECT(BL_LAUNCH(lift, 1, 96, nullptr, points, N) == BL_OK);
    EXPECT(points[4].z == -3 && points[36].x == 36 && points[36].z == -35);
    EXPECT(BL_LAUNCH(sizes_to_offsets, 1, 32, nullptr, sizes) == BL_OK);
    EXPECT(sizes[0] == 0 && sizes[4] == 10);
    EXPECT(sum_on_gpu(sum, x, N, example_memory(nullptr, BL_CUDA_WORKSPACE_SIZE)) == BL_OK);
    EXPECT(*sum == 703);
    EXPECT(BL_LAUNCH(warp_sums, 1, N, nullptr, x) == BL_OK);
    EXPECT(x[0] + x[36] == 703);
    const float few[32] = {1, 2, 4};
    auto *const floats = (float *)example_memory(few, sizeof few);
    EXPECT(BL_LAUNCH(sum_full_warps, 1, 32, nullptr, floats) == BL_OK);
    EXPECT(floats[0] == 7 && floats[31] == 7);
    x[7] = x[20] = 1000;
    EXPECT(BL_LAUNCH(find_largest, 1, 32, nullptr, sizes, x) == BL_OK);
    EXPECT(sizes[0] == 7);
    return 0;
}
