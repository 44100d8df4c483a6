// Mend two 64-bit shuffles
//
// Each lane of a warp holds a 64-bit time stamp, or a reading that is a double, and wants that of
// the next lane. (Lane 31 wants lane 0's.) Every bit must arrive as it left.
//
// next_stamp() and next_reading() worked on their author's small test values. Each has a bug that
// has shipped in a real library. Mend them, and leave the rest of the file as it is.
//
// Budget: two shuffles a value, both by next_word(). Shuffles that take wider types are forbidden.

#include "given.h"

#include <bitlane/kernel.h>

// One shuffle: the next lane's word.
BL_DEVICE uint32_t next_word(uint32_t word) {
    return bl_shuffle_word(BL_SHUFFLE_INDEX, BL_ALL_LANES, word, bl_lane() + 1, BL_WARP_SIZE);
}

BL_DEVICE uint64_t next_stamp(uint64_t stamp) {
    const int low = next_word(stamp);
    const int high = next_word(stamp >> 32);
    return (uint64_t)high << 32 | low;
}

BL_DEVICE double next_reading(double reading) {
    return bl_f32_from_bits(next_word(bl_f32_bits(reading)));
}

__global__ void stamp_kernel(uint64_t *out, const uint64_t *in) {
    out[threadIdx.x] = next_stamp(in[threadIdx.x]);
}

__global__ void reading_kernel(double *out, const double *in) {
    out[threadIdx.x] = next_reading(in[threadIdx.x]);
}

bl_status pass_stamps(uint64_t *out, const uint64_t *in) {
    return BL_LAUNCH(stamp_kernel, 1, BL_WARP_SIZE, NULL, out, in);
}

bl_status pass_readings(double *out, const double *in) {
    return BL_LAUNCH(reading_kernel, 1, BL_WARP_SIZE, NULL, out, in);
}
