// Shuffles, votes and barriers: the calls at which threads wait for each other.
#include "events.h"
#include "report.h"
#include "table.h"

#include <bitlane/shuffle.h>

// What one of these calls costs a thread, against the step limit.
enum { MEETING_STEPS = 4 };

static bool is_shuffle(bl_sim_collective kind) {
    return kind <= BL_SIM_XOR;
}

static void shuffle(const sim_warp *warp, uint32_t group) {
    sim_thread *const lanes = lanes_of(warp);
    bl_sim_event *const event = bl_sim_record(warp);
    if (event) {
        const sim_meeting *const first = &lanes[lowest_lane(group)].meeting;
        *event = (bl_sim_event){.action = (bl_sim_action)first->kind,
                                .lanes = group,
                                .width = first->width,
                                .operand = first->operand};
    }
    for (uint32_t rest = group; rest;) {
        const int lane = take_lane(&rest);
        const sim_meeting *const call = &lanes[lane].meeting;
        const int source =
            bl_shuffle_source((bl_shuffle_mode)call->kind, lane, call->operand, call->width);
        const bool present = group >> source & 1;
        lanes[lane].result = present ? lanes[source].meeting.word : BL_SIM_POISON;
        lanes[lane].poisoned_by = present ? 0 : source + 1;
        if (event) {
            event->source[lane] = (uint8_t)source;
            event->word[lane] = call->word;
        }
    }
    bl_sim_worker->counts.shuffles++;
}

static void vote(const sim_warp *warp, uint32_t group, bl_sim_collective kind) {
    sim_thread *const lanes = lanes_of(warp);
    uint32_t ballot = 0;
    for (uint32_t rest = group; rest;) {
        const int lane = take_lane(&rest);
        ballot |= lanes[lane].meeting.word << lane;
    }
    const uint32_t result = kind == BL_SIM_ANY       ? ballot != 0
                            : kind == BL_SIM_ALL     ? ballot == group
                            : kind == BL_SIM_UNIFORM ? ballot == 0 || ballot == group
                                                     : ballot;
    for (uint32_t rest = group; rest;)
        lanes[take_lane(&rest)].result = result;
    bl_sim_worker->counts.votes++;
}

static void match(const sim_warp *warp, uint32_t group) {
    sim_thread *const lanes = lanes_of(warp);
    for (uint32_t rest = group; rest;) {
        sim_thread *const thread = &lanes[take_lane(&rest)];
        thread->result = 0;
        for (uint32_t others = group; others;) {
            const int lane = take_lane(&others);
            thread->result |= (uint32_t)(lanes[lane].meeting.word == thread->meeting.word) << lane;
        }
    }
    bl_sim_worker->counts.votes++;
}

static void reduce(const sim_warp *warp, uint32_t group, bl_sim_collective kind) {
    sim_thread *const lanes = lanes_of(warp);
    uint32_t result = 0;
    for (uint32_t rest = group; rest;) {
        const uint32_t word = lanes[take_lane(&rest)].meeting.word;
        result = kind == BL_SIM_SUM      ? result + word
                 : kind == BL_SIM_EITHER ? result | word
                 : kind == BL_SIM_PARITY ? result ^ word
                 : word > result         ? word
                                         : result;
    }
    for (uint32_t rest = group; rest;)
        lanes[take_lane(&rest)].result = result;
    bl_sim_worker->counts.votes++;
}

// Completes `call` if every live lane of its mask has made it too. As on the GPU since sm_70, the
// lanes may be on different lines, so long as the instruction and the mask are the same. A tensor
// core's instruction allows neither that nor a lane that has ended.
static void try_meeting(sim_warp *warp, const sim_meeting *call) {
    sim_thread *const lanes = lanes_of(warp);
    const uint32_t group = needs_whole_warp(call->kind) ? call->mask : call->mask & warp->live;
    if (group & ~warp->meeting)
        return;
    for (uint32_t rest = group; rest;)
        if (!is_same_meeting(&lanes[take_lane(&rest)].meeting, call))
            return;
    if (is_shuffle(call->kind))
        shuffle(warp, group);
    else if (call->kind < BL_SIM_SYNCWARP)
        vote(warp, group, call->kind);
    else if (call->kind == BL_SIM_MATCH)
        match(warp, group);
    else if (needs_whole_warp(call->kind))
        bl_sim_run_tensor_instruction(warp, call);
    else if (call->kind != BL_SIM_SYNCWARP)
        reduce(warp, group, call->kind);
    // Told now and not as each resumes, for a meeting does not order what the first does next.
    bl_sim_worker->clock++;
    TELL(meeting, warp, group, call->kind);
    warp->meeting &= ~group;
    warp->ready |= group;
}

void bl_sim_recheck_meetings(sim_warp *warp) {
    for (uint32_t rest = warp->meeting; rest; rest &= warp->meeting)
        try_meeting(warp, &lanes_of(warp)[take_lane(&rest)].meeting);
}

sim_thread *bl_sim_caller(void) {
    if (bl_sim_running)
        settle_store();
    else
        bl_sim_explain_host_call();
    return bl_sim_running;
}

// Waits until the thread's meeting is complete.
static inline void attend(sim_thread *self) {
    take_steps(MEETING_STEPS);
    sim_warp *const warp = warp_of(self);
    if (warp->live & ~self->meeting.mask)
        bl_sim_pay_pause(self);
    self->owed_passes = 0;
    warp->meeting |= lane_bit(self);
    try_meeting(warp, &self->meeting);
    bl_sim_wait(self);
}

uint32_t bl_sim_meet(bl_sim_collective kind, unsigned mask, uint32_t word, int operand, int width) {
    sim_thread *const self = bl_sim_caller();
    if (!self)
        return BL_SIM_POISON;
    self->meeting = (sim_meeting){kind, mask, word, operand, width, 0};
    if (!(mask & lane_bit(self)))
        bl_sim_stop(bl_sim_explain_not_in_mask);
    if (width < 1 || width > LANES || (width & (width - 1)))
        bl_sim_stop(bl_sim_explain_bad_width);
    self->poisoned_by = 0;
    attend(self);
    if (self->poisoned_by)
        bl_sim_note_poison(self);
    return self->result;
}

// The GPU inlines functions, so one call reached by two paths is two instructions. Plain code has
// no paths, and its optimiser may have copied a call.
static uint64_t place_of(const sim_thread *self, uintptr_t spot) {
    if (!bl_sim.kernel->traced)
        return 0;
    uint64_t place = spot;
    for (const uintptr_t *call = self->path; call < self->spot; call++)
        place = mix(place, *call);
    return place;
}

void bl_sim_meet_whole_warp(sim_thread *self, uintptr_t spot, bl_sim_collective kind, int operand) {
    self->meeting = (sim_meeting){kind, BL_ALL_LANES, 0, operand, LANES, place_of(self, spot)};
    attend(self);
}

uint32_t bl_sim_shuffle(bl_shuffle_mode mode, unsigned mask, uint32_t word, int operand,
                        int width) {
    // Any other mode is an indexed shuffle, as in bl_shuffle_word() on the GPU.
    const bl_sim_collective kind =
        (unsigned)mode <= BL_SHUFFLE_XOR ? (bl_sim_collective)mode : BL_SIM_INDEX;
    return bl_sim_meet(kind, mask, word, operand, width);
}

int bl_sim_lane(void) {
    const sim_thread *const self = bl_sim_caller();
    return self ? lane_of(self) : 0;
}

unsigned bl_sim_active_mask(void) {
    sim_thread *const self = bl_sim_caller();
    if (!self)
        return 0;
    take_steps(MEETING_STEPS);
    bl_sim_pause(self, CALLER, SIM_ACTIVE_MASK);
    return self->result;
}

void bl_sim_poll(void) {
    enum { PASSES = 256 };
    sim_thread *const self = bl_sim_running;
    if (!self || ++self->branches % PASSES != 0)
        return;
    take_steps(PASSES);
    self->owed_passes = PASSES;
    self->owed_spot = CALLER;
    self->owed_depth = self->depth;
    bl_sim_pay_pause(self);
}

bool bl_sim_same_barrier(const sim_thread *a, const sim_thread *b) {
    return a->barrier_line == b->barrier_line &&
           (a->barrier_file == b->barrier_file || strcmp(a->barrier_file, b->barrier_file) == 0);
}

static void release_barrier(sim_worker *worker) {
    for (int i = 0; i < bl_sim.thread_count; i++) {
        worker->threads[i].result = (uint32_t)worker->barrier_votes;
        worker->threads[i].has_stored = false;
    }
    for (int i = 0; i < bl_sim.warp_count; i++) {
        worker->warps[i].ready = worker->warps[i].at_barrier;
        worker->warps[i].at_barrier = 0;
        worker->warps[i].is_in_step = false;
    }
    worker->barrier_threads = worker->barrier_votes = 0;
    worker->counts.barriers++;
    worker->clock++;
    TELL(barrier, );
}

// Threads at different barriers are left waiting, to be explained as a deadlock.
static void try_barrier(sim_worker *worker) {
    for (int i = 1; i < bl_sim.thread_count; i++)
        if (!bl_sim_same_barrier(&worker->threads[0], &worker->threads[i]))
            return;
    release_barrier(worker);
}

// A GPU stops waiting for a thread that has ended, and counts all barriers as one. That is harmless
// where idle threads return early, so it is a finding only if one of them did some work first.
bool bl_sim_force_barrier(void) {
    static sim_table reported;
    sim_worker *const worker = bl_sim_worker;
    if (!bl_sim.goes_on || worker->barrier_threads != worker->live_threads)
        return false;
    const sim_thread *waiter = NULL;
    bool is_faulty = false;
    for (const sim_thread *each = worker->threads; each < worker->threads + bl_sim.thread_count;
         each++) {
        if (!waiter && !has_ended(each))
            waiter = each;
        is_faulty |= has_ended(each) ? each->has_stored : !bl_sim_same_barrier(waiter, each);
    }
    if (is_faulty && waiter && bl_sim.kernel->traced &&
        bl_sim_first_time(&reported,
                          mix((uintptr_t)waiter->barrier_file, (uint64_t)waiter->barrier_line))) {
        bl_sim_explain_deadlock(NULL);
        bl_sim_publish();
    }
    release_barrier(worker);
    return true;
}

int bl_sim_barrier(bool vote, const char *file, int line) {
    sim_thread *const self = bl_sim_caller();
    if (!self)
        return 0;
    take_steps(MEETING_STEPS);
    self->owed_passes = 0;
    self->barrier_file = file;
    self->barrier_line = line;
    warp_of(self)->at_barrier |= lane_bit(self);
    bl_sim_worker->barrier_votes += vote;
    if (++bl_sim_worker->barrier_threads == bl_sim.thread_count)
        try_barrier(bl_sim_worker);
    bl_sim_wait(self);
    return (int)self->result;
}

void bl_sim_fence(bool device_wide) {
    sim_thread *const self = bl_sim_caller();
    if (!self)
        return;
    if (bl_sim.is_parallel)
        atomic_thread_fence(memory_order_seq_cst);
    bl_sim_worker->clock++;
    TELL(fence, self, device_wide);
}
