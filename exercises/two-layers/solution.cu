// A lane's results are columns 2t and 2t + 1 of rows g and g + 8. In f16, those are just what it
// must hold of A's left half. So two tiles of results, rounded and packed in pairs, are the next
// product's A, with nothing moved between lanes. Flash attention passes its scores on in this way.
//
// The bias costs no instruction of its own: it is the first product's C.

#include "given.h"

#include <bitlane/kernel.h>

BL_DEVICE uint32_t pair_at(const uint16_t *halves) {
    uint32_t pair;
    bl_vector_load(&pair, halves, sizeof pair);
    return pair;
}

BL_DEVICE uint32_t activate(float value) {
    return bl_f16_from_f32(fmaxf(value, 0));
}

__global__ void evaluate_kernel(float *y, const uint16_t *x, const network *net) {
    const unsigned group = threadIdx.x / 4, col = threadIdx.x % 4 * 2;
    const size_t pixel = (size_t)blockIdx.x * 16 + group;
    uint32_t inputs[4];
    for (unsigned i = 0; i < 4; i++)
        inputs[i] = pair_at(&x[(pixel + i % 2 * 8) * INPUTS + col + i / 2 * 8]);

    float outputs[4] = {0};
    for (unsigned left = 0; left < HIDDEN; left += 16) {
        uint32_t hidden[4], second[2];
        for (unsigned half = 0; half < 2; half++) {
            const unsigned start = left + 8 * half;
            const uint16_t *const row = net->first[start + group];
            const uint32_t first[2] = {pair_at(&row[col]), pair_at(&row[col + 8])};
            const float even = net->bias[start + col], odd = net->bias[start + col + 1];
            float sums[4] = {even, odd, even, odd};
            bl_mma_f16(sums, inputs, first, sums);
            hidden[2 * half] = activate(sums[0]) | activate(sums[1]) << 16;
            hidden[2 * half + 1] = activate(sums[2]) | activate(sums[3]) << 16;
            second[half] = pair_at(&net->second[group][start + col]);
        }
        bl_mma_f16(outputs, hidden, second, outputs);
    }
    for (unsigned i = 0; i < 4; i++)
        y[(pixel + i / 2 * 8) * OUTPUTS + col + i % 2] = outputs[i];
}

bl_status evaluate(float *y, const uint16_t *x, const network *net, unsigned count) {
    return BL_LAUNCH(evaluate_kernel, count / 16, BL_WARP_SIZE, NULL, y, x, net);
}
