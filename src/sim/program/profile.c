// Adds up the requests of each site, and at the end of a launch those of each line.
#include "profile.h"

#include "../checks/request.h"

#include <stdlib.h>

static sim_table costs; // Of this launch, by the site's number.
static sim_worst worst;
static const sim_site *worst_site;
static sim_launch_cost *launches;
static size_t launch_count;
static bool ran_out;

void bl_sim_add_cost(sim_cost *sum, const sim_cost *more) {
    for (int kind = 0; kind < TRAFFIC_KINDS; kind++) {
        sum->requests[kind] += more->requests[kind];
        sum->units[kind] += more->units[kind];
    }
    sum->bytes += more->bytes;
    sum->conflicts += more->conflicts;
    sum->idle_lanes += more->idle_lanes;
}

static int compare_lines(sim_line a, sim_line b) {
    return a.file == b.file ? a.number - b.number
                            : strcmp(a.file ? a.file : "", b.file ? b.file : "");
}

bool bl_sim_add_line(sim_launch_cost *launch, const sim_line_cost *more) {
    size_t at = 0;
    while (at < launch->line_count && compare_lines(launch->lines[at].line, more->line) < 0)
        at++;
    if (at < launch->line_count && compare_lines(launch->lines[at].line, more->line) == 0) {
        bl_sim_add_cost(&launch->lines[at].cost, &more->cost);
        return true;
    }
    sim_line_cost *const lines = bl_sim_grow(launch->lines, launch->line_count, sizeof *lines);
    if (!lines)
        return false;
    memmove(&lines[at + 1], &lines[at], (launch->line_count++ - at) * sizeof *lines);
    lines[at] = *more;
    launch->lines = lines;
    return true;
}

static void count(sim_cost *cost, const sim_request *request, const sim_site *site,
                  bool in_shared) {
    const int kind = (in_shared ? SHARED_LOAD : GLOBAL_LOAD) + (site->intent == SIM_STORE);
    unsigned waste;
    if (in_shared) {
        const sim_wavefronts wavefronts = bl_sim_wavefronts(request);
        cost->units[kind] += wavefronts.taken;
        waste = wavefronts.taken - wavefronts.ideal;
        cost->conflicts += waste;
    } else {
        const sim_footprint footprint = bl_sim_footprint(request);
        cost->units[kind] += footprint.sectors;
        cost->bytes += footprint.bytes;
        waste = footprint.sectors - (footprint.bytes + SECTOR - 1) / SECTOR;
    }
    cost->requests[kind]++;
    if (!site->is_matrix_row) // Every lane gets a part of it, whoever gives the addresses.
        cost->idle_lanes += LANES - (unsigned)__builtin_popcount(request->lanes);
    if (waste > worst.waste) {
        worst = (sim_worst){waste, in_shared, {0}, bl_sim_request_event(request)};
        worst_site = site;
    }
}

static void on_request(const sim_warp *warp, uint32_t lanes) {
    const sim_site *const site = lanes_of(warp)[lowest_lane(lanes)].access.site;
    sim_cost *const cost = bl_sim_table_record(&costs, site->number, sizeof *cost);
    ran_out |= !cost;
    const uint32_t shared_lanes = bl_sim_lanes_in(warp, lanes, 1 << SIM_SHARED);
    for (int in_shared = 0; cost && in_shared < 2; in_shared++) {
        sim_request request = {.threads = lanes_of(warp),
                               .lanes = in_shared ? shared_lanes : lanes & ~shared_lanes};
        while (bl_sim_next_request(&request))
            count(cost, &request, site, in_shared);
    }
}

static void launch_ends(void) {
    sim_launch_cost launch = {.kernel = bl_sim.kernel->name ? bl_sim.kernel->name : "BL_LAUNCH",
                              .grid = bl_sim.kernel->grid,
                              .block = bl_sim.kernel->block};
    for (const sim_entry *each = costs.entries; each && each < costs.entries + costs.capacity;
         each++)
        if (each->value) {
            const sim_line line = bl_sim_find_line(&bl_sim_site((uint32_t)each->key)->calls);
            ran_out |= !bl_sim_add_line(&launch, &(sim_line_cost){line, *(sim_cost *)each->value});
        }
    bl_sim_table_clear(&costs);
    if (worst.waste && (launch.worst = malloc(sizeof worst))) {
        worst.line = bl_sim_find_line(&worst_site->calls);
        *launch.worst = worst;
    }
    worst.waste = 0;

    sim_launch_cost *const grown = bl_sim_grow(launches, launch_count, sizeof launch);
    ran_out |= !grown;
    if (grown) {
        launches = grown;
        launches[launch_count++] = launch;
    } else {
        free(launch.lines);
        free(launch.worst);
    }
}

void bl_sim_start_profile(void) {
    static const sim_listener profiler = {
        .launch_begins = is_traced, .request = on_request, .launch_ends = launch_ends};
    bl_sim.sees_every_access = true;
    bl_sim_listen(&profiler);
}

static void print_json(FILE *out) {
    bl_sim_print_json(out, launches, launch_count);
}

bool bl_sim_write_profile(const char *json_path) {
    if (ran_out) {
        fputs("bitlane: there was no memory left for the profile.\n", stderr);
        return false;
    }
    bl_sim_print_listing(stderr, launches, launch_count);
    return !*json_path || bl_sim_write_file(json_path, print_json);
}
