#include "kernels.h"

#include "on_device.h"

static __device__ uint64_t add(uint64_t a, uint64_t b) {
    return a + b;
}

static __global__ void sum_groups_kernel(uint64_t *values, unsigned mask, int width) {
    if (mask >> threadIdx.x & 1)
        values[threadIdx.x] = bl_group_reduce(mask, values[threadIdx.x], add, width);
    __syncwarp(); // The other lanes wait, so a shuffle that names them is found out.
}

const char *sum_groups(uint64_t *values, unsigned mask, int width) {
    uint64_t *const on_device = to_device(values, 32 * sizeof *values);
    const bl_status status = BL_LAUNCH(sum_groups_kernel, 1, 32, nullptr, on_device, mask, width);
    from_device(values, on_device, 32 * sizeof *values);
    return outcome(status);
}
