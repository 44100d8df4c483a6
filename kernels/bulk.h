// From sm_90 on, one instruction of one thread copies many kilobytes to shared memory. The copy
// counts its bytes off on an "mbarrier" there, on which the other threads wait.
#ifndef BITLANE_KERNELS_BULK_H
#define BITLANE_KERNELS_BULK_H

#include "stage.h"

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900 && CUDART_VERSION >= 12000

constexpr bool HAS_BULK_COPIES = true;

// Where a copy may land. On sm_120, allowing for another block's memory makes it a slow call into
// the driver, but toolkits before 12.8 cannot rule that out.
#if CUDART_VERSION >= 12080
#define TO_SHARED ".shared::cta.global.mbarrier::complete_tx::bytes"
#else
#define TO_SHARED ".shared::cluster.global.mbarrier::complete_tx::bytes"
#endif

// True for one thread of a whole block. Unlike a test of threadIdx, this tells the compiler so, and
// spares each copy a loop over the lanes.
BL_DEVICE bool is_elected(void) {
    if (__shfl_sync(BL_ALL_LANES, threadIdx.x, 0) != blockDim.x - BL_WARP_SIZE)
        return false;
    unsigned elected;
    asm volatile("{ .reg .pred me; elect.sync _|me, 0xFFFFFFFF; selp.u32 %0, 1, 0, me; }"
                 : "=r"(elected));
    return elected;
}

// One thread opens an mbarrier. A __syncthreads() must follow before another uses it.
BL_DEVICE void open_mbarrier(uint64_t *mbarrier) {
    asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(shared_address(mbarrier)) : "memory");
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); // So that a copy sees it.
}

// One thread begins a phase, which ends when this many bytes have arrived.
BL_DEVICE void expect_bytes(uint64_t *mbarrier, unsigned size) {
    asm volatile(
        "mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(shared_address(mbarrier)),
        "r"(size)
        : "memory");
}

// Waits for the end of a phase. They are numbered from 0.
BL_DEVICE void wait_for_bytes(uint64_t *mbarrier, unsigned phase) {
    asm volatile("{ .reg .pred there;\n\t"
                 "AGAIN: mbarrier.try_wait.parity.shared.b64 there, [%0], %1;\n\t"
                 "@!there bra AGAIN; }" ::"r"(shared_address(mbarrier)),
                 "r"(phase % 2)
                 : "memory");
}

// Both addresses and the size are multiples of 16.
BL_DEVICE void start_bulk_copy(uint8_t *stage, const uint8_t *src, unsigned size,
                               uint64_t *mbarrier) {
    asm volatile("cp.async.bulk" TO_SHARED " [%0], [%1], %2, [%3];" ::"r"(shared_address(stage)),
                 "l"(src), "r"(size), "r"(shared_address(mbarrier))
                 : "memory");
}

#else // A kernel never reaches these, but need not hide its calls from the compiler.

constexpr bool HAS_BULK_COPIES = false;

BL_DEVICE bool is_elected(void) {
    return false;
}

BL_DEVICE void open_mbarrier(uint64_t *) {}

BL_DEVICE void expect_bytes(uint64_t *, unsigned) {}

BL_DEVICE void wait_for_bytes(uint64_t *, unsigned) {}

BL_DEVICE void start_bulk_copy(uint8_t *, const uint8_t *, unsigned, uint64_t *) {}

#endif

#endif
