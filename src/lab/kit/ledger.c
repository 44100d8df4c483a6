#include "ledger.h"

#include "device.h"
#include "machine.h"

#include <sim/checks/request.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_USES = 1 << 17 };

typedef enum {
    SECTORS_LOADED,
    SECTORS_STORED,
    LOADS,
    STORES,
    CONFLICTS,
    SHUFFLES,
    VOTES,
    ATOMICS,
    BARRIERS,
    MMAS,
    LDMATRICES,
    COSTS
} cost;

// A budget is for a cost if its name has both words.
static const char *const cost_words[COSTS][2] = {
    {"sector", "load"}, {"sector", "stor"}, {"load", ""},    {"store", ""},
    {"conflict", ""},   {"shuffle", ""},    {"vote", ""},    {"atomic", ""},
    {"barrier", ""},    {"mma", ""},        {"ldmatrix", ""}};

typedef struct {
    sim_backtrace calls;
    uint64_t spent[COSTS];
} account;

// One thread's store, or its load from an output.
typedef struct {
    const uint8_t *address;
    size_t size;
    const sim_site *site;
    lab_thread thread;
} use;

static sim_table accounts; // by the calls that lead to a place
static use uses[MAX_USES];
static size_t use_count;
static uint64_t conflicts, atomics_seen, blocks;
static int threads;
static unsigned width;
static uintptr_t shared_start, shared_end;

static struct {
    uint64_t count;
    bool is_muted;
} instructions[LAB_LDMATRIX + 1];

void lab_clear_ledger(void) {
    bl_sim_table_clear(&accounts);
    use_count = conflicts = blocks = 0;
    shared_start = shared_end = 0;
    memset(instructions, 0, sizeof instructions);
}

lab_grid lab_last_grid(void) {
    return blocks ? (lab_grid){blocks, threads, width} : (lab_grid){0};
}

uint64_t lab_bank_conflicts(void) {
    return conflicts;
}

uint64_t lab_shared_bytes(void) {
    return shared_end - shared_start;
}

uint64_t lab_instructions(lab_instruction kind) {
    return instructions[kind].count;
}

bool lab_machine_mute(lab_instruction kind, bool is_muted) {
    instructions[kind].is_muted = is_muted;
    return true;
}

static account *account_at(uint64_t key) {
    account *const found = bl_sim_table_record(&accounts, key, sizeof *found);
    if (!found)
        abort();
    return found;
}

static void charge_site(const sim_site *site, cost what, uint64_t amount) {
    account *const place = account_at(site->key);
    if (!place->calls.length)
        place->calls = site->calls;
    place->spent[what] += amount;
}

// The last thread to come to a shuffle or a barrier is the one that is running.
static void charge_running(cost what) {
    const sim_thread *const self = bl_sim_running;
    if (!self)
        return;
    const size_t path_size = (size_t)(self->spot - self->path + 1) * sizeof *self->path;
    account *const place = account_at(bl_sim_mix_bytes(
        what == BARRIERS ? (uint64_t)self->barrier_line : 0, self->path, path_size));
    if (!place->calls.length)
        place->calls = bl_sim_backtrace(self);
    place->spent[what]++;
}

static bool launch_begins(void) {
    blocks = bl_sim.blocks;
    threads = bl_sim.thread_count;
    width = bl_sim.kernel->block.x;
    atomics_seen = 0;
    return true;
}

static void note_shared_use(const sim_access *made) {
    const uintptr_t start = (uintptr_t)made->address;
    if (!shared_end || start < shared_start)
        shared_start = start;
    if (start + made->size > shared_end)
        shared_end = start + made->size;
}

static void request(const sim_warp *warp, uint32_t lanes) {
    const sim_site *const site = lanes_of(warp)[lowest_lane(lanes)].access.site;
    const bool loads = site->intent == SIM_LOAD;
    const uint32_t in_shared = bl_sim_lanes_in(warp, lanes, 1 << SIM_SHARED);
    for (uint32_t rest = in_shared; rest;)
        note_shared_use(&lanes_of(warp)[take_lane(&rest)].access);
    sim_request each = {.threads = lanes_of(warp), .lanes = in_shared};
    while (bl_sim_next_request(&each)) {
        const sim_wavefronts wavefronts = bl_sim_wavefronts(&each);
        charge_site(site, CONFLICTS, wavefronts.taken - wavefronts.ideal);
        conflicts += wavefronts.taken - wavefronts.ideal;
    }
    each = (sim_request){.threads = lanes_of(warp),
                         .lanes = bl_sim_lanes_in(warp, lanes, SIM_GLOBAL_BUFFERS)};
    while (bl_sim_next_request(&each)) {
        charge_site(site, loads ? LOADS : STORES, 1);
        charge_site(site, loads ? SECTORS_LOADED : SECTORS_STORED, bl_sim_footprint(&each).sectors);
    }
}

static void tensor_instruction(const sim_warp *warp, lab_instruction kind) {
    instructions[kind].count++;
    charge_running(kind == LAB_MMA ? MMAS : LDMATRICES);
    for (int lane = 0; lane < LANES && instructions[kind].is_muted; lane++)
        lanes_of(warp)[lane].fragments = (sim_fragments){0};
}

static void meeting(const sim_warp *warp, uint32_t lanes, bl_sim_collective kind) {
    (void)lanes;
    if (needs_whole_warp(kind))
        tensor_instruction(warp, kind < BL_SIM_LDMATRIX ? LAB_MMA : LAB_LDMATRIX);
    else if (kind != BL_SIM_SYNCWARP)
        charge_running(kind < BL_SIM_BALLOT ? SHUFFLES : VOTES);
}

static void barrier(void) {
    charge_running(BARRIERS);
}

static bool minds(const sim_site *site, sim_buffer *buffer) {
    return site->intent == SIM_ATOMIC ||
           (buffer->space == SIM_DEVICE &&
            (site->intent == SIM_STORE ||
             (buffer->name && !strcmp(buffer->name, LAB_OUTPUT_NAME))));
}

static void add_use(use made) {
    if (use_count < MAX_USES)
        uses[use_count++] = made;
}

static void access(sim_thread *self) {
    const sim_access *const made = &self->access;
    // The engine counts an atomic instruction just before its first lane comes here.
    if (made->site->intent == SIM_ATOMIC && atomics_seen != bl_sim_worker->counts.atomics) {
        atomics_seen = bl_sim_worker->counts.atomics;
        charge_site(made->site, ATOMICS, 1);
    }
    add_use((use){(const uint8_t *)made->address,
                  made->size,
                  made->site,
                  {true, bl_sim_worker->block_number, self->number}});
}

static void transfer(const sim_transfer *moved) {
    if (moved->to_buffer)
        add_use((use){.address = (const uint8_t *)moved->to, .size = moved->size});
}

const sim_listener lab_ledger = {.launch_begins = launch_begins,
                                 .request = request,
                                 .meeting = meeting,
                                 .barrier = barrier,
                                 .minds = minds,
                                 .access = access,
                                 .transfer = transfer};

/* What it can tell afterwards */

static bool stores(const use *made) {
    return !made->site || made->site->intent != SIM_LOAD;
}

// The elements of an array that a use touches, from `first` to before `end`.
typedef struct {
    size_t first, end;
} range;

static range touched(const use *made, const uint8_t *array, size_t count, lab_type type) {
    const size_t offset = (uintptr_t)made->address - (uintptr_t)array, bits = (size_t)type.bits;
    if (offset >= lab_size(count, type))
        return (range){0, 0};
    const size_t end = (8 * (offset + made->size) + bits - 1) / bits;
    return (range){8 * offset / bits, end < count ? end : count};
}

void lab_machine_find_stores(lab_comparison *result, const uint8_t *array) {
    if (use_count == MAX_USES)
        return;
    result->blocks = blocks;
    result->threads = threads;
    for (size_t i = 0; i < result->count; i++)
        result->elements[i].stored = 0;
    for (const use *made = uses; made < uses + use_count; made++) {
        const bool by_first_block = made->thread.is_known && made->thread.block == 0;
        const int by = LAB_STORED | (by_first_block ? LAB_BY_FIRST_BLOCK : 0) |
                       (by_first_block && made->thread.number < LANES ? LAB_BY_FIRST_WARP : 0);
        const range part = touched(made, array, result->count, result->type);
        for (size_t i = part.first; i < part.end && stores(made); i++)
            result->elements[i].stored |= (uint8_t)by;
    }
}

void lab_machine_blame(const uint8_t *array, size_t index, lab_type type) {
    const use *first = NULL, *last = NULL;
    for (const use *made = uses; made < uses + use_count; made++)
        if (touched(made, array, index + 1, type).end > index) {
            first = first ? first : made;
            last = stores(made) ? made : last;
        }
    if (!last || !last->site)
        return;
    lab_record *const record = lab_shared_record();
    record->culprit = last->thread;
    const sim_line line = bl_sim_find_line(&last->site->calls);
    if (!line.file)
        return;
    const int length = snprintf(record->story, sizeof record->story,
                                "Thread %d of block %" PRIu64 " stored it, at %.200s:%d.",
                                last->thread.number, last->thread.block, line.file, line.number);
    const sim_line early = stores(first) ? (sim_line){0} : bl_sim_find_line(&first->site->calls);
    if (early.file)
        snprintf(record->story + length, sizeof record->story - (size_t)length,
                 "\nLine %d reads it before anything is stored there, and gets junk.",
                 early.number);
}

static uint64_t spent_on(const account *place, const char *what) {
    for (cost each = 0; each < COSTS; each++)
        if (strstr(what, cost_words[each][0]) && strstr(what, cost_words[each][1]))
            // The budgets for store instructions count atomics too.
            return place->spent[each] +
                   (strcmp(what, "store instructions") ? 0 : place->spent[ATOMICS]);
    return strstr(what, "sector") ? place->spent[SECTORS_LOADED] + place->spent[SECTORS_STORED] : 0;
}

typedef struct {
    sim_line line;
    uint64_t spent;
} line_total;

static int by_line(const void *a, const void *b) {
    return ((const line_total *)a)->line.number - ((const line_total *)b)->line.number;
}

void lab_machine_list_spending(char *text, size_t room, const char *what) {
    line_total *const totals = calloc(accounts.count + 1, sizeof *totals);
    size_t count = 0;
    for (size_t i = 0; totals && i < accounts.capacity; i++) {
        const account *const place = accounts.entries[i].value;
        const uint64_t spent = place ? spent_on(place, what) : 0;
        const sim_line line = spent ? bl_sim_find_line(&place->calls) : (sim_line){0};
        if (!line.file || !strstr(line.file, "answers/"))
            continue;
        size_t at = 0;
        while (at < count && totals[at].line.number != line.number)
            at++;
        totals[at] = (line_total){line, totals[at].spent + spent};
        count += at == count;
    }
    if (count)
        qsort(totals, count, sizeof *totals, by_line);
    for (size_t i = 0, used = 0; i < count && used < room; i++)
        used += (size_t)snprintf(text + used, room - used, "%7" PRIu64 " on line %3d\n",
                                 totals[i].spent, totals[i].line.number);
    free(totals);
}
