// Takes the place of gpu.c in a build with no CUDA.
#include "gpu.h"

static bool fail_without_cuda(void) {
    return FAIL("this bitlane was built without CUDA");
}

bool gpu_open(phrase *name, size_t capacity) {
    (void)name, (void)capacity;
    return fail_without_cuda();
}

void gpu_close(void) {}

bool gpu_encode(void *dst, const float *src, size_t n, coding how) {
    (void)dst, (void)src, (void)n, (void)how;
    return fail_without_cuda();
}

// NOLINTNEXTLINE(readability-non-const-parameter): gpu.h fixes the signature.
bool gpu_decode(float *dst, const void *src, size_t n, coding how) {
    (void)dst, (void)src, (void)n, (void)how;
    return fail_without_cuda();
}
