// A column of B that has ones down to row i, and zeros below, adds up steps 0 to i. Four products
// of eight such columns scan 32 steps. B is never in memory: a lane knows which of its elements
// are ones from its own number.
//
// The next 32 steps start from the totals so far, which C adds for nothing. Only a quarter of the
// lanes hold those, as their last position. So a fifth product, by a B of nothing but ones, puts a
// row's total in every column, and thus in every lane that needs it.

#include "given.h"

#include <bitlane/kernel.h>

// Four elements of a column of B, from row `first` down. Those as far as row `last` are ones.
BL_DEVICE uint32_t ones_until(unsigned last, unsigned first) {
    uint32_t word = 0;
    for (unsigned i = 0; i < 4; i++)
        word |= (uint32_t)(first + i <= last) << 8 * i;
    return word;
}

__global__ void integrate_kernel(int32_t *positions, const int8_t *steps, unsigned n) {
    const size_t group = threadIdx.x / 4, t = threadIdx.x % 4;
    int32_t totals[4] = {0};
    for (unsigned left = 0; left < n; left += 32) {
        uint32_t a[4];
        for (unsigned i = 0; i < 4; i++)
            bl_vector_load(&a[i], &steps[(group + i % 2 * 8) * n + left + i / 2 * 16 + 4 * t],
                           sizeof a[i]);
        for (unsigned part = 0; part < 32; part += 8) {
            const unsigned last = part + group;
            const uint32_t b[2] = {ones_until(last, 4 * t), ones_until(last, 4 * t + 16)};
            int32_t sums[4];
            bl_mma_i8(sums, a, b, totals);
            for (unsigned i = 0; i < 4; i++)
                positions[(group + i / 2 * 8) * n + left + part + 2 * t + i % 2] = sums[i];
        }
        const uint32_t ones[2] = {0x01010101, 0x01010101};
        bl_mma_i8(totals, a, ones, totals);
    }
}

bl_status integrate(int32_t *positions, const int8_t *steps, unsigned n) {
    return BL_LAUNCH(integrate_kernel, 1, BL_WARP_SIZE, NULL, positions, steps, n);
}
