// Decides which thread runs next.
//
// A warp imitates lockstep. Its lanes pause before each global access and at the end of each loop
// pass, and those that stand earliest in the code go on together. So lanes that diverge meet again,
// and a group that resumes at an access is one warp-level request.
#include "machine.h"
#include "report.h"

#include <unwind.h>

// After this many turns, other warps and the lanes that wait further on get one: a thread may be
// spinning on something that they will do.
enum { PATIENCE = 4096 };

// This many atomics in a row that change nothing are surely such spinning, so we wait no longer.
enum { FUTILE_ATOMICS = 256 };

sim_machine bl_sim;
bl_sim_place bl_sim_here;
_Thread_local sim_thread *bl_sim_running;

// A thread holds a fibre only from its start to its end, so a kernel that never waits uses one.
static sim_fibre host, fibres[MAX_THREADS], *idle[MAX_THREADS];
static int fibre_count, idle_count;

static struct {
    int warp;
    uint32_t lanes; // Those of the current group that have yet to run.
    unsigned length;
} turn;

static void (*explanation)(const sim_thread *culprit);
static const sim_thread *culprit;
static sim_backtrace *wanted_backtrace;

// Negative if `a` stands earlier in the code than `b`. Unoptimised code is laid out as written.
static int compare_paths(const sim_thread *a, const sim_thread *b) {
    for (int i = 0; i <= a->depth && i <= b->depth && i < MAX_DEPTH; i++)
        if (a->path[i] != b->path[i])
            return a->path[i] < b->path[i] ? -1 : 1;
    return a->depth != b->depth ? a->depth - b->depth : (int)a->intent - (int)b->intent;
}

// The paused lanes that stand earliest, or with `leader` if there is one.
static uint32_t find_group(const sim_warp *warp, const sim_thread *leader) {
    const sim_thread *const lanes = lanes_of(warp);
    const sim_thread *best = leader ? leader : &lanes[lowest_lane(warp->paused)];
    uint32_t group = 0;
    for (uint32_t rest = warp->paused; rest;) {
        const sim_thread *const thread = &lanes[take_lane(&rest)];
        const int order = compare_paths(thread, best);
        if (order < 0 && !leader) {
            best = thread;
            group = lane_bit(thread);
        } else if (order == 0) {
            group |= lane_bit(thread);
        }
    }
    return group;
}

// The first lane of the set from lane `start` on, going round.
static int lane_from(uint32_t lanes, uint64_t start) {
    const uint32_t later = lanes & UINT32_MAX << start % LANES;
    return lowest_lane(later ? later : lanes);
}

static uint32_t resume_group(sim_warp *warp, bool out_of_order) {
    sim_thread *const lanes = lanes_of(warp);
    const sim_thread *const leader =
        out_of_order ? &lanes[lane_from(warp->paused, next_random(&bl_sim.random))] : NULL;
    const uint32_t group = find_group(warp, leader);
    warp->paused &= ~group;

    const sim_intent intent = lanes[lowest_lane(group)].intent;
    if (intent == SIM_ACTIVE_MASK)
        for (uint32_t rest = group; rest;)
            lanes[take_lane(&rest)].result = group;
    else if (intent != SIM_NOTHING)
        bl_sim_count_access(warp, group, intent);
    return group;
}

static bool is_spinning(void) {
    return bl_sim.futile_atomics > FUTILE_ATOMICS;
}

static uint32_t next_group(sim_warp *warp) {
    const uint32_t ready = warp->ready;
    const bool starving =
        warp->paused && (warp->unfair_turns >= PATIENCE || (is_spinning() && !ready));
    uint32_t group = ready;
    if (ready && !starving)
        warp->ready = 0;
    else
        group = resume_group(warp, starving);
    warp->unfair_turns = warp->paused && !starving ? warp->unfair_turns + 1 : 0;
    return group;
}

// Finds a warp that can run, and its next group. False if there is none.
static bool next_turn(void) {
    int number = turn.warp;
    if (bl_sim.seed) {
        number = (int)(next_random(&bl_sim.random) % (unsigned)bl_sim.warp_count);
    } else if (++turn.length > PATIENCE || is_spinning()) {
        turn.length = 0;
        number++;
    }
    for (int tried = 0; tried < bl_sim.warp_count; tried++, number++) {
        if (number == bl_sim.warp_count)
            number = 0;
        sim_warp *const warp = &bl_sim.warps[number];
        if (warp->ready | warp->paused) {
            turn.warp = number;
            turn.lanes = next_group(warp);
            return true;
        }
    }
    return false;
}

// Makes the next thread the running one. Null when the block has ended, or is stuck.
static sim_thread *next_thread(void) {
    if (!turn.lanes && !next_turn()) {
        if (bl_sim.live_threads)
            explanation = bl_sim_explain_deadlock;
        return bl_sim_running = NULL;
    }
    const int lane =
        bl_sim.seed ? lane_from(turn.lanes, next_random(&bl_sim.random)) : lowest_lane(turn.lanes);
    turn.lanes &= ~(UINT32_C(1) << lane);
    sim_thread *const thread = &bl_sim.threads[turn.warp * LANES + lane];
    bl_sim_here.thread_index = thread->index;
    return bl_sim_running = thread;
}

static void end_thread(sim_thread *thread) {
    sim_warp *const warp = warp_of(thread);
    thread->fibre = NULL;
    warp->live &= ~lane_bit(thread);
    bl_sim.live_threads--;
    bl_sim.steps = bl_sim.futile_atomics = 0;
    if (warp->meeting)
        bl_sim_recheck_meetings(warp);
}

// A fibre's whole life: it runs new threads for as long as they come, and idles in between.
static void run_threads(void) {
    for (;;) {
        sim_thread *const thread = bl_sim_running;
        sim_fibre *const fibre = thread->fibre;
        bl_sim.kernel->run(bl_sim.kernel->call);
        end_thread(thread);

        sim_thread *const next = next_thread();
        if (next && !next->fibre) {
            next->fibre = fibre;
        } else {
            idle[idle_count++] = fibre;
            bl_sim_fibre_switch(fibre, next ? next->fibre : &host);
        }
    }
}

static void explain_no_memory(const sim_thread *nobody) {
    (void)nobody;
    bl_sim_report(BL_SIM_BAD_LAUNCH);
    bl_sim_say("There is no memory left for the stacks of %d threads. Use a smaller block.\n",
               bl_sim.thread_count);
}

// The fibre on which `thread` goes on; the host's if there is no thread, or no memory.
static sim_fibre *fibre_for(sim_thread *thread) {
    if (!thread)
        return &host;
    if (thread->fibre)
        return thread->fibre;
    if (idle_count)
        return thread->fibre = idle[--idle_count];
    sim_fibre *const fibre = &fibres[fibre_count];
    if (!fibre->stack && !bl_sim_fibre_create(fibre)) {
        explanation = explain_no_memory;
        return &host;
    }
    fibre_count++;
    bl_sim_fibre_restart(fibre, run_threads);
    return thread->fibre = fibre;
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *argument) {
    sim_backtrace *const trace = argument;
    // A frame that a signal interrupted gives the instruction itself, and not the one after.
    int interrupted = 0;
    const uintptr_t pc = _Unwind_GetIPInfo(context, &interrupted);
    trace->pc[trace->length++] = pc + (interrupted != 0);
    return trace->length < MAX_DEPTH ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void leave(sim_thread *self, sim_fibre *to) {
    bl_sim_fibre_switch(self->fibre, to);
    // A stack can be unwound only from inside, so a diagnosis wakes the thread to ask.
    while (wanted_backtrace) {
        _Unwind_Backtrace(add_frame, wanted_backtrace);
        bl_sim_fibre_switch(self->fibre, &host);
    }
}

sim_backtrace bl_sim_backtrace(const sim_thread *thread) {
    sim_backtrace trace = {0};
    if (thread == bl_sim_running) {
        _Unwind_Backtrace(add_frame, &trace);
    } else if (thread->fibre) {
        wanted_backtrace = &trace;
        bl_sim_fibre_switch(&host, thread->fibre);
        wanted_backtrace = NULL;
    }
    return trace;
}

void bl_sim_wait(sim_thread *self) {
    sim_thread *const next = next_thread();
    if (next != self)
        leave(self, fibre_for(next));
}

static void pause_at(sim_thread *self, uintptr_t spot, sim_intent intent) {
    *spot_of(self) = spot;
    self->intent = intent;
    warp_of(self)->paused |= lane_bit(self);
    bl_sim_wait(self);
}

// The pause at the end of a pass is put off until it could matter, since a shuffle of the whole
// warp often comes first and does the same job. It is then made as if from where it fell due.
void bl_sim_pay_pause(sim_thread *self) {
    const uintptr_t owed_spot = self->owed_spot;
    if (!owed_spot)
        return;
    const int depth = self->depth;
    self->owed_spot = 0;
    self->depth = self->owed_depth;
    const uintptr_t spot = *spot_of(self);
    pause_at(self, owed_spot, SIM_NOTHING);
    *spot_of(self) = spot;
    self->depth = depth;
}

void bl_sim_pause(sim_thread *self, uintptr_t spot, sim_intent intent) {
    bl_sim_pay_pause(self);
    pause_at(self, spot, intent);
}

_Noreturn void bl_sim_stop(void (*explain)(const sim_thread *culprit)) {
    explanation = explain;
    culprit = bl_sim_running;
    leave(bl_sim_running, &host);
    __builtin_unreachable();
}

static void start_block(void) {
    const uint3 size = bl_sim_here.block_size;
    sim_thread *thread = bl_sim.threads;
    int number = 0;
    for (unsigned z = 0; z < size.z; z++)
        for (unsigned y = 0; y < size.y; y++)
            for (unsigned x = 0; x < size.x; x++, thread++) {
                thread->fibre = NULL;
                thread->index = (uint3){x, y, z};
                thread->number = number++;
                thread->depth = 0;
                thread->owed_spot = 0;
            }
    for (int i = 0; i < bl_sim.warp_count; i++) {
        const int missing = (i + 1) * LANES - bl_sim.thread_count;
        const uint32_t lanes = missing > 0 ? UINT32_MAX >> missing : UINT32_MAX;
        bl_sim.warps[i] = (sim_warp){.live = lanes, .ready = lanes};
    }
    bl_sim.live_threads = bl_sim.thread_count;
    bl_sim.barrier_threads = bl_sim.barrier_votes = 0;
    bl_sim.steps = bl_sim.futile_atomics = 0;
    bl_sim.block_began = ++bl_sim.clock;
    memset(&turn, 0, sizeof turn);
    explanation = NULL;
    culprit = NULL;
    bl_sim_store_is_pending = false;
}

// Has each fibre restarted before its next use.
static void abandon_fibres(void) {
    fibre_count = idle_count = 0;
}

bool bl_sim_run_block(void) {
    // An idle fibre's registers may still point at the thread-locals of the host thread that ran
    // it.
    static const void *last_host;
    if (last_host != &bl_sim_running)
        abandon_fibres();
    last_host = &bl_sim_running;

    start_block();
    sim_fibre *const first = fibre_for(next_thread());
    if (first != &host)
        bl_sim_fibre_switch(&host, first);
    bl_sim_running = NULL;
    if (!explanation)
        return true;
    explanation(culprit);
    abandon_fibres(); // The stopped threads still sit on theirs.
    return false;
}
