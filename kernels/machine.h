// What a launcher must know of the GPU to share work out, and the shared memory that it asks for.
#ifndef BITLANE_KERNELS_MACHINE_H
#define BITLANE_KERNELS_MACHINE_H

#include <bitlane/kernel.h>

typedef struct machine {
    unsigned processors;
    unsigned threads;  // The most that a multiprocessor holds.
    unsigned shared;   // The most bytes of shared memory that a block can have.
    unsigned reserved; // What each block takes on top of what it asks for.
    unsigned bus_bits; // The width of its memory.
} machine;

BL_INLINE unsigned round_up(unsigned n, unsigned unit) {
    return (n + unit - 1) / unit * unit;
}

#ifdef __CUDACC__

static inline bl_status describe_machine(machine *gpu) {
    const cudaError_t earlier = cudaPeekAtLastError();
    const cudaDeviceAttr wanted[5] = {
        cudaDevAttrMultiProcessorCount, cudaDevAttrMaxThreadsPerMultiProcessor,
        cudaDevAttrMaxSharedMemoryPerBlockOptin, cudaDevAttrReservedSharedMemoryPerBlock,
        cudaDevAttrGlobalMemoryBusWidth};
    int device, found[5] = {0};
    cudaError_t error = cudaGetDevice(&device);
    for (int i = 0; i < 5 && error == cudaSuccess; i++)
        error = cudaDeviceGetAttribute(&found[i], wanted[i], device);
    *gpu = {(unsigned)found[0], (unsigned)found[1], (unsigned)found[2], (unsigned)found[3],
            (unsigned)found[4]};
    return bl_launch_outcome(error, earlier);
}

// The shared memory whose size the launch chose.
BL_DEVICE uint8_t *block_memory(void) {
    extern __shared__ __align__(128) uint8_t bytes[];
    return bytes;
}

#else

// The simulator plays a GPU so small that even a test's matrix gives each block many rows.
static inline bl_status describe_machine(machine *gpu) {
    *gpu = {2, 2048, BL_SIM_MAX_SHARED, 0, 8192};
    return BL_OK;
}

BL_DEVICE uint8_t *block_memory(void) {
    return (uint8_t *)bl_sim_dynamic_shared;
}

#endif

// How many such blocks the whole GPU holds, if their registers are no obstacle.
static inline unsigned blocks_at_once(machine gpu, unsigned threads, unsigned shared) {
    return gpu.processors *
           min(gpu.threads / threads, (gpu.shared + gpu.reserved) / (shared + gpu.reserved));
}

// Blocks that start early go wherever there is room, and may crowd a few multiprocessors while the
// rest stand idle. This is the shared memory to ask for, so that none has room beyond its share.
static inline unsigned shared_to_spread(machine gpu, size_t blocks, unsigned needed) {
    const size_t share = bl_word_count(blocks, gpu.processors);
    const size_t crowded = (gpu.shared + gpu.reserved) / (share + 1);
    return needed + gpu.reserved > crowded ? needed : (unsigned)crowded - gpu.reserved + 1;
}

#endif
