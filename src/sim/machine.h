// The simulated device: one block of threads at a time, each thread on a fibre.
#ifndef BITLANE_SIM_MACHINE_H
#define BITLANE_SIM_MACHINE_H

#include "fibre.h"

#include <bitlane/sim.h>
#include <bitlane/sim/calls.h>

enum { LANES = 32, MAX_WARPS = 32, MAX_THREADS = LANES * MAX_WARPS, MAX_DEPTH = 32 };

// The spot in the kernel from which the current function was called.
#define CALLER ((uintptr_t)__builtin_return_address(0))

// Return addresses, innermost first, from which source.c picks the line to blame.
typedef struct sim_backtrace {
    int length;
    uintptr_t pc[MAX_DEPTH];
} sim_backtrace;

typedef struct sim_buffer {
    const char *start;
    size_t size;
    const char *name; // May be null.
    size_t allocated; // How much bl_sim_malloc() gave out.
    bool owned;       // From bl_sim_malloc(), and not merely registered.
} sim_buffer;

// What a thread does as soon as it resumes.
typedef enum sim_intent {
    SIM_NOTHING,
    SIM_LOAD,
    SIM_STORE,
    SIM_ATOMIC,
    SIM_ACTIVE_MASK
} sim_intent;

typedef struct sim_access {
    const char *address;
    size_t size;
    size_t width;       // The widest piece in which the GPU could move it.
    const char *buffer; // Where its global buffer starts, or null for shared memory.
} sim_access;

// A thread's call of a shuffle, vote or __syncwarp.
typedef struct sim_meeting {
    bl_sim_collective kind;
    uint32_t mask, word;
    int operand, width;
} sim_meeting;

typedef struct sim_thread {
    sim_fibre *fibre; // Null until it starts.
    uint3 index;
    int number; // In its block, with x fastest.
    uint32_t result;
    sim_meeting meeting;
    int poisoned_by;    // One more than the absent lane that it just read, or 0.
    uint64_t warp_sync; // The clock when it last met other lanes.
    const char *barrier_file;
    int barrier_line;
    sim_intent intent;
    sim_access access;
    uint64_t branches; // Taken in traced code.
    // Where it stands in traced code: path[0..depth-1] are calls, and path[depth] is the spot.
    int depth;
    uintptr_t path[MAX_DEPTH];
    // The end of a loop's pass, and its depth, at which it has yet to pause; or 0.
    uintptr_t owed_spot;
    int owed_depth;
} sim_thread;

// Sets of lanes. A live lane that is in none of the others is running, or about to.
typedef struct sim_warp {
    uint32_t live;
    uint32_t ready;      // New, or just released.
    uint32_t paused;     // Letting the lanes behind it catch up.
    uint32_t meeting;    // In a shuffle, vote or __syncwarp.
    uint32_t at_barrier; // In __syncthreads.
    unsigned unfair_turns;
} sim_warp;

typedef struct sim_machine {
    const bl_sim_kernel *kernel;
    uint64_t seed, random;
    uint64_t step_limit, steps; // Steps count from the last time that a thread ended.
    uint64_t clock;             // Ticks at each access and synchronisation, and never restarts.
    uint64_t launch_began, block_began, last_barrier, last_fence; // Readings of the clock.
    uint64_t futile_atomics; // How many in a row have changed nothing.
    uint64_t block_number;
    int thread_count, warp_count, live_threads;
    int barrier_threads, barrier_votes;
    bl_sim_counts counts;
    sim_warp warps[MAX_WARPS];
    sim_thread threads[MAX_THREADS];
} sim_machine;

extern sim_machine bl_sim;

// Null in host code, and on every host thread but the one that is launching.
extern _Thread_local sim_thread *bl_sim_running __attribute__((tls_model("initial-exec")));

static inline int lane_of(const sim_thread *thread) {
    return thread->number & (LANES - 1);
}

static inline uint32_t lane_bit(const sim_thread *thread) {
    return UINT32_C(1) << lane_of(thread);
}

static inline sim_warp *warp_of(const sim_thread *thread) {
    return &bl_sim.warps[(unsigned)thread->number / LANES];
}

// A warp's threads, indexed by lane.
static inline sim_thread *lanes_of(const sim_warp *warp) {
    return &bl_sim.threads[(warp - bl_sim.warps) * LANES];
}

static inline int lowest_lane(uint32_t lanes) {
    return __builtin_ctz(lanes);
}

// Removes the lowest lane from a set that is not empty, and returns it.
static inline int take_lane(uint32_t *lanes) {
    const int lane = lowest_lane(*lanes);
    *lanes &= *lanes - 1;
    return lane;
}

// The spot in a thread's innermost function. Calls too deep for `path` share its last entry.
static inline uintptr_t *spot_of(sim_thread *thread) {
    return &thread->path[thread->depth < MAX_DEPTH ? thread->depth : MAX_DEPTH - 1];
}

// SplitMix64.
static inline uint64_t next_random(uint64_t *state) {
    uint64_t x = *state += UINT64_C(0x9E3779B97F4A7C15);
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

// device.c: settings and results, which outlive a launch.

// Guards the device against other host threads. A kernel's own calls pass straight through.
void bl_sim_lock(void);
void bl_sim_unlock(void);
// A zeroed event to fill in, or null if this warp is not being recorded.
bl_sim_event *bl_sim_record(const sim_warp *warp);

// schedule.c: who runs next.

// Runs the block that bl_sim_here names. False if it was stopped.
bool bl_sim_run_block(void);
// Lets other threads run until this one is released.
void bl_sim_wait(sim_thread *self);
// Lets the lanes behind `spot` catch up, then resumes with all that stand there.
void bl_sim_pause(sim_thread *self, uintptr_t spot, sim_intent intent);
void bl_sim_pay_pause(sim_thread *self);
// Ends the launch from inside a thread. `explain` then runs on the host's stack.
_Noreturn void bl_sim_stop(void (*explain)(const sim_thread *culprit));
// Where a started thread stands. For the running thread, or any from inside `explain`.
sim_backtrace bl_sim_backtrace(const sim_thread *thread);

// collective.c

// Releases the lanes that were waiting only for one that has now ended.
void bl_sim_recheck_meetings(sim_warp *warp);

// watchdog.c

void bl_sim_start_watchdog(void);
void bl_sim_stop_watchdog(void);

// count.c

// Counts the access that these lanes are about to make together.
void bl_sim_count_access(const sim_warp *warp, uint32_t lanes, sim_intent intent);

// race.c

// A hook announces a store before it happens, so its value is known only at the thread's next call.
extern bool bl_sim_store_is_pending;
void bl_sim_check_store(void);
static inline void settle_store(void) {
    if (bl_sim_store_is_pending)
        bl_sim_check_store();
}

// memory.c and module.c

void bl_sim_fill_junk(void *start, size_t size);
// The buffer that holds `address`, or else the nearest one. Null if there are none.
const sim_buffer *bl_sim_nearest_buffer(const char *address);
// Finds the static and shared memory of the program or library that holds the kernel.
void bl_sim_open_module(const bl_sim_kernel *kernel);
void bl_sim_junk_shared(void);
bool bl_sim_is_static(const char *address);
bool bl_sim_is_constant(const char *address);
bool bl_sim_is_shared(const char *address);
// As bl_sim_nearest_buffer(), for __shared__ variables. Null in a stripped program.
const sim_buffer *bl_sim_nearest_shared(const char *address);

static inline bool buffer_holds(const sim_buffer *buffer, const char *address, size_t size) {
    const uintptr_t offset = (uintptr_t)address - (uintptr_t)buffer->start;
    return offset <= buffer->size && size <= buffer->size - offset;
}

// The one of `count` buffers, sorted by address, that holds `address` or lies nearest to it.
const sim_buffer *bl_sim_nearest(const sim_buffer *sorted, size_t count, const char *address);

// Charges the running thread for its work.
void bl_sim_explain_endless(const sim_thread *culprit);
static inline void take_steps(uint64_t steps) {
    bl_sim.steps += steps;
    if (bl_sim.steps > bl_sim.step_limit)
        bl_sim_stop(bl_sim_explain_endless);
}

#endif
