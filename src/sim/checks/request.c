#include "request.h"

static const sim_access *access_of(const sim_request *request, int lane) {
    return &request->threads[lane].access;
}

static const sim_site *site_of(const sim_request *request) {
    return access_of(request, lowest_lane(request->lanes))->site;
}

static bool is_load(const sim_request *request) {
    return site_of(request)->intent == SIM_LOAD;
}

bool bl_sim_next_request(sim_request *request) {
    enum { WIDEST = 16 };
    request->at += request->width;
    size_t width = request->width ? request->width : WIDEST;
    for (uint32_t rest = request->lanes; rest;) {
        const int lane = take_lane(&rest);
        const sim_access *const access = access_of(request, lane);
        // One instruction serves all lanes, so the least aligned one sets its width.
        width = access->width < width ? access->width : width;
        if (access->size <= request->at)
            request->lanes &= ~(UINT32_C(1) << lane);
    }
    request->width = width;
    return request->lanes != 0;
}

uint32_t bl_sim_lanes_in(const sim_warp *warp, uint32_t lanes, unsigned spaces) {
    uint32_t inside = 0;
    while (lanes) {
        const int lane = take_lane(&lanes);
        inside |= (spaces >> lanes_of(warp)[lane].access.buffer->space & 1) << lane;
    }
    return inside;
}

sim_footprint bl_sim_footprint(const sim_request *request) {
    // Each piece is aligned to its width, so it lies in one sector.
    uintptr_t sectors[LANES];
    uint32_t used[LANES]; // A bit for each byte of that sector.
    sim_footprint total = {0};
    for (uint32_t rest = request->lanes; rest;) {
        const uintptr_t address =
            (uintptr_t)access_of(request, take_lane(&rest))->address + request->at;
        int i = (int)total.sectors - 1;
        while (i >= 0 && sectors[i] != address / SECTOR)
            i--;
        if (i < 0) {
            i = (int)total.sectors++;
            sectors[i] = address / SECTOR;
            used[i] = 0;
        }
        const uint32_t bytes = ((UINT32_C(1) << request->width) - 1) << address % SECTOR;
        total.bytes += used[i] & bytes ? 0 : (unsigned)request->width;
        used[i] |= bytes;
    }
    return total;
}

bl_sim_event bl_sim_request_event(const sim_request *request) {
    bl_sim_event event = {.action = is_load(request) ? BL_SIM_LOAD : BL_SIM_STORE,
                          .lanes = request->lanes,
                          .width = (int)request->width};
    for (uint32_t rest = request->lanes; rest;) {
        const int lane = take_lane(&rest);
        const sim_access *const access = access_of(request, lane);
        const uintptr_t start = (uintptr_t)access->buffer->start;
        event.offset[lane] =
            (uintptr_t)access->address + request->at -
            (access->buffer->space == SIM_SHARED ? start : start / SECTOR * SECTOR);
    }
    return event;
}

// A bank gives one word a turn, to every lane that asks for that word.
static unsigned turns_for(const bl_sim_event *event, uint32_t lanes) {
    uint64_t words[BANKS][LANES];
    unsigned counts[BANKS] = {0}, most = 0;
    while (lanes) {
        // A wide access fills neighbouring banks alike, so its first word stands for it.
        const uint64_t word = event->offset[take_lane(&lanes)] / 4;
        unsigned *const count = &counts[word % BANKS];
        unsigned i = 0;
        while (i < *count && words[word % BANKS][i] != word)
            i++;
        words[word % BANKS][i] = word;
        *count += i == *count;
        most = *count > most ? *count : most;
    }
    return most;
}

// Whether each lane has the address of lane ^ flip, unless that one is idle.
static bool goes_in_pairs(const bl_sim_event *event, int flip) {
    for (uint32_t rest = event->lanes; rest;) {
        const int lane = take_lane(&rest);
        if (event->lanes >> (lane ^ flip) & 1 && event->offset[lane] != event->offset[lane ^ flip])
            return false;
    }
    return true;
}

// A turn moves 128 bytes, so wide accesses go a half or a quarter of the warp at a time. A load
// takes twice as many lanes if they go in pairs, but ldmatrix always goes a matrix at a time.
sim_wavefronts bl_sim_wavefronts(const sim_request *request) {
    const bl_sim_event event = bl_sim_request_event(request);
    unsigned together = request->width <= 4 ? LANES : 128 / (unsigned)request->width;
    if (together < LANES && is_load(request) && !site_of(request)->is_matrix_row &&
        (goes_in_pairs(&event, 1) || goes_in_pairs(&event, 2)))
        together *= 2;
    sim_wavefronts total = {0};
    for (unsigned first = 0; first < LANES; first += together) {
        const unsigned turns =
            turns_for(&event, event.lanes & UINT32_MAX >> (LANES - together) << first);
        total.taken += turns;
        total.ideal += turns > 0;
    }
    return total;
}
