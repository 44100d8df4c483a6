// Finds lost updates: a thread loads some bytes and stores them back changed, while another thread
// stores to the same bytes with no synchronisation between them.
#include "access.h"
#include "report.h"

#include <inttypes.h>

// Tables of a fixed size keep memory independent of the grid. A store is forgotten when another
// takes its slot, so a race between far-apart blocks can be missed, but none is invented.
enum { STORE_SLOTS = 1 << 14, LOADS_KEPT = 4, CALLS_KEPT = 6 };

typedef struct load {
    const char *address;
    uint64_t value, time, branches;
} load;

typedef struct store {
    const char *address;
    size_t size;
    uint64_t value, time;
    load before; // The thread's own load of these bytes; its address is null if there was none.
    uint3 block;
    int thread;
    uintptr_t calls[CALLS_KEPT]; // Innermost first.
} store;

bool bl_sim_store_is_pending;
static store stores[STORE_SLOTS], pending;
static load loads[MAX_THREADS][LOADS_KEPT]; // The latest first.

static uint64_t peek(const char *address, size_t size) {
    uint64_t value = 0;
    memcpy(&value, address, size);
    return value;
}

static store *slot_for(const char *address, size_t size) {
    return &stores[(uintptr_t)address / size % STORE_SLOTS];
}

void bl_sim_watch_load(const sim_thread *self, const char *address, size_t size) {
    if (size > sizeof(uint64_t))
        return;
    load *const recent = loads[self->number];
    memmove(recent + 1, recent, (LOADS_KEPT - 1) * sizeof *recent);
    recent[0] = (load){address, peek(address, size), ++bl_sim.clock, self->branches};
}

void bl_sim_watch_store(const sim_thread *self, const char *address, size_t size) {
    if (size > sizeof(uint64_t))
        return;
    pending = (store){.address = address,
                      .size = size,
                      .time = ++bl_sim.clock,
                      .block = bl_sim_here.block_index,
                      .thread = self->number};
    for (int i = LOADS_KEPT - 1; i >= 0; i--) {
        const load *const recent = &loads[self->number][i];
        if (recent->address == address && recent->time > bl_sim.block_began)
            pending.before = *recent;
    }
    // From here on, `branches` counts those between the load and the store.
    pending.before.branches = self->branches - pending.before.branches;
    const int depth = self->depth < MAX_DEPTH ? self->depth : MAX_DEPTH - 1;
    for (int i = 0; i < CALLS_KEPT && i < depth; i++)
        pending.calls[i] = self->path[depth - i];
    bl_sim_store_is_pending = true;
}

// Whether something may have ordered `earlier` before the running thread's store. It errs toward
// yes: any atomic or fence might be part of a lock.
static bool is_ordered(const store *earlier, const sim_thread *self) {
    const bool same_block = earlier->time > bl_sim.block_began;
    if (earlier->time < bl_sim.launch_began || bl_sim.last_fence > earlier->time)
        return true;
    if (!same_block)
        return bl_sim_is_shared(earlier->address); // Each block has its own.
    const sim_thread *const other = &bl_sim.threads[earlier->thread];
    return other == self || bl_sim.last_barrier > earlier->time ||
           (warp_of(other) == warp_of(self) && self->warp_sync > earlier->time);
}

static void say_thread(const store *access) {
    if (memcmp(&access->block, &pending.block, sizeof access->block) != 0) {
        bl_sim_say_block(access->block);
        bl_sim_say("'s ");
    }
    bl_sim_say("thread %d", access->thread);
}

static void say_step(int *step, const store *access, const char *verb, uint64_t value) {
    bl_sim_say("    %d. ", ++*step);
    say_thread(access);
    bl_sim_say(" %s 0x%0*" PRIX64, verb, 2 * (int)access->size, value);
    if (access->size == 1) {
        bl_sim_say(" = ");
        for (int bit = 7; bit >= 0; bit--)
            bl_sim_say(bit == 4 ? "%d " : "%d", (int)(value >> bit & 1));
    }
    bl_sim_say("\n");
}

static void say_steps(const store *first, const store *second) {
    const bool overlapped = second->before.time < first->time;
    const bool second_loads_first = second->before.time < first->before.time;
    int step = 0;
    if (second_loads_first)
        say_step(&step, second, "loads ", second->before.value);
    if (first->before.address)
        say_step(&step, first, "loads ", first->before.value);
    if (overlapped && !second_loads_first)
        say_step(&step, second, "loads ", second->before.value);
    say_step(&step, first, "stores", first->value);
    if (!overlapped)
        say_step(&step, second, "loads ", second->before.value);
    say_step(&step, second, "stores", second->value);
    if (overlapped)
        bl_sim_say("  Step %d comes from a stale load, so it wipes out step %d.\n", step, step - 1);
    else
        bl_sim_say("  This order was lucky. Nothing keeps step %d from coming before step %d, and\n"
                   "  then step %d wipes out step %d.\n",
                   step - 1, step - 2, step, step - 2);
}

static void say_line_of(const store *access) {
    sim_backtrace trace = {.length = CALLS_KEPT};
    memcpy(trace.pc, access->calls, sizeof access->calls);
    bl_sim_say_line(&trace);
}

static void explain_lost_update(const sim_thread *culprit) {
    const store *const earlier = slot_for(pending.address, pending.size);
    const sim_thread *const other = &bl_sim.threads[earlier->thread];
    const bool same_warp = earlier->time > bl_sim.block_began && warp_of(other) == warp_of(culprit);
    // The thread has moved on since its store, so its own backtrace would name a later line.
    bl_sim_report(BL_SIM_LOST_UPDATE);
    say_line_of(&pending);
    bl_sim_say_threads(pending.block, culprit->number,
                       lane_bit(culprit) | (same_warp ? lane_bit(other) : 0));
    bl_sim_say("an update can be lost.\n  Two threads rewrite ");
    bl_sim_say_address(pending.address);
    bl_sim_say(":\n");
    say_steps(earlier, &pending);
    bl_sim_say("  The other store is at ");
    say_line_of(earlier);
    bl_sim_say(pending.size == 1
                   ? ".\n  Use bl_ref_set_atomic, or give each thread whole bytes of its own.\n"
                   : ".\n  Use an atomic, or give each thread whole words of its own.\n");
}

void bl_sim_check_store(void) {
    bl_sim_store_is_pending = false;
    pending.value = peek(pending.address, pending.size);
    store *const earlier = slot_for(pending.address, pending.size);
    // `if (!flag) flag = 1` is harmless: a branch parts load from store, and all store one value.
    const bool is_update =
        pending.before.address && (pending.before.branches == 0 || pending.value != earlier->value);
    if (is_update && earlier->address == pending.address && earlier->size == pending.size &&
        !is_ordered(earlier, bl_sim_running))
        bl_sim_stop(explain_lost_update);
    *earlier = pending;
}
