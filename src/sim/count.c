// Counts a warp's requests to global memory, and the sectors that they touch.
#include "machine.h"

enum { SECTOR = 32, WIDEST = 16 };

// Counts the `width` bytes from byte `at` of each lane's access as one request.
static void count_request(const sim_warp *warp, uint32_t group, sim_intent intent, size_t at,
                          size_t width) {
    bl_sim_traffic *const traffic =
        intent == SIM_LOAD ? &bl_sim.counts.loads : &bl_sim.counts.stores;
    bl_sim_event *const event = bl_sim_record(warp);
    if (event)
        *event = (bl_sim_event){.action = intent == SIM_LOAD ? BL_SIM_LOAD : BL_SIM_STORE,
                                .lanes = group,
                                .width = (int)width};

    // Each piece is aligned to its width, so it lies in one sector.
    uintptr_t sectors[LANES];
    uint32_t used[LANES]; // A bit for each byte of that sector.
    int count = 0;
    while (group) {
        const int lane = take_lane(&group);
        const sim_access *const access = &lanes_of(warp)[lane].access;
        const uintptr_t address = (uintptr_t)access->address + at;
        int i = count - 1;
        while (i >= 0 && sectors[i] != address / SECTOR)
            i--;
        if (i < 0) {
            i = count++;
            sectors[i] = address / SECTOR;
            used[i] = 0;
        }
        used[i] |= ((UINT32_C(1) << width) - 1) << address % SECTOR;
        if (event)
            event->offset[lane] = address - (uintptr_t)access->buffer / SECTOR * SECTOR;
    }
    traffic->requests++;
    traffic->by_width[__builtin_ctzll(width)]++;
    traffic->sectors += (uint64_t)count;
    for (int i = 0; i < count; i++)
        traffic->bytes += (uint64_t)__builtin_popcount(used[i]);
}

// The lanes of the group whose access is to global memory and longer than `at` bytes.
static uint32_t lanes_reaching(const sim_warp *warp, uint32_t group, size_t at) {
    uint32_t reaching = 0;
    while (group) {
        const sim_thread *const thread = &lanes_of(warp)[take_lane(&group)];
        if (thread->access.buffer && thread->access.size > at)
            reaching |= lane_bit(thread);
    }
    return reaching;
}

void bl_sim_count_access(const sim_warp *warp, uint32_t lanes, sim_intent intent) {
    if (intent == SIM_ATOMIC) {
        bl_sim.counts.atomics++;
        return;
    }
    bl_sim.futile_atomics = 0;
    // One instruction serves all lanes, so the least aligned one sets its width.
    size_t width = WIDEST;
    for (uint32_t rest = lanes; rest;) {
        const size_t own = lanes_of(warp)[take_lane(&rest)].access.width;
        width = own < width ? own : width;
    }
    for (size_t at = 0; (lanes = lanes_reaching(warp, lanes, at)); at += width)
        count_request(warp, lanes, intent, at, width);
}
