// Lets a short kernel start while the one before it in the stream is still finishing, on sm_90 and
// later ("programmatic dependent launch"). That hides the microseconds between two launches.
#ifndef BITLANE_KERNELS_OVERLAP_H
#define BITLANE_KERNELS_OVERLAP_H

#include <bitlane/kernel.h>

// Invites the next kernel to start, then waits until the previous one has finished. A kernel from
// launch_overlapped() must call this before it reads or writes global memory.
BL_DEVICE void wait_for_previous_kernel(void) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    cudaTriggerProgrammaticLaunchCompletion();
    cudaGridDependencySynchronize();
#endif
}

// Asks for bytes to be brought into the L2 cache. It is safe before the wait: all writes go through
// that cache, so what it holds is never stale.
BL_DEVICE void prefetch(const uint8_t *src, size_t size) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    const bl_split split = bl_split_for(src, size, 16);
    if (split.body > 0)
        asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(src + split.head),
                     "r"((unsigned)split.body));
#else
    (void)src;
    (void)size;
#endif
}

// Blocks that start early go wherever there is room, and may crowd a few multiprocessors. Where the
// grid fits at once and the busiest sets the time, it pays to spread them.
typedef enum placement { ANYWHERE, EVENLY } placement;

#ifdef __CUDACC__
// Blocks on one multiprocessor. Beyond this, more loads in flight only slow the memory down.
enum { MOST_RESIDENT = 10 };

// The unused shared memory to ask for, so that no multiprocessor has room for more than its share.
static inline size_t padding_to_spread(const cudaFuncAttributes *kernel, unsigned blocks) {
    int device, processors, available, reserved;
    if (cudaGetDevice(&device) ||
        cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, device) ||
        cudaDeviceGetAttribute(&available, cudaDevAttrMaxSharedMemoryPerMultiprocessor, device) ||
        cudaDeviceGetAttribute(&reserved, cudaDevAttrReservedSharedMemoryPerBlock, device))
        return 0;
    const size_t even = bl_word_count(blocks, (size_t)processors);
    const size_t resident = even < MOST_RESIDENT ? even : (size_t)MOST_RESIDENT;
    const size_t share = (size_t)available / resident / 128 * 128;
    const size_t used = kernel->sharedSizeBytes + (size_t)reserved;
    const size_t most = (size_t)kernel->maxDynamicSharedSizeBytes;
    return share <= used ? 0 : share - used < most ? share - used : most;
}
#endif

// BL_LAUNCH, with permission to start early if this build of the kernel has the wait in it.
template <placement PLACEMENT = ANYWHERE, typename... Arguments>
static bl_status launch_overlapped(void (*kernel)(Arguments...), unsigned blocks, unsigned threads,
                                   void *stream, Arguments... arguments) {
#ifdef __CUDACC__
    const cudaError_t earlier = cudaPeekAtLastError();
    cudaFuncAttributes compiled;
    const cudaError_t error = cudaFuncGetAttributes(&compiled, kernel);
    if (error != cudaSuccess)
        return bl_launch_outcome(error, earlier);
    if (blocks > 0 && compiled.ptxVersion >= 90) {
        cudaLaunchAttribute early;
        early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
        early.val.programmaticStreamSerializationAllowed = 1;
        const size_t padding = PLACEMENT == EVENLY ? padding_to_spread(&compiled, blocks) : 0;
        const cudaLaunchConfig_t launch = {blocks, threads, padding, (cudaStream_t)stream,
                                           &early, 1};
        return bl_launch_outcome(cudaLaunchKernelEx(&launch, kernel, arguments...), earlier);
    }
#endif
    return BL_LAUNCH(kernel, blocks, threads, stream, arguments...);
}

#endif
