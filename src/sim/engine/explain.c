// Explains what went wrong between threads. bounds.c and the checks cover memory.
#include "report.h"

#include <inttypes.h>

// A block stuck in many ways is explained by its first few.
enum { MAX_GROUPS = 6 };

void bl_sim_explain_not_in_mask(const sim_thread *culprit) {
    const sim_meeting *const call = &culprit->meeting;
    bl_sim_report_at(BL_SIM_NOT_IN_MASK, culprit, lane_bit(culprit));
    bl_sim_say("the mask of %s leaves out its caller.\n  The mask 0x%08" PRIX32 " names ",
               bl_sim_collective_name(call->kind), call->mask);
    if (call->mask)
        bl_sim_say_lanes(call->mask);
    else
        bl_sim_say("no lane");
    bl_sim_say(".\n  Set bit %d of the mask, or keep this lane from making the call.\n",
               lane_of(culprit));
}

void bl_sim_explain_bad_width(const sim_thread *culprit) {
    bl_sim_report_at(BL_SIM_BAD_WIDTH, culprit, lane_bit(culprit));
    bl_sim_say("%s has width %d.\n"
               "  A width cuts the warp into equal groups: use 1, 2, 4, 8, 16 or 32.\n",
               bl_sim_collective_name(culprit->meeting.kind), culprit->meeting.width);
}

void bl_sim_explain_endless(const sim_thread *culprit) {
    const sim_warp *const warp = warp_of(culprit);
    // A branch's hook has no line of its own, but the instruction after it has.
    sim_backtrace trace = bl_sim_backtrace(culprit);
    for (int i = 0; i < trace.length; i++)
        trace.pc[i] += trace.pc[i] == culprit->branch_spot;
    bl_sim_report_from(BL_SIM_ENDLESS, culprit, &trace, warp->live & ~warp->at_barrier);
    bl_sim_say("a thread never ends.\n");
    if (bl_sim_worker->steps > bl_sim_worker->step_limit)
        bl_sim_say("  The block took %" PRIu64 " steps, the limit of bl_sim_set_step_limit,\n"
                   "  in which no thread finished.\n",
                   bl_sim_worker->step_limit);
    bl_sim_say("  Check that this loop's condition becomes false. It may not wait for another\n"
               "  block or for the host, since those need not run at the same time.\n");
}

void bl_sim_explain_host_call(void) {
    bl_sim_lock();
    bl_sim_report(BL_SIM_BAD_LAUNCH);
    bl_sim_say("Host code called a function that needs a warp. Start the kernel with BL_LAUNCH.\n");
    bl_sim_publish();
    bl_sim_unlock();
}

void bl_sim_explain_no_memory(const sim_thread *nobody) {
    (void)nobody;
    bl_sim_report(BL_SIM_BAD_LAUNCH);
    bl_sim_say("There is no memory left for the stacks of %d threads, or for checking them. Use a\n"
               "  smaller block, or less data.\n",
               bl_sim.thread_count);
}

void bl_sim_explain_division(const sim_thread *culprit) {
    bl_sim_report_at(BL_SIM_DIVISION, culprit, lane_bit(culprit));
    bl_sim_say("integer division by zero.\n"
               "  A GPU gives a meaningless result and no error. Test the divisor first.\n");
}

void bl_sim_say_too_much_shared(size_t bytes) {
    bl_sim_say("  A block needs %zu bytes of shared memory, and the launch has %zu. Use smaller\n"
               "  tiles. Past 48 KiB, the memory must be `extern __shared__`, and allowed by\n"
               "  cudaFuncSetAttribute with cudaFuncAttributeMaxDynamicSharedMemorySize.\n",
               bytes, bl_sim.shared_limit);
}

static bool is_meeting(const sim_thread *thread) {
    return warp_of(thread)->meeting & lane_bit(thread);
}

// Whether two threads of a stuck block are stuck in the same way.
static bool same_state(const sim_thread *a, const sim_thread *b) {
    if (has_ended(a) || has_ended(b))
        return has_ended(a) && has_ended(b);
    if (is_meeting(a) != is_meeting(b))
        return false;
    if (is_meeting(a))
        return is_same_meeting(&a->meeting, &b->meeting);
    return bl_sim_same_barrier(a, b);
}

// The lanes of `warp` that are stuck as `model` is.
static uint32_t lanes_like(const sim_warp *warp, const sim_thread *model) {
    const sim_thread *const lanes = lanes_of(warp);
    uint32_t group = 0;
    for (int lane = 0; lane < LANES && &lanes[lane] < bl_sim_worker->threads + bl_sim.thread_count;
         lane++)
        if (same_state(&lanes[lane], model))
            group |= UINT32_C(1) << lane;
    return group;
}

static void say_state(const sim_thread *thread, uint32_t group) {
    bl_sim_say("  warp %d, ", thread->number / LANES);
    bl_sim_say_lanes(group);
    if (has_ended(thread)) {
        bl_sim_say(": left the kernel\n");
        return;
    }
    if (is_meeting(thread) && needs_whole_warp(thread->meeting.kind))
        bl_sim_say(": in %s at ", bl_sim_collective_name(thread->meeting.kind));
    else if (is_meeting(thread))
        bl_sim_say(": in %s with mask 0x%08" PRIX32 " at ",
                   bl_sim_collective_name(thread->meeting.kind), thread->meeting.mask);
    else
        bl_sim_say(": in __syncthreads at ");
    bl_sim_say_line_of(thread);
    bl_sim_say("\n");
}

static void say_states(const sim_warp *warp, uint32_t lanes) {
    for (int shown = 0; lanes && shown < MAX_GROUPS; shown++) {
        const sim_thread *const other = &lanes_of(warp)[lowest_lane(lanes)];
        const uint32_t group = lanes_like(warp, other) & lanes;
        say_state(other, group);
        lanes &= ~group;
    }
}

// Two lanes may stand on one line of a function, and have called it from different places.
static void say_where_they_parted(const sim_thread *a, const sim_thread *b) {
    sim_backtrace traces[] = {bl_sim_backtrace(a), bl_sim_backtrace(b)};
    for (int level = 0; level < BACKTRACE_DEPTH; level++) {
        const sim_line first = bl_sim_find_line(&traces[0]), second = bl_sim_find_line(&traces[1]);
        if (first.file != second.file || first.number != second.number) {
            if (level > 0)
                bl_sim_say("  They came to that line from %s:%d and from %s:%d.\n", first.file,
                           first.number, second.file, second.number);
            return;
        }
        for (int i = 0; i < 2; i++)
            traces[i] = bl_sim_callers(traces[i]);
    }
}

static void explain_broken_warp(const sim_warp *warp, const sim_thread *waiter) {
    const uint32_t arrived = lanes_like(warp, waiter);
    const int threads = bl_sim.thread_count - lanes_of(warp)->number;
    const uint32_t absent = threads < LANES ? UINT32_MAX << threads : 0;
    bl_sim_report_at(BL_SIM_MISSING_LANE, waiter, arrived);
    bl_sim_say("%s lacks ", bl_sim_collective_name(waiter->meeting.kind));
    bl_sim_say_lanes(~arrived);
    bl_sim_say(".\n");
    say_states(warp, ~arrived & ~absent);
    if (warp->meeting & ~arrived)
        say_where_they_parted(waiter, &lanes_of(warp)[lowest_lane(warp->meeting & ~arrived)]);
    bl_sim_say("  All 32 lanes must make this call together, since each holds part of a tile.\n");
    if (absent)
        bl_sim_say("  The block has %d threads. Give it a multiple of 32.\n", bl_sim.thread_count);
    else
        bl_sim_say("  Give an idle lane zeros, and put the test on its loads and stores alone.\n");
}

static void explain_missing_lanes(const sim_warp *warp) {
    const sim_thread *const waiter = &lanes_of(warp)[lowest_lane(warp->meeting)];
    if (needs_whole_warp(waiter->meeting.kind)) {
        explain_broken_warp(warp, waiter);
        return;
    }
    const uint32_t arrived = lanes_like(warp, waiter);
    const uint32_t missing = waiter->meeting.mask & warp->live & ~arrived;
    bl_sim_report_at(BL_SIM_MISSING_LANE, waiter, arrived);
    bl_sim_say("%s waits for ever.\n  Its mask 0x%08" PRIX32 " also names ",
               bl_sim_collective_name(waiter->meeting.kind), waiter->meeting.mask);
    bl_sim_say_lanes(missing);
    bl_sim_say(", which cannot arrive:\n");
    say_states(warp, missing);
    bl_sim_say("  Have every lane of the mask make this call with this mask, or name only those\n"
               "  that do: __ballot_sync before the branch gives that mask.\n");
}

static void explain_barrier(void) {
    const sim_thread *waiter = bl_sim_worker->threads;
    while (has_ended(waiter))
        waiter++;
    int arrived = 0;
    for (int i = 0; i < bl_sim.thread_count; i++)
        arrived += same_state(&bl_sim_worker->threads[i], waiter);
    bl_sim_report_at(BL_SIM_BARRIER, waiter, lanes_like(warp_of(waiter), waiter));
    bl_sim_say("only %d of the block's %d threads reach this __syncthreads.\n", arrived,
               bl_sim.thread_count);
    for (int i = 0, shown = 0; i < bl_sim.thread_count && shown < MAX_GROUPS; i++) {
        const sim_thread *const other = &bl_sim_worker->threads[i];
        const uint32_t group = lanes_like(warp_of(other), other);
        if (!same_state(other, waiter) && lane_of(other) == lowest_lane(group)) {
            say_state(other, group);
            shown++;
        }
    }
    bl_sim_say("  Move the barrier out of the branch. Let idle threads skip the work with an if,\n"
               "  and not return before the last barrier.\n");
}

void bl_sim_explain_deadlock(const sim_thread *nobody) {
    (void)nobody;
    // A stuck warp also holds up the block's barrier, so it is the cause to name.
    for (int i = 0; i < bl_sim.warp_count; i++)
        if (bl_sim_worker->warps[i].meeting) {
            explain_missing_lanes(&bl_sim_worker->warps[i]);
            return;
        }
    explain_barrier();
}
