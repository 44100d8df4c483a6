// The portable loops: plain C over the chapters' primitives, which a compiler may vectorise.
#ifndef BITLANE_CPU_PORTABLE_LOOPS_H
#define BITLANE_CPU_PORTABLE_LOOPS_H

#include "../path.h"

// The generic loops, for any format.
bl_whole_loop bl_portable_copy, bl_portable_pack, bl_portable_unpack;
bl_whole_loop bl_portable_to_fixed, bl_portable_to_fixed_f64;
bl_whole_loop bl_portable_from_fixed, bl_portable_from_fixed_f64;
bl_whole_loop bl_portable_sum_f32, bl_portable_sum_f64, bl_portable_sum_i64;
bl_whole_loop bl_portable_absmax_f32, bl_portable_absmax_f64, bl_portable_absmax_i64;
bl_whole_loop bl_portable_encode_blocks, bl_portable_decode_blocks, bl_portable_matvec;
bl_whole_loop bl_portable_encode_narrow, bl_portable_encode_stochastic;
bl_whole_loop bl_portable_decode_narrow;
bl_whole_loop bl_portable_group_maxima, bl_portable_encode_scaled, bl_portable_decode_scaled;

// Loops that are written for one format, so that they vectorise.
extern const bl_loop bl_tuned_encode_blocks[FORMAT_COUNT], bl_tuned_decode_blocks[FORMAT_COUNT];
extern const bl_loop bl_tuned_encode_narrow[FORMAT_COUNT], bl_tuned_decode_narrow[FORMAT_COUNT];
extern const bl_loop bl_tuned_matvec[FORMAT_COUNT], bl_tuned_matmul[FORMAT_COUNT];

// bl_pack() and bl_unpack() without their checks.
void bl_pack_bytes(uint8_t *dst, const uint8_t *src, size_t n, bl_field field);
void bl_unpack_bytes(uint8_t *dst, const uint8_t *src, size_t n, bl_field field);

// The largest magnitude among `n` floats, with NaN read as 0. Magnitudes sort as their bits do, and
// a compiler will vectorise a search among integers where it would not among floats.
static inline float bl_largest_magnitude(const float *x, size_t n) {
    int32_t largest = 0;
    for (size_t i = 0; i < n; i++) {
        const int32_t bits = (int32_t)(bl_f32_bits(x[i]) & INT32_MAX);
        const int32_t size = bits & -(bits <= BL_INFINITY_BITS);
        largest = size > largest ? size : largest;
    }
    return bl_f32_from_bits((uint32_t)largest);
}

// A conversion works on a tile of codes at a time, so that one loop serves every width.
enum { BL_TILE = 16 * BL_GROUP };

// Writes the low bits of `n` codes, at most a tile, to elements `first` onward of a task's dst.
void bl_store_tile(const bl_task *task, size_t first, const int32_t *codes, size_t n);

// Reads them from a task's src, extending the sign if its field is signed.
void bl_load_tile(const bl_task *task, size_t first, int32_t *codes, size_t n);

#endif
