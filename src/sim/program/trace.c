// Records what each warp loads, stores and shuffles, with the values, for `bitlane run --trace`.
//
// Lines are looked up only when the page is written. That is slow, and a thread that stood still
// for so long would be taken for one that never ends.
#include "trace.h"

#include "../checks/request.h"

#include <bitlane/shuffle.h>
#include <stdlib.h>

sim_recording bl_sim_recording;

static size_t launch_start, finding_count;
static bool is_recording, others_see_every_access, ran_out;

// By thread: the step of the access that it is about to make, and of a store that has yet to land.
static sim_step *announced[MAX_THREADS], *storing[MAX_THREADS];

// The compiler's own atomics do not say when they are done, so the next event reads the result.
static struct {
    sim_lane_access *lane;
    const char *address;
} last_atomic;

// By lane: where it waits, if its meeting is about to be completed by the end of another thread.
static sim_backtrace waiting_at[LANES];

static sim_step *append(sim_step_kind kind, sim_backtrace calls) {
    sim_recording *const all = &bl_sim_recording;
    sim_step **const grown = bl_sim_grow(all->steps, all->step_count, sizeof(sim_step *));
    sim_step *const step = grown ? calloc(1, sizeof *step) : NULL;
    all->steps = grown ? grown : all->steps;
    ran_out |= !step;
    if (!step)
        return NULL;
    step->kind = kind;
    step->calls = calls;
    step->block = blockIdx;
    return all->steps[all->step_count++] = step;
}

// Whether another step may be recorded. After the last, the launch gets its usual speed back.
static bool has_room(void) {
    const size_t count = bl_sim_recording.step_count;
    if (is_recording && (count - launch_start >= STEPS_A_LAUNCH || count >= STEPS_A_RUN)) {
        is_recording = false;
        bl_sim.sees_every_access = others_see_every_access;
        bl_sim_recording.is_cut = true;
        if (bl_sim_recording.steps[count - 1]->kind != STEP_LIMIT)
            append(STEP_LIMIT, (sim_backtrace){0});
    }
    return is_recording;
}

static sim_step *append_for(const sim_warp *warp, sim_step_kind kind, sim_backtrace calls) {
    sim_step *const step = append(kind, calls);
    if (step)
        step->warp = (int)(warp - bl_sim_worker->warps);
    return step;
}

static const sim_region *region_of(const sim_buffer *buffer) {
    static sim_table known;
    sim_recording *const all = &bl_sim_recording;
    const char *const name = bl_sim_buffer_name(buffer);
    const size_t size = strlen(name) + 1;
    const uint64_t key = bl_sim_mix_bytes(mix(0, (uintptr_t)buffer->start), name, size);
    sim_region *region = table_find(&known, key);
    if (region)
        return region;
    const sim_region **const grown =
        bl_sim_grow(all->regions, all->region_count, sizeof(sim_region *));
    all->regions = grown ? grown : all->regions;
    region = grown ? bl_sim_table_record(&known, key, sizeof *region + size) : NULL;
    ran_out |= !region;
    if (!region)
        return NULL;
    region->number = all->region_count;
    region->is_shared = buffer->space == SIM_SHARED;
    region->lead = region->is_shared ? 0 : (unsigned)((uintptr_t)buffer->start % SECTOR);
    memcpy(region->name, name, size);
    return all->regions[all->region_count++] = region;
}

static void keep_bytes(uint8_t *kept, const char *address, size_t size) {
    memcpy(kept, address, size < BYTES_A_LANE ? size : BYTES_A_LANE);
}

static void settle_atomic(void) {
    if (last_atomic.lane)
        keep_bytes(last_atomic.lane->after, last_atomic.address, last_atomic.lane->size);
    last_atomic.lane = NULL;
}

static void count_requests(sim_step *step, const sim_warp *warp, uint32_t lanes) {
    const uint32_t shared_lanes = bl_sim_lanes_in(warp, lanes, 1 << SIM_SHARED);
    sim_request request = {.threads = lanes_of(warp), .lanes = lanes & ~shared_lanes};
    for (; bl_sim_next_request(&request); step->access.requests++)
        step->access.sectors += bl_sim_footprint(&request).sectors;
    request = (sim_request){.threads = lanes_of(warp), .lanes = shared_lanes};
    for (; bl_sim_next_request(&request); step->access.requests++) {
        const sim_wavefronts wavefronts = bl_sim_wavefronts(&request);
        step->access.wavefronts += wavefronts.taken;
        step->access.conflicts += wavefronts.taken - wavefronts.ideal;
    }
}

static void move_to_end(sim_step *step) {
    sim_step **const last = &bl_sim_recording.steps[bl_sim_recording.step_count - 1];
    sim_step **at = last;
    while (*at != step)
        at--;
    for (; at < last; at++)
        at[0] = at[1];
    *last = step;
}

static void on_request(const sim_warp *warp, uint32_t lanes) {
    const sim_thread *const first = &lanes_of(warp)[lowest_lane(lanes)];
    const sim_site *const site = first->access.site;
    const sim_step_kind kind = site->intent == SIM_LOAD    ? STEP_LOAD
                               : site->intent == SIM_STORE ? STEP_STORE
                                                           : STEP_ATOMIC;
    sim_step *const step = has_room() ? append_for(warp, kind, site->calls) : NULL;
    for (uint32_t rest = lanes; rest;)
        announced[lanes_of(warp)[take_lane(&rest)].number] = step;
    if (!step)
        return;
    step->access.is_update = kind == STEP_ATOMIC || site->writes_back;
    if (kind != STEP_ATOMIC)
        count_requests(step, warp, lanes);
    // For a struct's assignment, gcc announces the store before the load that feeds it.
    if (storing[first->number])
        move_to_end(storing[first->number]);
}

static void on_access(sim_thread *self) {
    settle_atomic();
    const sim_access *const access = &self->access;
    // Atomics are no request. Their lanes are those that the scheduler has resumed together.
    if (is_recording && access->site->intent == SIM_ATOMIC && !announced[self->number])
        on_request(warp_of(self), bl_sim_worker->turn.lanes | lane_bit(self));
    sim_step *const step = announced[self->number];
    if (!step)
        return;
    announced[self->number] = NULL;
    sim_lane_access *const lane = &step->access.lanes[lane_of(self)];
    lane->region = region_of(access->buffer);
    lane->offset = offset_in(access->buffer, access->address);
    lane->size = access->size;
    keep_bytes(lane->before, access->address, access->size);
    if (step->kind == STEP_STORE)
        storing[self->number] = step;
    else
        step->lanes |= lane_bit(self);
    if (step->kind == STEP_ATOMIC) {
        last_atomic.lane = lane;
        last_atomic.address = access->address;
    }
}

static void keep_store(const sim_thread *self) {
    sim_step *const step = storing[self->number];
    if (!step)
        return;
    storing[self->number] = NULL;
    keep_bytes(step->access.lanes[lane_of(self)].after, self->access.address, self->access.size);
    step->lanes |= lane_bit(self);
}

static void on_stored(sim_thread *self, bool changed) {
    (void)changed;
    keep_store(self);
}

static sim_words offer_of(const sim_thread *thread) {
    const sim_meeting *const call = &thread->meeting;
    const uint32_t *const a = thread->fragments.a, *const b = thread->fragments.b;
    if (!needs_whole_warp(call->kind))
        return (sim_words){1, {call->word}};
    if (!is_ldmatrix(call->kind))
        return (sim_words){6, {a[0], a[1], a[2], a[3], b[0], b[1]}};
    return (sim_words){gives_row(thread, call->operand) ? 4 : 0, {a[0], a[1], a[2], a[3]}};
}

static sim_words result_of(const sim_thread *thread) {
    const sim_meeting *const call = &thread->meeting;
    const uint32_t *const d = thread->fragments.d;
    if (!needs_whole_warp(call->kind))
        return (sim_words){1, {thread->result}};
    return (sim_words){is_ldmatrix(call->kind) ? (size_t)call->operand : 4,
                       {d[0], d[1], d[2], d[3]}};
}

static void on_meeting(const sim_warp *warp, uint32_t lanes, bl_sim_collective kind) {
    if (!has_room())
        return;
    const sim_backtrace calls =
        lanes & lane_bit(bl_sim_running) ? bl_sim_own_backtrace() : waiting_at[lowest_lane(lanes)];
    sim_step *const step = append_for(warp, STEP_MEETING, calls);
    if (!step)
        return;
    step->lanes = lanes;
    step->meeting.kind = kind;
    while (lanes) {
        const int lane = take_lane(&lanes);
        const sim_thread *const thread = &lanes_of(warp)[lane];
        const sim_meeting *const call = &thread->meeting;
        step->meeting.offers[lane] = offer_of(thread);
        step->meeting.gets[lane] = result_of(thread);
        if (kind <= BL_SIM_XOR)
            step->meeting.sources[lane] =
                bl_shuffle_source((bl_shuffle_mode)kind, lane, call->operand, call->width);
    }
}

// The lanes of a warp that wait for `ending` and for no other.
static uint32_t waiting_only_for(const sim_thread *ending) {
    const sim_warp *const warp = warp_of(ending);
    uint32_t lanes = 0;
    for (uint32_t rest = warp->meeting; rest;) {
        const sim_thread *const waiter = &lanes_of(warp)[take_lane(&rest)];
        if ((waiter->meeting.mask & warp->live & ~warp->meeting) == lane_bit(ending))
            lanes |= lane_bit(waiter);
    }
    return lanes;
}

static void find_waiters(const sim_thread *ending) {
    for (uint32_t rest = waiting_only_for(ending); rest;) {
        const int lane = take_lane(&rest);
        waiting_at[lane] = bl_sim_backtrace(&lanes_of(warp_of(ending))[lane]);
    }
}

static void thread_ends(sim_thread *self) {
    settle_atomic();
    if (is_recording && waiting_only_for(self))
        bl_sim_explain(find_waiters); // Only the host's stack can ask a thread where it stands.
}

static void on_barrier(void) {
    if (!has_room())
        return;
    // No thread is running if the barrier gave up on some that had ended.
    const sim_thread *waiter = bl_sim_running ? bl_sim_running : bl_sim_worker->threads;
    while (has_ended(waiter))
        waiter++;
    sim_step *const step = append(STEP_BARRIER, bl_sim_backtrace(waiter));
    if (!step)
        return;
    step->barrier.warps = bl_sim.warp_count;
    for (int warp = 0; warp < bl_sim.warp_count; warp++)
        step->barrier.threads[warp] = __builtin_popcount(bl_sim_worker->warps[warp].ready);
}

// A finding is kept even when the steps have reached their limit.
static void append_finding(const char *text, sim_backtrace calls) {
    bl_sim_recording.is_cut |= finding_count == FINDINGS_A_RUN;
    sim_step *const step = finding_count++ < FINDINGS_A_RUN ? append(STEP_FINDING, calls) : NULL;
    if (step)
        ran_out |= !(step->finding = bl_sim_with_short_names(text));
}

static void on_finding(const sim_finding *found) {
    static sim_table seen;
    if (found->thread && bl_sim_store_is_pending) // It may be stopped before it can tell of that.
        keep_store(found->thread);
    if (bl_sim_first_time(&seen, found->place))
        append_finding(found->text, (sim_backtrace){2, {found->lines[0].pc, found->lines[1].pc}});
}

static void on_assert(const sim_thread *culprit) {
    char text[100];
    snprintf(text, sizeof text, "An assert fails in warp %d, and stops the launch.\n",
             culprit->number / LANES);
    append_finding(text, bl_sim_backtrace(culprit));
}

static bool launch_begins(void) {
    const bl_sim_kernel *const kernel = bl_sim.kernel;
    launch_start = bl_sim_recording.step_count;
    is_recording = is_traced();
    if (!has_room())
        return false;
    sim_step *const step = append(STEP_LAUNCH, bl_sim_own_backtrace());
    if (step) {
        step->launch.kernel = kernel->name;
        step->launch.grid = kernel->grid;
        step->launch.block = kernel->block;
    }
    bl_sim.sees_every_access = true;
    return true;
}

// A launch that was stopped leaves accesses unmade.
static void launch_ends(void) {
    settle_atomic();
    memset(announced, 0, sizeof announced);
    memset(storing, 0, sizeof storing);
}

void bl_sim_start_trace(void) {
    static const sim_listener recorder = {.launch_begins = launch_begins,
                                          .request = on_request,
                                          .access = on_access,
                                          .stored = on_stored,
                                          .meeting = on_meeting,
                                          .barrier = on_barrier,
                                          .thread_ends = thread_ends,
                                          .launch_ends = launch_ends,
                                          .finding = on_finding,
                                          .asserted = on_assert};
    others_see_every_access = bl_sim.sees_every_access;
    bl_sim_listen(&recorder);
}

bool bl_sim_write_trace(const char *path) {
    if (ran_out) {
        fputs("bitlane: there was no memory left for the trace.\n", stderr);
        return false;
    }
    if (bl_sim_recording.is_cut)
        fprintf(stderr,
                "bitlane: the trace has only the first %d steps of a launch, and %d in all.\n",
                STEPS_A_LAUNCH, STEPS_A_RUN);
    return bl_sim_write_file(path, bl_sim_print_page);
}
