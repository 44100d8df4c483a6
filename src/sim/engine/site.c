// Numbers the places at which kernels use memory, so that a check can remember one in a few bits.
#include "report.h"
#include "table.h"

static sim_table by_path;
static sim_site **by_number;
static uint32_t count;
sim_site *bl_sim_recent_sites[RECENT_SITES];

sim_site *bl_sim_site(uint32_t number) {
    return by_number[number];
}

// Calls further out are left aside, or each path of a recursion would be a new site.
static int calls_kept(const sim_thread *self) {
    enum { MOST = 8 };
    return self->depth < MOST ? self->depth : MOST;
}

static sim_site *add_site(const sim_thread *self, uint64_t key, uintptr_t spot, sim_intent intent,
                          int flags) {
    sim_site *site = NULL;
    sim_site **const grown = bl_sim_grow(by_number, count, sizeof(sim_site *));
    if (grown)
        by_number = grown;
    if (!grown || !(site = bl_sim_table_record(&by_path, key, sizeof *site)))
        bl_sim_stop(bl_sim_explain_no_memory);
    *site = (sim_site){.key = key,
                       .number = count,
                       .intent = intent,
                       .is_volatile = flags & SIM_VOLATILE,
                       .accumulates = flags & SIM_ACCUMULATES,
                       .is_matrix_row = flags & SIM_MATRIX_ROW,
                       .calls = {calls_kept(self) + 1, {spot}}};
    for (int i = 1; i <= calls_kept(self); i++)
        site->calls.pc[i] = self->spot[-i];
    return by_number[count++] = site;
}

sim_site *bl_sim_find_site(sim_thread *self, uintptr_t spot, sim_intent intent, int flags) {
    if (!self->path_key)
        for (int i = 1; i <= calls_kept(self); i++)
            self->path_key = mix(self->path_key, self->spot[-i]);
    const uint64_t key = site_key(self, spot, intent);
    sim_site *const site = table_find(&by_path, key);
    return bl_sim_recent_sites[spot % RECENT_SITES] =
               site ? site : add_site(self, key, spot, intent, flags);
}
