/* The parts that the checks share: inputs, the oracle, and one call with its arrays placed. */
#ifndef TESTS_TRIAL_H
#define TESTS_TRIAL_H

#include "checks.h"

/* What a result may be. If `low` is NaN, it must be NaN or infinite. */
typedef struct interval {
    double low;
    double high;
} interval;

/* A call's arrays on the host. For one that the call writes, it is what to expect. */
typedef struct arrays {
    const void *of[ROLE_COUNT];
    const interval *allowed; /* for each output, or null if only the expected one will do */
} arrays;

/* A caller's floating-point settings. Zeros are the defaults. */
typedef struct float_mode {
    int rounding;
    bool flush_to_zero;
} float_mode;

typedef struct placement {
    size_t offset[ROLE_COUNT]; /* bytes past a 64-byte boundary */
    bool guard_start;
    bool exact; /* no canaries after the destination, so that its end is the allocation's */
    float_mode mode;
} placement;

/* malloc, but it never returns null. */
void *allocate(size_t size);

/* A new array of seeded input for the call, with ties, extremes and non-finite values among it. */
void *seeded_input(call c, role r);

/* A new array of what the call should write. */
void *model_output(call c, const void *src, const void *extra);

/* A new array of the scales that ENCODE_SCALED should write. */
float *model_scales(call c, const void *src);

/* Element i of an array of REALS, and the same in reverse. */
float model_get_real(const void *reals, size_t i, bl_real type);
void model_set_real(void *reals, size_t i, bl_real type, float x);

/* For a product, a new array of what its stated bound allows in each result. Otherwise null. */
interval *model_bounds(call c, const void *src, const void *extra);

/* A new array of the true results, which lie in the middle of those bounds. */
float *middles_of(call c, const interval *bounds);

/* Seeded inputs and the oracle's output. */
arrays seeded_arrays(call c);
void free_arrays(arrays a);

/* The reductions' workspace, or null on the CPU. */
void *shared_workspace(void);

/* Calls the back end in `mode`, and requires BL_OK. */
void run(call c, const pointers *p, float_mode mode);

/* Gives each array an allocation of its own, runs the call, and checks canaries and scales. */
void run_placed(call c, arrays a, placement where, void *output);

/* As run_placed(), and then compare_output(). */
void run_trial(call c, arrays a, placement where);

/* Requires `actual` to be the expected output, as far as the contracts fix it. */
void compare_output(call c, arrays a, placement where, const void *actual);

/* Requires `actual` to be the scales that ENCODE_SCALED should write. */
void compare_scales(call c, arrays a, placement where, const void *actual);

/* Requires that bytes beside the destination are still canaries. */
void compare_canaries(call c, placement where, const uint8_t *bytes, size_t size);

#endif
