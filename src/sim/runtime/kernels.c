// Launches, by BL_LAUNCH and by <<< >>>, and what CUDA says of a kernel.
#include "../engine/table.h"
#include "runtime.h"

#include <unwind.h>

enum { DEFAULT_SHARED = 48 << 10, MAX_NESTING = 8 };

typedef struct configuration {
    uint3 grid, block;
    size_t shared_bytes;
} configuration;

// A launch's arguments may make launches of their own, so these wait on a stack.
static THREAD_LOCAL configuration configured[MAX_NESTING];
static THREAD_LOCAL unsigned configured_count;

static sim_table shared_limits; // By the kernel's address.

static void explain_nested_launch(const sim_thread *culprit) {
    bl_sim_report_at(BL_SIM_BAD_LAUNCH, culprit, lane_bit(culprit));
    bl_sim_say("a kernel launches a kernel.\n  The simulator cannot: launch both from the host.\n");
}

bl_status bl_sim_launch(const bl_sim_kernel *kernel) {
    if (bl_sim_running)
        bl_sim_stop(explain_nested_launch);
    return bl_sim_run_launch(kernel, false, BL_SIM_MAX_SHARED);
}

void bl_sim_configure(uint3 grid, uint3 block, size_t shared_bytes, const void *stream) {
    (void)stream;
    if (bl_sim_running)
        bl_sim_stop(explain_nested_launch);
    configured[configured_count++ % MAX_NESTING] = (configuration){grid, block, shared_bytes};
}

bool bl_sim_is_configured(void) {
    return configured_count > 0 && !bl_sim_running;
}

static size_t shared_limit_of(const void *kernel) {
    const size_t *const limit = table_find(&shared_limits, (uintptr_t)kernel);
    return limit && *limit ? *limit : DEFAULT_SHARED;
}

static cudaError_t error_for(bl_sim_fault fault) {
    switch (fault) {
    case BL_SIM_OUT_OF_BOUNDS:
    case BL_SIM_STACK: return cudaErrorIllegalAddress;
    case BL_SIM_MISALIGNED: return cudaErrorMisalignedAddress;
    case BL_SIM_NOT_IN_MASK:
    case BL_SIM_BAD_WIDTH: return cudaErrorIllegalInstruction;
    case BL_SIM_ENDLESS: return cudaErrorLaunchTimeout;
    default: return bl_sim_has_asserted ? cudaErrorAssert : cudaErrorLaunchFailure;
    }
}

void bl_sim_start(bl_sim_kernel kernel, const void *inside_kernel) {
    const configuration *const taken = &configured[--configured_count % MAX_NESTING];
    kernel.grid = taken->grid;
    kernel.block = taken->block;
    kernel.shared_bytes = taken->shared_bytes;
    if (bl_sim_hint() != cudaSuccess)
        return;
    bl_sim_lock();
    // An optimiser may have merged the kernel into its caller, and then it has no address.
    const size_t limit = !shared_limits.count ? DEFAULT_SHARED
                         : kernel.traced
                             ? shared_limit_of(_Unwind_FindEnclosingFunction((void *)inside_kernel))
                             : BL_SIM_MAX_SHARED;
    bl_sim_has_asserted = false;
    if (bl_sim_run_launch(&kernel, bl_sim.is_program && !bl_sim.is_marked, limit) != BL_OK) {
        if (bl_sim_last_fault() == BL_SIM_BAD_LAUNCH && !bl_sim_has_asserted)
            bl_sim_fail(cudaErrorInvalidValue);
        else
            bl_sim_stuck_error =
                (int)error_for(bl_sim_has_asserted ? BL_SIM_TRAP : bl_sim_last_fault());
    }
    bl_sim_unlock();
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value) {
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize)
        return bl_sim_hint();
    if (value < 0 || value > BL_SIM_MAX_SHARED)
        return bl_sim_require(false, cudaErrorInvalidValue);
    bl_sim_lock();
    size_t *const limit = bl_sim_table_record(&shared_limits, (uintptr_t)kernel, sizeof *limit);
    if (limit)
        *limit = value > DEFAULT_SHARED ? (size_t)value : 0;
    bl_sim_unlock();
    return bl_sim_require(limit != NULL, cudaErrorMemoryAllocation);
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel) {
    bl_sim_lock();
    if (attributes)
        *attributes =
            (struct cudaFuncAttributes){.maxThreadsPerBlock = MAX_THREADS,
                                        .numRegs = 32,
                                        .ptxVersion = 90,
                                        .binaryVersion = 90,
                                        .maxDynamicSharedSizeBytes = (int)shared_limit_of(kernel)};
    bl_sim_unlock();
    return bl_sim_require(attributes != NULL, cudaErrorInvalidValue);
}

// By threads and dynamic shared memory. The simulator knows nothing of registers.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int threads, size_t shared_bytes) {
    (void)kernel;
    struct cudaDeviceProp device;
    if (!blocks || threads < 1 || cudaGetDeviceProperties(&device, 0) != cudaSuccess)
        return bl_sim_require(false, cudaErrorInvalidValue);
    *blocks = 0;
    if (threads > MAX_THREADS || shared_bytes > BL_SIM_MAX_SHARED)
        return bl_sim_hint();
    const int by_memory = (int)(device.sharedMemPerMultiprocessor /
                                (shared_bytes + device.reservedSharedMemPerBlock));
    *blocks = device.maxThreadsPerMultiProcessor / LANES / ((threads + LANES - 1) / LANES);
    *blocks = by_memory < *blocks ? by_memory : *blocks;
    if (*blocks > device.maxBlocksPerMultiProcessor)
        *blocks = device.maxBlocksPerMultiProcessor;
    return bl_sim_hint();
}
