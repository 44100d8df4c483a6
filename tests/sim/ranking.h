// Four kernels that each deliver n floats, from memory laid out in different ways.
#ifndef BITLANE_TESTS_SIM_RANKING_H
#define BITLANE_TESTS_SIM_RANKING_H

#include <bitlane/status.h>

typedef enum layout { CONTIGUOUS, STRUCT_FIELD, STRIDED, WHOLE_STRUCTS, LAYOUTS } layout;

// `n` is a multiple of 1024. Only the GPU sets `microseconds`, to its best of several launches.
BL_API bl_status run_layout_on_gpu(layout which, size_t n, double *microseconds);
BL_API bl_status run_layout_on_sim(layout which, size_t n, double *microseconds);

#endif
