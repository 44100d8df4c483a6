// The primitives in a kernel of one's own: a warp finds the largest of 32 packed 6-bit integers.
// nvcc compiles this for the GPU, and the host's compiler for the simulator.
#ifdef SINGLE_HEADER
#include "bitlane.h"
#else
#include <bitlane/kernel.h>
#endif

#include <stdio.h>

struct candidate {
    int value, index;
};

static __device__ candidate larger(candidate a, candidate b) {
    return b.value > a.value ? b : a;
}

__global__ void arg_max(candidate *result, const uint8_t *packed) {
    const int lane = bl_lane();
    const candidate mine = {bl_const_ref_get(bl_const_ref_at(packed, lane, bl_int(6))), lane};
    const candidate best = bl_warp_reduce(mine, larger, BL_WARP_SIZE);
    if (lane == 0)
        *result = best;
}

int main() {
    uint8_t packed[24] = {0};
    for (int i = 0; i < 32; i++)
        bl_ref_set(bl_ref_at(packed, i, bl_int(6)), i == 21 ? 30 : i - 16);

    uint8_t *device_packed = nullptr;
    candidate *device_best = nullptr;
    candidate best = {0, 0};
    const bool worked =
        cudaMalloc(&device_packed, sizeof packed) == cudaSuccess &&
        cudaMalloc(&device_best, sizeof best) == cudaSuccess &&
        cudaMemcpy(device_packed, packed, sizeof packed, cudaMemcpyHostToDevice) == cudaSuccess &&
        BL_LAUNCH(arg_max, 1, 32, nullptr, device_best, device_packed) == BL_OK &&
        cudaMemcpy(&best, device_best, sizeof best, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(device_packed);
    cudaFree(device_best);
    if (!worked) {
        fprintf(stderr, "The kernel did not run. Is there a GPU?\n");
        return 1;
    }
    printf("The largest is %d, at index %d\n", best.value, best.index);
    return best.value == 30 && best.index == 21 ? 0 : 1;
}
