/* What device.c asks of kernels.cu. */
#ifndef TESTS_SUITES_MMA_LAUNCHERS_H
#define TESTS_SUITES_MMA_LAUNCHERS_H

#include <bitlane/base.h>

/* Each instruction's result, and then that of the shuffles which stand in for it before sm_75. */
typedef struct both_ways {
    int32_t integers[2][4];
    float floats[2][4];
    uint32_t straight[2][4], transposed[2][4];
} both_ways;

/* One warp takes its `operands` as bytes, as halves, and as rows to load. */
BL_API const char *run_both_ways(both_ways *results, const void *operands);

BL_API bool is_simulated(void);

#endif
