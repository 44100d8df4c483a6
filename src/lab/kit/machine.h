// What device.c needs of the machine that runs kernels. simulator.c and gpu.c each provide it.
#ifndef LAB_KIT_MACHINE_H
#define LAB_KIT_MACHINE_H

#include <bitlane/sim.h>

typedef struct {
    const char *error; // NULL if all went well
    int kind;          // of error
    const char *note;  // worth showing if a result is wrong
    bool counted;
    bl_sim_counts counts;
} lab_machine_state;

void *lab_machine_allocate(size_t size, const char *name);
void lab_machine_free(void *memory);
void lab_machine_copy(void *to, const void *from, size_t size); // in either direction
void lab_machine_reset(void);
lab_machine_state lab_machine_wait(void);

#endif
