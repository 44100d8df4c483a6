// Times the kernels beside cudaMemcpy, CUB and their own simpler steps.
#include "harness.h"
#include "results.h"

#include <cstdio>

int main(void) {
    if (bl_cuda_available() != BL_OK) {
        puts("No GPU: its benchmarks are skipped.");
        return 0;
    }
    cudaDeviceProp properties;
    require(cudaGetDeviceProperties(&properties, 0));
    snprintf(gpu_name, sizeof gpu_name, "%s", properties.name);
    const size_t size = ELEMENTS * sizeof(double) + 256;
    if (cudaMalloc(&source, size) != cudaSuccess || cudaMalloc(&destination, size) != cudaSuccess) {
        puts("The GPU benchmarks need 4 GiB of free device memory: they are skipped.");
        return 0;
    }
    fill_with_bytes();
    copy_rate = memcpy_rate();
    bench_streams();
    bench_registers();
    bench_matvec();
    return bench_save();
}
