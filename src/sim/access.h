// What the compiler's hooks tell the simulator about a thread's use of memory.
#ifndef BITLANE_SIM_ACCESS_H
#define BITLANE_SIM_ACCESS_H

#include "machine.h"

// What an access costs a thread, against the step limit.
enum { ACCESS_STEPS = 4 };

// access.c

// Checks, schedules and counts an access that the running thread is about to make.
void bl_sim_access(sim_thread *self, uintptr_t spot, sim_intent intent, const void *address,
                   size_t size, size_t width);
// The same for an atomic, in plain code too. It does nothing in host code.
void bl_sim_begin_atomic(uintptr_t spot, const void *address, size_t size);
_Noreturn void bl_sim_stop_misaligned(const void *address, size_t alignment, const char *type);
_Noreturn void bl_sim_stop_bad_index(int64_t index, const char *type);
bool bl_sim_say_address(const char *address);

// race.c

void bl_sim_watch_load(const sim_thread *self, const char *address, size_t size);
void bl_sim_watch_store(const sim_thread *self, const char *address, size_t size);

#endif
