// For .cu files that one program holds twice: compiled by nvcc, and for the simulator.
#ifndef BITLANE_TESTS_SIM_TWICE_H
#define BITLANE_TESTS_SIM_TWICE_H

#include <bitlane/kernel.h>

#ifdef __CUDACC__
#define ON_THIS_DEVICE(name) name##_on_gpu
#else
#define ON_THIS_DEVICE(name) name##_on_sim
#endif

// Launches kernel(output, input) on device copies of both, and fetches the output.
template <typename Output, typename Input>
static bl_status run_on_copies(void (*kernel)(Output *, const Input *), unsigned grid,
                               unsigned block, Output *output, size_t outputs, const Input *input,
                               size_t inputs) {
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0)
        return BL_ERROR_NO_DEVICE;
    Output *to = nullptr;
    Input *from = nullptr;
    const bool done =
        cudaMalloc(&to, outputs * sizeof *to) == cudaSuccess &&
        cudaMalloc(&from, inputs * sizeof *from) == cudaSuccess &&
        cudaMemset(to, 0, outputs * sizeof *to) == cudaSuccess &&
        cudaMemcpy(from, input, inputs * sizeof *from, cudaMemcpyHostToDevice) == cudaSuccess &&
        BL_LAUNCH(kernel, grid, block, nullptr, to, from) == BL_OK &&
        cudaMemcpy(output, to, outputs * sizeof *to, cudaMemcpyDeviceToHost) == cudaSuccess;
    cudaFree(to);
    cudaFree(from);
    return done ? BL_OK : BL_ERROR_LAUNCH;
}

#endif
