// The GPU, through the CUDA runtime. no_gpu.c stands in where the build has no CUDA.
#ifndef CLI_GPU_H
#define CLI_GPU_H

#include "model.h"

// Prepares for up to `capacity` elements at a time, and names the GPU. Fails if there is none.
bool gpu_open(phrase *name, size_t capacity);
void gpu_close(void);

// These take host memory, and one caller at a time. Only integer formats use the scale.
bool gpu_encode(void *dst, const float *src, size_t n, coding how);
bool gpu_decode(float *dst, const void *src, size_t n, coding how);

#endif
