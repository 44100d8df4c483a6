// How a loop that expands its input writes a place's output: into the cache, or past it.
#ifndef BITLANE_CPU_AVX2_OUTPUT_H
#define BITLANE_CPU_AVX2_OUTPUT_H

#include "../route.h"
#include "lanes.h"

#include <stdatomic.h>

// Left to reorder these, gcc keeps four lines half written, which costs a Xeon a third.
BL_HOT void stream_in_order(uint8_t *dst, const __m256i *output, size_t count, bool is_whole) {
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        if (is_whole) {
            _mm256_stream_si256((__m256i *)dst + i, output[i]);
        } else {
            _mm_stream_si128((__m128i *)dst + 2 * i, lower_half(output[i]));
            _mm_stream_si128((__m128i *)dst + 2 * i + 1, upper_half(output[i]));
        }
        atomic_signal_fence(memory_order_seq_cst);
    }
}

// A store that goes past the cache must be aligned, so a register may have to go in two halves.
BL_HOT void write_registers(const bl_place *at, const __m256i *output, size_t count) {
    if (!at->route.past_cache)
        for (size_t i = 0; i < count; i++)
            store_256(at->dst + 32 * i, output[i]);
    else if ((uintptr_t)at->dst % sizeof *output == 0)
        stream_in_order(at->dst, output, count, true);
    else
        stream_in_order(at->dst, output, count, false);
}

BL_HOT void write_floats(const bl_place *at, const __m256 x[4]) {
    __m256i bits[4];
    for (size_t i = 0; i < 4; i++)
        bits[i] = _mm256_castps_si256(x[i]);
    write_registers(at, bits, 4);
}

#endif
