/**
 * @file
 * @brief All that a `.cu` file includes, whether nvcc compiles it or the simulator runs it.
 */
#ifndef BITLANE_KERNEL_H
#define BITLANE_KERNEL_H

#ifndef __cplusplus
#error "kernel.h is for .cu files: compile them with nvcc, or as C++ for the simulator"
#endif

#if defined(__CUDACC_RTC__)
// NVRTC has CUDA's device side built in, and no other.
#elif defined(__CUDACC__) && !defined(BL_INTERNAL_PROGRAM)
#include <cuda_runtime.h>
#else
#include <bitlane/sim/cuda_runtime.h>
#endif

#include <bitlane/bitlane.h>
#include <bitlane/mma.h>
#include <bitlane/shuffle.h>
#include <bitlane/status.h>

/**
 * Launches a kernel, as `BL_LAUNCH(kernel, grid, block, stream, arguments...)`.
 *
 * `kernel` is a `__global__` function, a template's instance or a pointer to either. `grid` and
 * `block` are integers or `dim3`, and `stream` is a `cudaStream_t`, a `void *` or null. Each
 * argument is evaluated once. The GPU queues the kernel; the simulator runs it to its end.
 *
 * @return ::BL_OK; ::BL_ERROR_NO_DEVICE without a driver, a GPU or code for that GPU; otherwise
 *         ::BL_ERROR_LAUNCH, which on the simulator bl_sim_diagnosis() explains. An error that the
 *         caller's earlier CUDA call left behind is not reported, and outlasts a good launch.
 * @ingroup sim
 */
#define BL_LAUNCH(...) bl_launch(__VA_ARGS__)

/** @cond INTERNAL */

// Hides T from deduction, so that arguments convert to the kernel's parameters as in a call.
template <typename T> struct bl_parameter { typedef T type; };

#if defined(__CUDACC_RTC__)

// Whoever compiled the kernel launches it.

#elif defined(__CUDACC__) && !defined(BL_INTERNAL_PROGRAM)

static inline bl_status bl_launch_status(cudaError_t error) {
    switch (error) {
    case cudaSuccess: return BL_OK;
    case cudaErrorInitializationError:
    case cudaErrorStubLibrary:
    case cudaErrorInsufficientDriver:
    case cudaErrorCallRequiresNewerDriver:
    case cudaErrorDevicesUnavailable:
    case cudaErrorNoDevice:
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorUnsupportedPtxVersion:
    case cudaErrorJitCompilerNotFound:
    case cudaErrorSystemNotReady:
    case cudaErrorSystemDriverMismatch:
    case cudaErrorCompatNotSupportedOnDevice: return BL_ERROR_NO_DEVICE;
    default: return BL_ERROR_LAUNCH;
    }
}

// The status of a launch. Its error is not left for the caller's next check, unless one was there.
static inline bl_status bl_launch_outcome(cudaError_t error, cudaError_t earlier) {
    if (error != cudaSuccess && earlier == cudaSuccess)
        (void)cudaGetLastError();
    return bl_launch_status(error);
}

template <typename... P>
static inline bl_status bl_internal_launch(void (*kernel)(P...), dim3 grid, dim3 block,
                                           size_t shared, void *stream,
                                           typename bl_parameter<P>::type... arguments) {
    void *addresses[] = {(void *)&arguments..., nullptr};
    const cudaError_t earlier = cudaPeekAtLastError();
    // Unlike <<< >>>, this call returns its own error and no other.
    const cudaError_t error = cudaLaunchKernel((const void *)kernel, grid, block, addresses, shared,
                                               (cudaStream_t)stream);
    return bl_launch_outcome(error, earlier);
}

#else

template <typename Call> static void bl_launch_thread(const void *call) {
    (*(const Call *)call)();
}

template <typename... P>
static inline bl_status bl_internal_launch(void (*kernel)(P...), dim3 grid, dim3 block,
                                           size_t shared, void * /*stream*/,
                                           typename bl_parameter<P>::type... arguments) {
    const auto call = [=] { kernel(arguments...); };
    // Naming one thread-local makes the loader allocate them all, __shared__ arrays included.
    static thread_local char anchor;
    const bl_sim_kernel job = {kernel ? bl_launch_thread<decltype(call)> : nullptr,
                               &call,
                               sizeof call,
                               &anchor,
                               grid,
                               block,
                               BL_SIM_TRACED,
                               shared,
                               nullptr,
                               nullptr};
    return bl_sim_launch(&job);
}

#endif

#ifndef __CUDACC_RTC__
template <typename... P>
static inline bl_status bl_launch(void (*kernel)(P...), dim3 grid, dim3 block, void *stream,
                                  typename bl_parameter<P>::type... arguments) {
    return bl_internal_launch(kernel, grid, block, 0, stream, arguments...);
}
#endif

/** @endcond */

#endif
