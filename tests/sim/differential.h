// Random warp programs and intrinsic calls, which the GPU and the simulator both run.
#ifndef BITLANE_TESTS_SIM_DIFFERENTIAL_H
#define BITLANE_TESTS_SIM_DIFFERENTIAL_H

#include <bitlane/status.h>

enum { STEPS = 12, INTRINSICS = 48 };

// The first four are numbered as in bl_shuffle_mode.
typedef enum operation {
    INDEX,
    UP,
    DOWN,
    XOR,
    WIDE_XOR,
    BALLOT,
    ANY,
    ALL,
    UNIFORM,
    SYNCWARP,
    SPLIT,
    EXIT,
    OPERATIONS
} operation;

// What one lane does in one step. The lanes of a mask agree on the operation and the width.
typedef struct instruction {
    operation kind;
    uint32_t mask;
    int operand, width;
    int delay; // Passes of a private loop beforehand, which pull the lanes apart.
    bool keep; // False if the source lane takes no part, so that the result is junk.
} instruction;

typedef struct program {
    uint32_t start[32];
    instruction steps[STEPS][32];
} program;

// Each lane's value after each step.
typedef struct history {
    uint32_t values[STEPS][32];
} history;

typedef struct operands {
    uint32_t a, b, c;
} operands;

typedef struct answers {
    uint32_t words[INTRINSICS];
} answers;

// Runs each program on a block of `lanes` threads.
BL_API bl_status run_programs_on_gpu(history *out, const program *in, unsigned count,
                                     unsigned lanes);
BL_API bl_status run_programs_on_sim(history *out, const program *in, unsigned count,
                                     unsigned lanes);

// `count` is a multiple of 32.
BL_API bl_status run_intrinsics_on_gpu(answers *out, const operands *in, unsigned count);
BL_API bl_status run_intrinsics_on_sim(answers *out, const operands *in, unsigned count);

#endif
