// A run as a list of steps, most of which are one instruction of one warp.
#ifndef BITLANE_SIM_TRACE_H
#define BITLANE_SIM_TRACE_H

#include "program.h"

// What is recorded. A launch has a limit of its own, so that a long one leaves room for the next.
enum { STEPS_A_LAUNCH = 2000, STEPS_A_RUN = 10000, FINDINGS_A_RUN = 100, BYTES_A_LANE = 32 };

typedef enum sim_step_kind {
    STEP_LAUNCH,
    STEP_LOAD,
    STEP_STORE,
    STEP_ATOMIC,
    STEP_MEETING,
    STEP_BARRIER,
    STEP_FINDING,
    STEP_LIMIT
} sim_step_kind;

// A buffer, which may be gone by the time that the page is written.
typedef struct sim_region {
    size_t number;
    bool is_shared;
    unsigned lead; // The bytes of its first sector that lie before it.
    char name[];
} sim_region;

typedef struct sim_lane_access {
    const sim_region *region;
    int64_t offset;
    size_t size;
    uint8_t before[BYTES_A_LANE], after[BYTES_A_LANE];
} sim_lane_access;

// What a lane brings to a meeting, or takes from it. The most is its fragments of A and B.
typedef struct sim_words {
    size_t count;
    uint32_t words[6];
} sim_words;

typedef struct sim_step {
    sim_step_kind kind;
    sim_backtrace calls;
    uint3 block;
    int warp;
    uint32_t lanes;
    union {
        struct {
            const char *kernel;
            uint3 grid, block;
        } launch;
        struct {
            bool is_update; // The bytes that it replaces matter, as they do to an atomic.
            unsigned requests, sectors, wavefronts, conflicts;
            sim_lane_access lanes[LANES];
        } access;
        struct {
            bl_sim_collective kind;
            sim_words offers[LANES], gets[LANES];
            int sources[LANES];
        } meeting;
        struct {
            int warps, threads[MAX_WARPS];
        } barrier;
        char *finding;
    };
} sim_step;

typedef struct sim_recording {
    sim_step **steps;
    size_t step_count;
    const sim_region **regions;
    size_t region_count;
    bool is_cut; // A limit was reached.
} sim_recording;

// trace.c

extern sim_recording bl_sim_recording;

// excerpt.c: the source that the steps went through.

enum { LINES_A_STEP = 4 };

typedef struct sim_step_lines {
    int count;
    sim_line lines[LINES_A_STEP]; // The user's: the step's own, then those that called it.
} sim_step_lines;

sim_step_lines bl_sim_lines_of(const sim_step *step);
// The name by which the page's steps and its listing both know a line.
void bl_sim_print_line_name(FILE *out, sim_line line);
void bl_sim_print_excerpt(FILE *out);
void bl_sim_print_html(FILE *out, const char *text);

// steps.c and page.c

void bl_sim_print_steps(FILE *out);
void bl_sim_print_page(FILE *out);

// The files in player/, which the build turns into these strings.
extern const unsigned char bl_sim_player_js[], bl_sim_player_css[];

#endif
