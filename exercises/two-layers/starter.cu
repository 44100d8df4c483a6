// Run a small network without leaving the registers
//
// A renderer runs a tiny network for every pixel. Pixel p has 16 inputs in f16, from x[16 * p] on,
// and gets 8 outputs, from y[8 * p] on:
//
//     hidden[h] = max(0, bias[h] + sum of first[h][i] * input[i])
//     output[o] = sum of second[o][h] * hidden[h]
//
// Round each hidden value to the nearest f16, as bl_f16_from_f32() does. `count` is a multiple of
// 16, and each warp takes 16 pixels. Use bl_mma_f16() for both layers. If the pixels are the rows,
// no hidden value need ever leave its lane.
//
// Budget for a warp: 6 mma, 24 load instructions, and no shuffles or shared memory.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void evaluate_kernel(float *y, const uint16_t *x, const network *net) {
    // TODO
}

bl_status evaluate(float *y, const uint16_t *x, const network *net, unsigned count) {
    return BL_LAUNCH(evaluate_kernel, count / 16, BL_WARP_SIZE, NULL, y, x, net);
}
