// The C functions behind the simulator's CUDA headers. Kernels reach them through those headers.
#ifndef BITLANE_SIM_CALLS_H
#define BITLANE_SIM_CALLS_H

#include <bitlane/status.h>

typedef struct uint3 {
    unsigned x, y, z;
} uint3;

// The built-in variables of the thread that is running.
typedef struct bl_sim_place {
    uint3 thread_index, block_index, block_size, grid_size;
} bl_sim_place;

#ifdef __cplusplus
extern "C" {
#endif
extern __attribute__((visibility("default"))) bl_sim_place bl_sim_here;
#ifdef __cplusplus
}
#endif

typedef struct bl_sim_kernel {
    void (*run)(const void *call); // Runs one thread.
    const void *call;              // The kernel and its arguments.
    size_t call_size;
    const void *anchor; // A thread-local of the program or library that holds the kernel.
    uint3 grid, block;
    bool traced;
} bl_sim_kernel;

BL_API bl_status bl_sim_launch(const bl_sim_kernel *kernel);

// Whether a launch has been stopped since this was last asked with `clear`.
BL_API bool bl_sim_launch_failed(bool clear);

// The shuffles are numbered as in bl_shuffle_mode and bl_sim_action.
typedef enum bl_sim_collective {
    BL_SIM_INDEX = 0,
    BL_SIM_UP = 1,
    BL_SIM_DOWN = 2,
    BL_SIM_XOR = 3,
    BL_SIM_BALLOT = 4,
    BL_SIM_ANY = 5,
    BL_SIM_ALL = 6,
    BL_SIM_UNIFORM = 7,
    BL_SIM_SYNCWARP = 8
} bl_sim_collective;

// clang would fold such calls on different lines into one call that has no line.
#if __has_attribute(nomerge)
#define BL_SIM_KEEP_LINE __attribute__((nomerge))
#else
#define BL_SIM_KEEP_LINE
#endif

// Waits for the live lanes of `mask`, and returns this lane's result.
BL_API BL_SIM_KEEP_LINE uint32_t bl_sim_meet(bl_sim_collective kind, unsigned mask, uint32_t word,
                                             int operand, int width);
BL_API unsigned bl_sim_active_mask(void);

// Waits for the block at the barrier on that line, and returns how many threads voted.
BL_API BL_SIM_KEEP_LINE int bl_sim_barrier(bool vote, const char *file, int line);
BL_API void bl_sim_fence(void);

// No other thread runs between the two halves of an atomic.
BL_API void bl_sim_atomic_read(void *value, const void *address, size_t size);
BL_API void bl_sim_atomic_write(void *address, const void *value, size_t size);

// A memcpy that is checked and counted.
BL_API void *bl_sim_memcpy(void *dst, const void *src, size_t size);

// What a range of addresses is to the device.
typedef enum bl_sim_range { BL_SIM_ON_HOST, BL_SIM_ON_DEVICE, BL_SIM_OVERRUNS } bl_sim_range;
BL_API bl_sim_range bl_sim_classify(const void *start, size_t size);

#endif
