// The little of the CUDA runtime that src/cli/gpu.c calls, over host memory. With it, that file
// runs its kernels on the simulator.
#ifndef TESTS_CUDA_RUNTIME_API_H
#define TESTS_CUDA_RUNTIME_API_H

#include <stdlib.h>
#include <string.h>

typedef enum { cudaSuccess, cudaErrorMemoryAllocation } cudaError_t;
enum cudaMemcpyKind { cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost };
struct cudaDeviceProp {
    const char *name;
};

static inline const char *cudaGetErrorString(cudaError_t error) {
    return error == cudaSuccess ? "no error" : "out of memory";
}

static inline cudaError_t cudaGetDevice(int *device) {
    *device = 0;
    return cudaSuccess;
}

static inline cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device) {
    (void)device;
    properties->name = "simulator";
    return cudaSuccess;
}

// Setting GPU_IS_FULL makes this fail.
static inline cudaError_t cudaMalloc(void **memory, size_t size) {
    *memory = getenv("GPU_IS_FULL") ? NULL : malloc(size);
    return *memory ? cudaSuccess : cudaErrorMemoryAllocation;
}

static inline cudaError_t cudaFree(void *memory) {
    free(memory);
    return cudaSuccess;
}

static inline cudaError_t cudaMemcpy(void *dst, const void *src, size_t size,
                                     enum cudaMemcpyKind kind) {
    (void)kind;
    memcpy(dst, src, size);
    return cudaSuccess;
}

#endif
