#include "backend.h"

#include <bitlane/sim.h>
#include <stdlib.h>

const machine backend = SIMULATOR;

const char *backend_missing(void) {
    return NULL;
}

const char *backend_diagnosis(void) {
    return bl_sim_diagnosis();
}

uint8_t *backend_allocate(size_t size, bool guard_start) {
    (void)guard_start;
    uint8_t *const memory = bl_sim_malloc(size ? size : 1);
    if (!memory)
        abort();
    return memory;
}

bool backend_free(uint8_t *memory, size_t size) {
    (void)size;
    return bl_sim_free(memory);
}
