// The simulated device. A worker runs one block at a time, with each of its threads on a fibre.
#ifndef BITLANE_SIM_MACHINE_H
#define BITLANE_SIM_MACHINE_H

#include "fibre.h"
#include "memory.h"

#include <bitlane/sim.h>
#include <stdatomic.h>

enum { LANES = 32, MAX_WARPS = 32, MAX_THREADS = LANES * MAX_WARPS, MAX_DEPTH = 32 };

// The spot in the kernel from which the current function was called.
#define CALLER ((uintptr_t)__builtin_return_address(0))

// Code reaches such a variable directly, and not through the table of a shared library's symbols.
#define HIDDEN __attribute__((visibility("hidden")))
#define THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

// What a thread does as soon as it resumes.
typedef enum sim_intent {
    SIM_NOTHING,
    SIM_LOAD,
    SIM_STORE,
    SIM_ATOMIC,
    SIM_ACTIVE_MASK
} sim_intent;

enum { MAX_LISTENERS = 16 };
struct sim_thread;

// One access in the source, reached by one path of calls.
typedef struct sim_site {
    uint64_t key;
    uint32_t number;
    sim_intent intent;
    bool is_volatile;
    bool accumulates;   // As for bl_sim_atomic_read().
    bool is_matrix_row; // Of an ldmatrix.
    bool writes_back;   // It has stored where its thread had just loaded.
    uint64_t launch;
    sim_buffer *buffer; // Where it last went, if that was in `launch`, and who listens to that.
    void (*listeners[MAX_LISTENERS])(struct sim_thread *);
    sim_backtrace calls;
} sim_site;

typedef struct sim_access {
    const char *address;
    size_t size;
    size_t width; // The widest piece in which the GPU could move it.
    sim_site *site;
    sim_buffer *buffer;
} sim_access;

// A thread's call of a shuffle, a vote, __syncwarp or a tensor core's instruction.
typedef struct sim_meeting {
    bl_sim_collective kind;
    uint32_t mask, word;
    int operand, width; // The operand of an ldmatrix is its count of matrices.
    uint64_t place; // Tells one tensor core's instruction in traced code from another. Otherwise 0.
} sim_meeting;

static inline bool needs_whole_warp(bl_sim_collective kind) {
    return kind >= BL_SIM_MMA_I8;
}

static inline bool is_ldmatrix(bl_sim_collective kind) {
    return kind >= BL_SIM_LDMATRIX;
}

static inline bool is_same_meeting(const sim_meeting *a, const sim_meeting *b) {
    return a->kind == b->kind && a->mask == b->mask && a->place == b->place &&
           (!needs_whole_warp(a->kind) || a->operand == b->operand);
}

// What a lane gives a tensor core's instruction. The result replaces `d`.
typedef struct sim_fragments {
    uint32_t a[4], b[2], d[4];
} sim_fragments;

typedef struct sim_thread {
    sim_fibre *fibre; // Null until it starts.
    uint3 index;
    int number; // In its block, with x fastest.
    uint32_t result;
    sim_intent intent;
    uint64_t branches; // Taken in traced code.
    uintptr_t *spot;   // The last entry of `path` that is in use.
    const char *stack; // Its fibre's, at hand for the hooks.
    size_t stack_size;
    const char *last_loads[2];
    const char *frame; // At the end of a pass, where the part of its stack that is in use begins.
    uintptr_t branch_spot; // The branch at which it last took the slow way.
    // The end of a loop's pass, its depth, and how many times it has yet to pause there.
    uintptr_t owed_spot;
    int owed_depth;
    unsigned owed_passes;
    bool has_stored; // Since the last barrier.
    int poisoned_by; // One more than the absent lane that it just read, or 0.
    sim_access access;
    sim_meeting meeting;
    int barrier_line;
    const char *barrier_file;
    // Where it stands in traced code: path[0..depth-1] are calls, and path[depth] is the spot.
    int depth;
    uintptr_t path[MAX_DEPTH];
    uint64_t path_key; // A digest of the nearest calls, or 0 until it is needed.
    sim_fragments fragments;
} sim_thread;

// Sets of lanes. A live lane that is in none of the others is running, or about to.
typedef struct sim_warp {
    uint32_t live;
    uint32_t ready;      // New, or just released.
    uint32_t paused;     // Letting the lanes behind it catch up.
    uint32_t meeting;    // In a shuffle, a vote or the like.
    uint32_t at_barrier; // In __syncthreads.
    unsigned unfair_turns;
    bool is_in_step; // Since the last barrier it has made a store whose effect lockstep may change.
} sim_warp;

typedef void sim_explanation(const sim_thread *culprit);

typedef struct sim_worker {
    uint64_t steps, step_limit; // Steps count from the last time that a thread ended.
    uint64_t clock; // Ticks as a block begins and at each synchronisation, and never restarts.
    uint64_t futile_atomics; // How many in a row have changed nothing.
    uint64_t block_number, random;
    int live_threads, barrier_threads, barrier_votes;
    bl_sim_counts counts;

    struct {
        int warp;
        uint32_t lanes; // Those of the current group that have yet to run.
        unsigned length;
    } turn;
    sim_explanation *explanation; // What the host's stack is to do, on its return.
    bool stopping;
    void (*errand)(void *); // What a woken thread is to do.
    void *errand_argument;

    sim_warp warps[MAX_WARPS];
    sim_thread threads[MAX_THREADS];
    // A thread holds a fibre only from its start to its end, so a kernel that never waits uses one.
    sim_fibre host, fibres[MAX_THREADS], *idle[MAX_THREADS];
    int fibre_count, idle_count;
    const void *last_host;
} sim_worker;

typedef struct sim_device {
    // These outlive a launch.
    bool is_program; // Linked by `bitlane cc`, so that findings are shown as they come.
    bool is_marked;  // A lab's answer: it has a program's checks, but a fault stops any launch.
    bool sees_every_access;
    int cores; // How many may share a launch of plain code.
    uint64_t seed, step_limit, launches;

    const bl_sim_kernel *kernel;
    bool goes_on; // After a fault that a GPU would survive.
    bool is_parallel, tells_passes;
    int thread_count, warp_count;
    size_t shared_limit;
    uint64_t blocks;
    _Atomic uint64_t blocks_begun;
    atomic_bool stopped;
    const char *shared_start; // The launching host thread's thread-locals.
    size_t shared_size;
    const char *anchor; // Where that host thread has threadIdx, by which another finds its own.
    uint64_t *quiet;    // For each word of those: see bl_sim_quieten().
} sim_device;

extern HIDDEN sim_device bl_sim;
extern THREAD_LOCAL sim_worker *bl_sim_worker;
// Null in host code.
extern THREAD_LOCAL sim_thread *bl_sim_running;

// The same variables as in <bitlane/sim/types.h>.
#pragma GCC visibility push(default)
extern THREAD_LOCAL uint3 threadIdx __asm__("bl_sim_thread_index");
extern THREAD_LOCAL uint3 blockIdx __asm__("bl_sim_block_index");
extern THREAD_LOCAL uint3 blockDim __asm__("bl_sim_block_size");
extern THREAD_LOCAL uint3 gridDim __asm__("bl_sim_grid_size");
#pragma GCC visibility pop

static inline int lane_of(const sim_thread *thread) {
    return thread->number & (LANES - 1);
}

// Whether an ldmatrix of `count` matrices takes a row's address from this thread.
enum { MATRIX_ROWS = 8 };
static inline bool gives_row(const sim_thread *thread, int count) {
    return lane_of(thread) < MATRIX_ROWS * count;
}

static inline uint32_t lane_bit(const sim_thread *thread) {
    return UINT32_C(1) << lane_of(thread);
}

static inline sim_warp *warp_of(const sim_thread *thread) {
    return &bl_sim_worker->warps[(unsigned)thread->number / LANES];
}

// A warp's threads, indexed by lane.
static inline sim_thread *lanes_of(const sim_warp *warp) {
    return &bl_sim_worker->threads[(warp - bl_sim_worker->warps) * LANES];
}

static inline bool has_ended(const sim_thread *thread) {
    return !(warp_of(thread)->live & lane_bit(thread));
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

// The coordinates of a thread or block that is numbered with x fastest.
static inline uint3 index_of(uint64_t number, uint3 size) {
    return (uint3){(unsigned)(number % size.x), (unsigned)(number / size.x % size.y),
                   (unsigned)(number / size.x / size.y)};
}

// Calls too deep for `path` share its last entry.
static inline void set_depth(sim_thread *thread, int depth) {
    thread->depth = depth;
    thread->spot = &thread->path[depth < MAX_DEPTH ? depth : MAX_DEPTH - 1];
    thread->path_key = 0;
}

static inline bool is_shared(const void *address) {
    return (uintptr_t)address - (uintptr_t)bl_sim.shared_start < bl_sim.shared_size;
}

// SplitMix64.
static inline uint64_t next_random(uint64_t *state) {
    uint64_t x = *state += UINT64_C(0x9E3779B97F4A7C15);
    x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
    return x ^ x >> 31;
}

// device.c: settings and results, which outlive a launch.

// Guards the device against other host threads. The thread that holds it may take it again.
void bl_sim_lock(void);
void bl_sim_unlock(void);
// A zeroed event to fill in, or null if this warp is not being recorded.
bl_sim_event *bl_sim_record(const sim_warp *warp);
// Reads the default seed, and clears the counts of the last launch.
void bl_sim_prepare_device(void);
void bl_sim_add_counts(const bl_sim_counts *more);

// launch.c

// Runs a launch whose block may have `shared_limit` bytes of shared memory.
bl_status bl_sim_run_launch(const bl_sim_kernel *kernel, bool goes_on, size_t shared_limit);

// grid.c

// Runs every block. False if one was stopped.
bool bl_sim_run_grid(void);

// schedule.c: who runs next.

// Runs the block that blockIdx names. False if it was stopped.
bool bl_sim_run_block(void);
// Lets other threads run until this one is released.
void bl_sim_wait(sim_thread *self);
// Lets the lanes behind `spot` catch up, then resumes with all that stand there.
void bl_sim_pause(sim_thread *self, uintptr_t spot, sim_intent intent);
void bl_sim_pay_pause(sim_thread *self);
// From inside a thread, runs `explain` on the host's stack, and publishes what it reports.
void bl_sim_explain(sim_explanation *explain);
// The same, and ends the launch.
_Noreturn void bl_sim_stop(sim_explanation *explain);
// From inside an explanation, runs `errand` on the stack of a thread that has started.
void bl_sim_visit(const sim_thread *thread, void (*errand)(void *), void *argument);
// Where a started thread stands. For the running thread, or any from inside an explanation.
sim_backtrace bl_sim_backtrace(const sim_thread *thread);

// collective.c

// The thread that makes a call which only kernels may make. Null, with a diagnosis, in host code.
sim_thread *bl_sim_caller(void);
// Waits until all 32 lanes have made this call from `spot`.
void bl_sim_meet_whole_warp(sim_thread *self, uintptr_t spot, bl_sim_collective kind, int operand);
// Releases the lanes that were waiting only for one that has now ended.
void bl_sim_recheck_meetings(sim_warp *warp);
bool bl_sim_same_barrier(const sim_thread *a, const sim_thread *b);
// Releases a stuck block from its barriers, if a GPU would and the launch goes on.
bool bl_sim_force_barrier(void);

// tensor.c

// Turns the fragments of a warp's threads into their results.
void bl_sim_run_tensor_instruction(const sim_warp *warp, const sim_meeting *call);

// signals.c

void bl_sim_catch_signals(void);
void bl_sim_restore_signals(void);

// site.c

enum { SIM_VOLATILE = 1, SIM_ACCUMULATES = 2, SIM_MATRIX_ROW = 4 };

enum { RECENT_SITES = 4096 };
extern HIDDEN sim_site *bl_sim_recent_sites[RECENT_SITES];
sim_site *bl_sim_find_site(sim_thread *self, uintptr_t spot, sim_intent intent, int flags);
sim_site *bl_sim_site(uint32_t number);

static inline uint64_t site_key(const sim_thread *self, uintptr_t spot, sim_intent intent) {
    return self->path_key + spot * 4 + intent;
}

// The site of an access that the running thread makes from `spot`.
static inline sim_site *site_at(sim_thread *self, uintptr_t spot, sim_intent intent, int flags) {
    sim_site *const site = bl_sim_recent_sites[spot % RECENT_SITES];
    return site && site->key == site_key(self, spot, intent)
               ? site
               : bl_sim_find_site(self, spot, intent, flags);
}

// access.c

enum { ACCESS_STEPS = 4 }; // What an access costs a thread, against the step limit.

// Checks and schedules an access that the running thread is about to make.
void bl_sim_access(uintptr_t spot, sim_intent intent, const void *address, size_t size,
                   size_t width, int flags);
// The same for an atomic, in plain code too. It does nothing in host code.
void bl_sim_begin_atomic(uintptr_t spot, const void *address, size_t size, bool accumulates);

// A hook announces a store before it happens, so its value is known only at the thread's next call.
extern HIDDEN bool bl_sim_store_is_pending;
void bl_sim_settle_store(void);
static inline void settle_store(void) {
    if (bl_sim_store_is_pending)
        bl_sim_settle_store();
}

// Most loads of shared memory tell the checks nothing new. This spares them those of one word, by
// one warp or by ANY_WARP, until the clock ticks or the word is written.
enum { ANY_WARP = MAX_WARPS };
static inline uint64_t quiet_mark(int warp) {
    return bl_sim_worker->clock * 2 * MAX_WARPS + (unsigned)warp;
}
void bl_sim_quieten(const char *address, size_t size, int warp);

// Charges the running thread for its work.
void bl_sim_out_of_steps(void);
static inline void take_steps(uint64_t steps) {
    sim_worker *const worker = bl_sim_worker;
    worker->steps += steps;
    if (worker->steps > worker->step_limit)
        bl_sim_out_of_steps();
}

#endif
