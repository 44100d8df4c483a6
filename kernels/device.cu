// Whether there is a GPU that can run these kernels.
#include <bitlane/cuda.h>
#include <bitlane/kernel.h>

#ifdef __CUDACC__
// Compiled for the same architectures as the others, so it loads exactly where they do.
static __global__ void probe_kernel(void) {}
#endif

bl_status bl_cuda_available(void) {
#ifdef __CUDACC__
    const cudaError_t earlier = cudaPeekAtLastError();
    cudaFuncAttributes attributes;
    if (bl_launch_outcome(cudaFuncGetAttributes(&attributes, probe_kernel), earlier) != BL_OK)
        return BL_ERROR_NO_DEVICE;
#endif
    return BL_OK;
}
