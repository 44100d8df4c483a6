// The C functions behind the simulator's CUDA headers. Kernels reach them through those headers.
#ifndef BITLANE_SIM_CALLS_H
#define BITLANE_SIM_CALLS_H

#include <bitlane/sim/internal/tensor.h>
#include <bitlane/status.h>

typedef struct uint3 {
    unsigned x, y, z;
} uint3;

// A kernel's pointer parameter, by which a diagnosis can name a buffer.
typedef struct bl_sim_argument {
    const char *name;
    const volatile void *pointer;
} bl_sim_argument;

typedef struct bl_sim_kernel {
    void (*run)(const void *call); // Runs one thread.
    const void *call;              // The kernel and its arguments.
    size_t call_size;
    const void *anchor; // A thread-local of the program or library that holds the kernel.
    uint3 grid, block;
    bool traced;
    // Only a launch by <<< >>> has the rest.
    size_t shared_bytes;
    const char *name;
    const bl_sim_argument *arguments; // Up to one with no name.
} bl_sim_kernel;

BL_API bl_status bl_sim_launch(const bl_sim_kernel *kernel);

// `k<<<...>>>(x)` configures a launch and then calls `k`, which takes the configuration and starts.
BL_API void bl_sim_configure(uint3 grid, uint3 block, size_t shared_bytes, const void *stream);
BL_API bool bl_sim_is_configured(void);
BL_API void bl_sim_start(bl_sim_kernel kernel, const void *inside_kernel);
BL_API bool bl_sim_in_kernel(void);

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
    BL_SIM_SYNCWARP = 8,
    BL_SIM_MATCH = 9,
    BL_SIM_SUM = 10,
    BL_SIM_LARGEST = 11,
    BL_SIM_EITHER = 12,
    BL_SIM_PARITY = 13,
    // The rest need a whole warp.
    BL_SIM_MMA_I8 = 14,
    BL_SIM_MMA_F16 = 15,
    BL_SIM_LDMATRIX = 16,
    BL_SIM_LDMATRIX_TRANSPOSED = 17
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
// Now and then, lets other threads run.
BL_API void bl_sim_poll(void);

// Waits for the block at the barrier on that line, and returns how many threads voted.
BL_API BL_SIM_KEEP_LINE int bl_sim_barrier(bool vote, const char *file, int line);
BL_API void bl_sim_fence(bool device_wide);

// No other thread touches the address between the two halves of an atomic. One that `accumulates`
// has an effect each time that it is repeated, as an addition does and a maximum does not.
BL_API void bl_sim_atomic_read(void *value, const void *address, size_t size, bool accumulates);
BL_API void bl_sim_atomic_write(void *address, const void *value, size_t size);
// `old + x` as an atomic at that address gives it.
BL_API float bl_sim_atomic_sum(const void *address, float old, float x);

// A memcpy that is checked and counted.
BL_API void *bl_sim_memcpy(void *dst, const void *src, size_t size);

// Makes a __device__, __constant__ or __managed__ variable known. It returns true.
typedef enum bl_sim_storage { BL_SIM_DEVICE, BL_SIM_CONSTANT, BL_SIM_MANAGED } bl_sim_storage;
BL_API bool bl_sim_add_variable(const volatile void *start, size_t size, const char *name,
                                bl_sim_storage storage);
// What diagnoses call this host thread's next allocation, and the running kernel's dynamic memory.
BL_API void bl_sim_name_allocation(const char *name);
BL_API void bl_sim_name_dynamic(const char *name);

// The most dynamic shared memory that an H100 gives a block.
enum { BL_SIM_MAX_SHARED = 227 << 10 };

// Nanoseconds on the host's clock.
BL_API long long bl_sim_nanoseconds(void);

#endif
