// The words of diagnoses and notes.
#ifndef BITLANE_SIM_REPORT_H
#define BITLANE_SIM_REPORT_H

#include "machine.h"

// report.c: builds the text.

// Starts a new diagnosis, to which the bl_sim_say functions append.
void bl_sim_report(bl_sim_fault fault);
// Starts one with the line and the block of `thread`, and with `lanes` of its warp.
void bl_sim_report_at(bl_sim_fault fault, const sim_thread *thread, uint32_t lanes);
__attribute__((format(printf, 1, 2))) void bl_sim_say(const char *format, ...);
void bl_sim_say_line(const sim_backtrace *trace);
void bl_sim_say_line_of(const sim_thread *thread);
void bl_sim_say_lanes(uint32_t lanes);
void bl_sim_say_block(uint3 index);
// What follows the line in a heading: the block, the warp of `thread`, and `lanes`.
void bl_sim_say_threads(uint3 block, int thread, uint32_t lanes);
// Ends a diagnosis with the way to repeat the run.
void bl_sim_say_seed(void);
const char *bl_sim_collective_name(bl_sim_collective kind);

void bl_sim_note_poison(const sim_thread *reader);
void bl_sim_forget_reports(void);

// explain.c: what went wrong between threads.

void bl_sim_explain_not_in_mask(const sim_thread *culprit);
void bl_sim_explain_bad_width(const sim_thread *culprit);
void bl_sim_explain_deadlock(const sim_thread *nobody);
void bl_sim_explain_host_call(void);

// collective.c

bool bl_sim_same_barrier(const sim_thread *a, const sim_thread *b);

// source.c

typedef struct sim_line {
    const char *file; // Null if the debugging information does not say.
    int number;
} sim_line;

// The innermost line of the backtrace that is the user's, and not in bitlane's own headers.
sim_line bl_sim_find_line(const sim_backtrace *trace);

#endif
