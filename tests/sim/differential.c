// Holds the simulator to the hardware, on seeded warp programs and on every intrinsic.
//
//   sim_differential            compares it with digests that an H100 gave
//   sim_differential gpu [SEED] compares it with the GPU at hand, word by word
#include "differential.h"

#include <bitlane/shuffle.h>
#include <bitlane/sim.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { PROGRAMS = 128, CALLS = 8192, RECORDED_SEED = 1, SKIPPED = 77 };

// Printed by `sim_differential gpu` on an NVIDIA H100 80GB HBM3, with CUDA 13.0.
static const uint64_t RECORDED_PROGRAMS = UINT64_C(0x5AFE91695EE10284);
static const uint64_t RECORDED_INTRINSICS = UINT64_C(0x0C582A9CC24D13AA);

static uint64_t state;
static bool use_gpu;

static uint32_t random_word(void) {
    state = state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(state >> 32);
}

static int random_below(int limit) {
    return (int)(random_word() % (uint32_t)limit);
}

// Gives the lanes of `mask` one operation. The mask may name lanes that are not `live`.
static void invent_group(instruction *step, uint32_t mask, uint32_t live) {
    const operation chosen = (operation)random_below(EXIT);
    const int width = 1 << random_below(6);
    const bool same_operand = random_below(2);
    int operand = random_below(80) - 8;
    for (int lane = 0; lane < 32; lane++) {
        if (!((mask & live) >> lane & 1))
            continue;
        operand = same_operand ? operand : random_below(80) - 8;
        const bl_shuffle_mode mode = chosen < WIDE_XOR ? (bl_shuffle_mode)chosen : BL_SHUFFLE_XOR;
        const int source = bl_shuffle_source(mode, lane, operand, width);
        const bool keep = chosen > WIDE_XOR || (mask & live) >> source & 1;
        step[lane] = (instruction){chosen, mask, operand, width, random_below(4), keep};
    }
}

static void invent_program(program *code, unsigned lanes) {
    uint32_t live = bl_lane_mask((int)lanes);
    for (int lane = 0; lane < 32; lane++)
        code->start[lane] = random_word();
    for (int i = 0; i < STEPS; i++) {
        uint32_t masks[4] = {0};
        const int groups = 1 + random_below(4);
        for (int lane = 0; lane < 32; lane++) {
            code->steps[i][lane] = (instruction){.kind = EXIT};
            if (random_below(40) == 0)
                live &= ~(UINT32_C(1) << lane);
            masks[random_below(groups)] |= UINT32_C(1) << lane;
        }
        for (int group = 0; group < groups; group++)
            invent_group(code->steps[i], masks[group], live);
    }
}

// A small number, a float near an integer's limits or a tie, or any bits.
static uint32_t invent_operand(void) {
    static const uint32_t edges[] = {0,          0x80000000, 0xFFFFFFFF, 0x7FFFFFFF, 0x7F800000,
                                     0xFF800000, 0x7FC00000, 0x4F000000, 0xCF000000, 0x4F800000,
                                     0x3F000000, 0x3FC00000, 0x40200000, 0xC0200000, 0x41E00000};
    switch (random_below(4)) {
    case 0: return (uint32_t)random_below(70);
    case 1: return edges[random_below(sizeof edges / sizeof *edges)];
    case 2: return (random_word() & 0x8FFFFFFF) | 0x40000000;
    default: return random_word();
    }
}

// FNV-1a.
static uint64_t add_to_digest(uint64_t digest, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)data)[i]) * UINT64_C(0x100000001B3);
    return digest;
}

static void require(bl_status status) {
    if (status == BL_ERROR_NO_DEVICE) {
        puts("There is no GPU.");
        exit(SKIPPED);
    }
    if (status != BL_OK) {
        printf("A launch failed. %s\n", bl_sim_diagnosis());
        exit(EXIT_FAILURE);
    }
}

#ifndef WITH_GPU
#define run_programs_on_gpu(...) BL_ERROR_NO_DEVICE
#define run_intrinsics_on_gpu(...) BL_ERROR_NO_DEVICE
#endif

// Returns how many programs differ. The digest is of the GPU's results, if it is in use.
static int compare_programs(uint64_t *digest) {
    static program programs[PROGRAMS];
    static history simulated[PROGRAMS];
    static history real[PROGRAMS];
    int wrong = 0;
    for (unsigned batch = 0; batch < 16; batch++) {
        const unsigned lanes = batch % 2 ? 1 + (unsigned)random_below(31) : 32;
        for (int i = 0; i < PROGRAMS; i++)
            invent_program(&programs[i], lanes);
        if (use_gpu)
            require(run_programs_on_gpu(real, programs, PROGRAMS, lanes));
        bl_sim_set_seed(batch / 2); // The order of threads must not matter.
        require(run_programs_on_sim(simulated, programs, PROGRAMS, lanes));
        *digest = add_to_digest(*digest, use_gpu ? real : simulated, sizeof real);
        for (int i = 0; use_gpu && i < PROGRAMS; i++)
            for (int at = 0; at < STEPS * 32; at++) {
                const int step = at / 32;
                const int lane = at % 32;
                if (real[i].values[step][lane] == simulated[i].values[step][lane])
                    continue;
                printf("batch %u, program %d: step %d (operation %d) differs in lane %d\n", batch,
                       i, step, (int)programs[i].steps[step][lane].kind, lane);
                wrong++;
                break;
            }
    }
    return wrong;
}

// Returns how many intrinsics differ.
static int compare_intrinsics(uint64_t *digest) {
    static operands calls[CALLS];
    static answers simulated[CALLS];
    static answers real[CALLS];
    for (int i = 0; i < CALLS; i++) {
        calls[i].a = invent_operand();
        calls[i].b = invent_operand();
        calls[i].c = invent_operand();
    }
    if (use_gpu)
        require(run_intrinsics_on_gpu(real, calls, CALLS));
    require(run_intrinsics_on_sim(simulated, calls, CALLS));
    *digest = add_to_digest(*digest, use_gpu ? real : simulated, sizeof real);
    int wrong = 0;
    for (int which = 0; use_gpu && which < INTRINSICS; which++)
        for (int i = 0; i < CALLS; i++) {
            if (real[i].words[which] == simulated[i].words[which])
                continue;
            printf("intrinsic %d of %08" PRIx32 " %08" PRIx32 " %08" PRIx32 ": GPU %08" PRIx32
                   ", simulator %08" PRIx32 "\n",
                   which, calls[i].a, calls[i].b, calls[i].c, real[i].words[which],
                   simulated[i].words[which]);
            wrong++;
            break;
        }
    return wrong;
}

int main(int argc, char **argv) {
    use_gpu = argc > 1 && strcmp(argv[1], "gpu") == 0;
    state = use_gpu && argc > 2 ? strtoull(argv[2], NULL, 10) : RECORDED_SEED;
    printf("seed %" PRIu64 "\n", state);
    uint64_t programs = UINT64_C(0xCBF29CE484222325);
    uint64_t intrinsics = programs;
    const int wrong_programs = compare_programs(&programs);
    const int wrong_intrinsics = compare_intrinsics(&intrinsics);
    printf("digests: programs 0x%016" PRIX64 ", intrinsics 0x%016" PRIX64 "\n", programs,
           intrinsics);
    if (use_gpu) {
        printf("%d of %d programs and %d of %d intrinsics differ\n", wrong_programs, 16 * PROGRAMS,
               wrong_intrinsics, INTRINSICS);
        return wrong_programs || wrong_intrinsics;
    }
    printf("the H100: programs 0x%016" PRIX64 ", intrinsics 0x%016" PRIX64 "\n", RECORDED_PROGRAMS,
           RECORDED_INTRINSICS);
    return programs != RECORDED_PROGRAMS || intrinsics != RECORDED_INTRINSICS;
}
