#include "backend.h"

#include <criterion/criterion.h>
#include <cuda_runtime_api.h>

const machine backend = GPU;

static void require(cudaError_t error) {
    if (error != cudaSuccess)
        cr_assert_fail("CUDA failed: %s", cudaGetErrorString(error));
}

/* Asks CUDA, not the library, so that a fault in bl_cuda_available() cannot cause a skip. */
const char *backend_missing(void) {
    int devices = 0;
    return cudaGetDeviceCount(&devices) == cudaSuccess && devices > 0 ? NULL : "there is no GPU";
}

const char *backend_diagnosis(void) {
    return cudaGetErrorString(cudaPeekAtLastError());
}

uint8_t *backend_allocate(size_t size, bool guard_start) {
    (void)guard_start;
    void *memory = NULL;
    require(cudaMalloc(&memory, size ? size : 1));
    return memory;
}

bool backend_free(uint8_t *memory, size_t size) {
    (void)size;
    require(cudaFree(memory));
    return true;
}

uint8_t *backend_allocate_huge(size_t size, size_t edge) {
    (void)edge;
    void *memory = NULL;
    if (cudaMalloc(&memory, size) != cudaSuccess)
        return NULL;
    backend_fill(memory, 0, size);
    return memory;
}

void backend_free_huge(uint8_t *memory, size_t size) {
    backend_free(memory, size);
}

void backend_fill(void *memory, int byte, size_t size) {
    if (size)
        require(cudaMemset(memory, byte, size));
}

void backend_upload(void *memory, const void *host, size_t size) {
    if (size)
        require(cudaMemcpy(memory, host, size, cudaMemcpyHostToDevice));
}

void backend_download(void *host, const void *memory, size_t size) {
    require(size ? cudaMemcpy(host, memory, size, cudaMemcpyDeviceToHost)
                 : cudaDeviceSynchronize());
}
