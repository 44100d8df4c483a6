// What device.c needs of the machine that runs kernels. gpu.c provides it, and so do simulator.c
// and ledger.c together.
#ifndef LAB_KIT_MACHINE_H
#define LAB_KIT_MACHINE_H

#include "comparison.h"
#include "device.h"

#include <bitlane/sim.h>

#define LAB_OUTPUT_NAME "the output"

typedef struct {
    const char *error; // NULL if all went well
    int kind;          // of error
    lab_thread culprit;
    const char *note; // worth showing if a result is wrong
    bool counted;
    bl_sim_counts counts;
    uint64_t bytes_set; // by cudaMemset
} lab_machine_state;

void *lab_machine_allocate(size_t size, const char *name);
void lab_machine_free(void *memory);
void lab_machine_copy(void *to, const void *from, size_t size); // in either direction
void lab_machine_reset(void);
lab_machine_state lab_machine_wait(void);
// Has such instructions give zeros, or work again. False if the machine cannot.
bool lab_machine_mute(lab_instruction kind, bool is_muted);

// As in lab_device_calls, but for the device's own addresses. A GPU has nothing to tell.
void lab_machine_find_stores(lab_comparison *result, const uint8_t *array);
void lab_machine_blame(const uint8_t *array, size_t index, lab_type type);
void lab_machine_list_spending(char *text, size_t room, const char *what);

#endif
