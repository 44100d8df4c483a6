// One thread for each piece of work.
#ifndef BITLANE_KERNELS_STEPS_GRID_H
#define BITLANE_KERNELS_STEPS_GRID_H

#include <bitlane/kernel.h>

//! [grid]
enum { THREADS = 256 };

// Enough blocks for this many threads.
static inline unsigned blocks_for(size_t threads) {
    return (unsigned)bl_word_count(threads, THREADS);
}

// The caller's number in the whole grid. The cast keeps the product from wrapping at 2^32.
BL_DEVICE size_t thread_number(void) {
    return (size_t)blockIdx.x * blockDim.x + threadIdx.x;
}
//! [grid]

#endif
