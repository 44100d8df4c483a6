// Both bugs were conversions that nobody asked for. The low word sat in an int, so widening it
// copied its top bit over the whole high word. And the double was passed to a function that takes a
// float, which kept 24 of its 53 bits.
//
// The cure for both is to treat a value in transit as bits, never as a number. Words are unsigned,
// and a double travels as the integer that has its bits. Then -0.0 and NaN need no thought.

#include "given.h"

#include <bitlane/kernel.h>

// One shuffle: the next lane's word.
BL_DEVICE uint32_t next_word(uint32_t word) {
    return bl_shuffle_word(BL_SHUFFLE_INDEX, BL_ALL_LANES, word, bl_lane() + 1, BL_WARP_SIZE);
}

BL_DEVICE uint64_t next_stamp(uint64_t stamp) {
    const uint32_t low = next_word((uint32_t)stamp);
    const uint32_t high = next_word((uint32_t)(stamp >> 32));
    return (uint64_t)high << 32 | low;
}

BL_DEVICE double next_reading(double reading) {
    return bl_f64_from_bits(next_stamp(bl_f64_bits(reading)));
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
