#ifndef TESTS_AGAINST_CUDA_H
#define TESTS_AGAINST_CUDA_H

#include <bitlane/format.h>

typedef struct agreement {
    unsigned long long agreeing; /* floats on which all three encoders agree */
    int differs;
    struct {
        uint32_t input;
        uint32_t by_cuda;
        uint32_t by_array;
        uint32_t by_inline;
    } example;
} agreement;

BL_API const char *compare_all_floats(agreement *result, bl_format format, int bits, bool saturate);

#endif
