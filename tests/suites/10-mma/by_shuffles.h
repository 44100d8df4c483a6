/* Runs each instruction beside the shuffles that stand in for it before sm_75. */
#ifndef TESTS_SUITES_MMA_BY_SHUFFLES_H
#define TESTS_SUITES_MMA_BY_SHUFFLES_H

#include <bitlane/base.h>

/* Of each pair, the first is the instruction's. */
typedef struct both_ways {
    int32_t integers[2][4];
    float floats[2][4];
    uint32_t straight[2][4], transposed[2][4];
} both_ways;

/* One warp takes its `operands` as bytes, as halves, and as rows to load. */
BL_API const char *run_both_ways(both_ways *results, const void *operands);

#endif
