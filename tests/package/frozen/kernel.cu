// The public names of <bitlane/kernel.h> and <bitlane/sim.h>, on the simulator.
#include "frozen.h"

#include <bitlane/kernel.h>
#include <bitlane/sim.h>

BL_DEVICE double add(double a, double b) {
    return a + b;
}

__global__ void use_templates(double *values) {
    const double lane = bl_warp_load(values, BL_WARP_SIZE);
    const double terms[] = {
        bl_shuffle(BL_ALL_LANES, lane, 3, 32),      // Lane 5 gets 3,
        bl_shuffle_up(BL_ALL_LANES, lane, 1, 32),   // 4,
        bl_shuffle_down(BL_ALL_LANES, lane, 1, 32), // 6,
        bl_shuffle_xor(BL_ALL_LANES, lane, 2, 32),  // 7,
        bl_warp_broadcast(lane, 9, 32),             // 9,
        bl_warp_scan(lane, add, 32),                // 15
        bl_warp_reduce(lane, add, 32),              // and 496.
    };
    double sum = 0;
    BL_UNROLL
    for (const double term : terms)
        sum += term;
    bl_warp_store(values, sum, BL_WARP_SIZE);
}

int main() {
    double *values = (double *)bl_sim_malloc(32 * sizeof(double));
    for (int i = 0; i < 32; i++)
        values[i] = i;
    const bool works =
        BL_LAUNCH(use_templates, 1, 32, nullptr, values) == BL_OK && values[5] == 540;
    return bl_sim_free(values) && works ? 0 : 1;
}

VALUE(BL_WARP_SIZE, 32);
VALUE(BL_ALL_LANES, 0xFFFFFFFF);
VALUE(BL_SIM_POISON, 0x7FFBADAD);

// shuffle.h
VALUE(BL_SHUFFLE_INDEX, 0);
VALUE(BL_SHUFFLE_UP, 1);
VALUE(BL_SHUFFLE_DOWN, 2);
VALUE(BL_SHUFFLE_XOR, 3);
SIZE(bl_shuffle_mode, 4);
FUNCTION(bl_shuffle_source, int, (bl_shuffle_mode, int, int, int));
FUNCTION(bl_lane_mask, unsigned, (int));
FUNCTION(bl_warp_lanes, int, (unsigned, unsigned));
FUNCTION(bl_sim_shuffle, uint32_t, (bl_shuffle_mode, unsigned, uint32_t, int, int));
FUNCTION(bl_sim_lane, int, (void));
FUNCTION(bl_lane, int, (void));
FUNCTION(bl_shuffle_word, uint32_t, (bl_shuffle_mode, unsigned, uint32_t, int, int));
FUNCTION(bl_shuffle_bytes, void, (bl_shuffle_mode, unsigned, void *, size_t, int, int));

// sim.h
VALUE(BL_SIM_NO_FAULT, 0);
VALUE(BL_SIM_BAD_LAUNCH, 1);
VALUE(BL_SIM_NOT_IN_MASK, 2);
VALUE(BL_SIM_MISSING_LANE, 3);
VALUE(BL_SIM_BAD_WIDTH, 4);
VALUE(BL_SIM_BARRIER, 5);
VALUE(BL_SIM_ENDLESS, 6);
VALUE(BL_SIM_MISALIGNED, 7);
VALUE(BL_SIM_OUT_OF_BOUNDS, 8);
VALUE(BL_SIM_LOST_UPDATE, 9);
VALUE(BL_SIM_SHUFFLE_INDEX, 0);
VALUE(BL_SIM_SHUFFLE_UP, 1);
VALUE(BL_SIM_SHUFFLE_DOWN, 2);
VALUE(BL_SIM_SHUFFLE_XOR, 3);
VALUE(BL_SIM_LOAD, 4);
VALUE(BL_SIM_STORE, 5);
SIZE(bl_sim_fault, 4);
SIZE(bl_sim_action, 4);
SIZE(bl_sim_traffic, 64);
MEMBER(bl_sim_traffic, requests, 0);
MEMBER(bl_sim_traffic, by_width, 8);
MEMBER(bl_sim_traffic, sectors, 48);
MEMBER(bl_sim_traffic, bytes, 56);
SIZE(bl_sim_counts, 176);
MEMBER(bl_sim_counts, launches, 0);
MEMBER(bl_sim_counts, untraced, 8);
MEMBER(bl_sim_counts, loads, 16);
MEMBER(bl_sim_counts, stores, 80);
MEMBER(bl_sim_counts, shuffles, 144);
MEMBER(bl_sim_counts, votes, 152);
MEMBER(bl_sim_counts, atomics, 160);
MEMBER(bl_sim_counts, barriers, 168);
SIZE(bl_sim_event, 432);
MEMBER(bl_sim_event, action, 0);
MEMBER(bl_sim_event, lanes, 4);
MEMBER(bl_sim_event, width, 8);
MEMBER(bl_sim_event, operand, 12);
MEMBER(bl_sim_event, source, 16);
MEMBER(bl_sim_event, word, 48);
MEMBER(bl_sim_event, offset, 176);
FUNCTION(bl_sim_last_fault, bl_sim_fault, (void));
FUNCTION(bl_sim_diagnosis, const char *, (void));
FUNCTION(bl_sim_note, const char *, (void));
FUNCTION(bl_sim_reset, void, (void));
FUNCTION(bl_sim_set_seed, void, (uint64_t));
FUNCTION(bl_sim_set_step_limit, void, (uint64_t));
FUNCTION(bl_sim_malloc, void *, (size_t));
FUNCTION(bl_sim_register, bool, (const void *, size_t, const char *));
FUNCTION(bl_sim_free, bool, (const void *));
FUNCTION(bl_sim_last_counts, bl_sim_counts, (void));
FUNCTION(bl_sim_total_counts, bl_sim_counts, (void));
FUNCTION(bl_sim_trace, void, (bl_sim_event *, size_t, uint64_t, unsigned));
FUNCTION(bl_sim_trace_length, size_t, (void));

// sim.h
VALUE(BL_SIM_RACE, 10);
VALUE(BL_SIM_DIVISION, 11);
VALUE(BL_SIM_STACK, 12);
VALUE(BL_SIM_TRAP, 13);

// packed.h
VALUE(BL_LOGIC_A, 0xF0);
VALUE(BL_LOGIC_B, 0xCC);
VALUE(BL_LOGIC_C, 0xAA);
VALUE(BL_MAGIC_F16_BITS, 0x6400);
VALUE(BL_MAGIC_BF16_BITS, 0x4300);

__global__ void use_packed(double *values, uint32_t *words) {
    values[0] = bl_group_reduce(BL_ALL_LANES, values[0], add, 4);
    words[0] = BL_LOGIC3(words[0], words[1], words[2], BL_LOGIC_A ^ BL_LOGIC_C);
}

// mma.h
SIZE(bl_mma_element, 8);
MEMBER(bl_mma_element, row, 0);
MEMBER(bl_mma_element, col, 4);
SIZE(bl_mma_holder, 8);
MEMBER(bl_mma_holder, lane, 0);
MEMBER(bl_mma_holder, index, 4);
FUNCTION(bl_mma_a_element, bl_mma_element, (int, int, int));
FUNCTION(bl_mma_b_element, bl_mma_element, (int, int, int));
FUNCTION(bl_mma_c_element, bl_mma_element, (int, int));
FUNCTION(bl_mma_a_holder, bl_mma_holder, (int, int, int));
FUNCTION(bl_mma_b_holder, bl_mma_holder, (int, int, int));
FUNCTION(bl_mma_c_holder, bl_mma_holder, (int, int));
FUNCTION(bl_mma_i8, void, (int32_t[4], const uint32_t[4], const uint32_t[2], const int32_t[4]));
FUNCTION(bl_mma_f16, void, (float[4], const uint32_t[4], const uint32_t[2], const float[4]));
FUNCTION(bl_ldmatrix, void, (uint32_t *, int, const void *));
FUNCTION(bl_ldmatrix_transposed, void, (uint32_t *, int, const void *));
