#include "gpu.h"

#include <bitlane/cuda.h>
#include <cuda_runtime_api.h>

static void *device_floats, *device_bytes;

static bool cuda_ok(cudaError_t error) {
    return error == cudaSuccess || FAIL("CUDA: %s", cudaGetErrorString(error));
}

bool gpu_open(phrase *name, size_t capacity) {
    int device = 0;
    struct cudaDeviceProp properties;
    if (!library_ok(bl_cuda_available()) || !cuda_ok(cudaGetDevice(&device)) ||
        !cuda_ok(cudaGetDeviceProperties(&properties, device)))
        return false;
    *name = printable(properties.name);
    return cuda_ok(cudaMalloc(&device_floats, capacity * sizeof(float))) &&
           cuda_ok(cudaMalloc(&device_bytes, capacity * sizeof(float)));
}

void gpu_close(void) {
    if (device_floats)
        cudaFree(device_floats);
    if (device_bytes)
        cudaFree(device_bytes);
    device_floats = device_bytes = NULL;
}

bool gpu_encode(void *dst, const float *src, size_t n, coding how) {
    if (!cuda_ok(cudaMemcpy(device_floats, src, n * sizeof *src, cudaMemcpyHostToDevice)))
        return false;
    const bl_status status = bl_describe(how.format)->kind == BL_KIND_INTEGER
                                 ? bl_cuda_quantize_linear(device_bytes, device_floats, n,
                                                           how.format, how.scale, 0, NULL)
                                 : bl_cuda_encode(device_bytes, device_floats, n, how.format, NULL);
    const size_t size = bl_encoded_size(n, how.format);
    return library_ok(status) &&
           cuda_ok(cudaMemcpy(dst, device_bytes, size, cudaMemcpyDeviceToHost));
}

bool gpu_decode(float *dst, const void *src, size_t n, coding how) {
    const size_t size = bl_encoded_size(n, how.format);
    if (!cuda_ok(cudaMemcpy(device_bytes, src, size, cudaMemcpyHostToDevice)))
        return false;
    const bl_status status = bl_describe(how.format)->kind == BL_KIND_INTEGER
                                 ? bl_cuda_dequantize_linear(device_floats, device_bytes, n,
                                                             how.format, how.scale, 0, NULL)
                                 : bl_cuda_decode(device_floats, device_bytes, n, how.format, NULL);
    return library_ok(status) &&
           cuda_ok(cudaMemcpy(dst, device_floats, n * sizeof *dst, cudaMemcpyDeviceToHost));
}
