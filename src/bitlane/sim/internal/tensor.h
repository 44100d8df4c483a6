// The simulator's stand-ins for the instructions in <bitlane/mma.h>.
#ifndef BITLANE_SIM_TENSOR_H
#define BITLANE_SIM_TENSOR_H

#include <bitlane/base.h>

BL_API void bl_sim_mma_i8(int32_t d[4], const uint32_t a[4], const uint32_t b[2],
                          const int32_t c[4]);
BL_API void bl_sim_mma_f16(float d[4], const uint32_t a[4], const uint32_t b[2], const float c[4]);
BL_API void bl_sim_ldmatrix(uint32_t *words, int count, const void *row, bool transposed);

#endif
