#include "ranking.h"
#include "twice.h"

enum { BLOCK = 256, STRIDE = 8 };

struct particle {
    float x, y, z, mass;
};

static __global__ void contiguous(float *dst, const float *src) {
    const size_t i = (size_t)blockIdx.x * BLOCK + threadIdx.x;
    dst[i] = src[i];
}

static __global__ void struct_field(float *dst, const particle *src) {
    const size_t i = (size_t)blockIdx.x * BLOCK + threadIdx.x;
    dst[i] = src[i].x;
}

static __global__ void strided(float *dst, const float *src) {
    const size_t i = (size_t)blockIdx.x * BLOCK + threadIdx.x;
    dst[i] = src[i * STRIDE];
}

static __global__ void whole_structs(particle *dst, const particle *src) {
    const size_t i = (size_t)blockIdx.x * BLOCK + threadIdx.x;
    dst[i] = src[i];
}

static bl_status launch(layout which, void *dst, const void *src, size_t n) {
    const unsigned grid = (unsigned)(n / BLOCK);
    switch (which) {
    case CONTIGUOUS:
        return BL_LAUNCH(contiguous, grid, BLOCK, nullptr, (float *)dst, (const float *)src);
    case STRUCT_FIELD:
        return BL_LAUNCH(struct_field, grid, BLOCK, nullptr, (float *)dst, (const particle *)src);
    case STRIDED: return BL_LAUNCH(strided, grid, BLOCK, nullptr, (float *)dst, (const float *)src);
    default:
        return BL_LAUNCH(whole_structs, grid / 4, BLOCK, nullptr, (particle *)dst,
                         (const particle *)src);
    }
}

#ifdef __CUDACC__
static double best_microseconds(layout which, void *dst, const void *src, size_t n) {
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    float best = INFINITY;
    for (int i = 0; i < 20; i++) {
        float milliseconds = INFINITY;
        cudaEventRecord(start);
        launch(which, dst, src, n);
        cudaEventRecord(stop);
        cudaEventSynchronize(stop);
        cudaEventElapsedTime(&milliseconds, start, stop);
        best = fminf(best, milliseconds);
    }
    cudaEventDestroy(start);
    cudaEventDestroy(stop);
    return 1000.0 * best;
}
#endif

bl_status ON_THIS_DEVICE(run_layout)(layout which, size_t n,
                                     [[maybe_unused]] double *microseconds) {
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0)
        return BL_ERROR_NO_DEVICE;
    void *dst = nullptr;
    void *src = nullptr;
    bl_status status = BL_ERROR_LAUNCH;
    if (cudaMalloc(&dst, n * sizeof(float)) == cudaSuccess &&
        cudaMalloc(&src, n * STRIDE * sizeof(float)) == cudaSuccess)
        status = launch(which, dst, src, n);
#ifdef __CUDACC__
    if (status == BL_OK)
        *microseconds = best_microseconds(which, dst, src, n);
#endif
    cudaFree(dst);
    cudaFree(src);
    return status;
}
