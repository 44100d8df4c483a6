// From sm_90 on, one thread can order any number of aligned vectors from a copy engine.
#ifndef BITLANE_KERNELS_BULK_H
#define BITLANE_KERNELS_BULK_H

#include <bitlane/kernel.h>

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900 && CUDART_VERSION >= 12000
#define HAS_BULK_COPY

// Starts `size` bytes, at least one vector, on their way to shared memory. `due` is in shared
// memory too, and counts those that have yet to arrive. A block may use it once.
BL_DEVICE void start_bulk_copy(uint64_t *due, uint8_t *stage, const uint8_t *src, unsigned size) {
    const unsigned counter = (unsigned)__cvta_generic_to_shared(due);
    const unsigned to = (unsigned)__cvta_generic_to_shared(stage);
    asm volatile("mbarrier.init.shared.b64 [%0], 1;"
                 "fence.proxy.async.shared::cta;" // So that the engine sees the new counter.
                 "mbarrier.arrive.expect_tx.shared.b64 _, [%0], %3;"
                 "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
                 "    [%1], [%2], %3, [%0];"
                 :
                 : "r"(counter), "r"(to), "l"(src), "r"(size)
                 : "memory");
}

BL_DEVICE void wait_for_bulk_copy(uint64_t *due) {
    const unsigned counter = (unsigned)__cvta_generic_to_shared(due);
    for (unsigned done = 0; !done;)
        asm volatile("{ .reg .pred done;"
                     "  mbarrier.try_wait.parity.shared.b64 done, [%1], 0;"
                     "  selp.u32 %0, 1, 0, done; }"
                     : "=r"(done)
                     : "r"(counter)
                     : "memory");
}

#endif

#endif
