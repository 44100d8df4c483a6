// Lets a short kernel start while the one before it in the stream is still finishing, on sm_90 and
// later ("programmatic dependent launch"). That hides the microseconds between two launches.
#ifndef BITLANE_KERNELS_OVERLAP_H
#define BITLANE_KERNELS_OVERLAP_H

#include "machine.h"

// Before CUDA 12, a kernel could not wait, so each starts in its turn.
#if defined(__CUDACC__) && CUDART_VERSION >= 12000
#define CAN_OVERLAP
#endif

// Invites the next kernel to start, then waits until the previous one has finished. A kernel from
// the launchers below must call this before it reads or writes global memory.
BL_DEVICE void wait_for_previous_kernel(void) {
#if defined(CAN_OVERLAP) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    cudaTriggerProgrammaticLaunchCompletion();
    cudaGridDependencySynchronize();
#endif
}

// BL_LAUNCH, with `shared` bytes of block_memory(), and with permission to start early if this
// build of the kernel has the wait in it.
template <typename... Arguments>
static bl_status launch_with_memory(void (*kernel)(Arguments...), unsigned blocks, dim3 threads,
                                    unsigned shared, void *stream, Arguments... arguments) {
#ifdef __CUDACC__
    const cudaError_t earlier = cudaPeekAtLastError();
    cudaFuncAttributes compiled;
    cudaError_t error = cudaFuncGetAttributes(&compiled, kernel);
    if (error == cudaSuccess && shared > (unsigned)compiled.maxDynamicSharedSizeBytes) {
        // Always to the most that there is, so that no host thread can undo another's request.
        machine gpu;
        const bl_status status = describe_machine(&gpu);
        if (status != BL_OK)
            return status;
        error = cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                     (int)(gpu.shared - compiled.sharedSizeBytes));
    }
    if (error != cudaSuccess)
        return bl_launch_outcome(error, earlier);
#ifdef CAN_OVERLAP
    if (blocks > 0 && compiled.ptxVersion >= 90) {
        cudaLaunchAttribute early;
        early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
        early.val.programmaticStreamSerializationAllowed = 1;
        const cudaLaunchConfig_t launch = {blocks, threads, shared, (cudaStream_t)stream,
                                           &early, 1};
        return bl_launch_outcome(cudaLaunchKernelEx(&launch, kernel, arguments...), earlier);
    }
#endif
#endif
    return bl_internal_launch(kernel, blocks, threads, shared, stream, arguments...);
}

// The same, for a kernel that does not use block_memory().
template <typename... Arguments>
static bl_status launch_overlapped(void (*kernel)(Arguments...), unsigned blocks, unsigned threads,
                                   void *stream, Arguments... arguments) {
    return launch_with_memory(kernel, blocks, threads, 0, stream, arguments...);
}

#endif
