// The AVX-512 loops.
#ifndef BITLANE_CPU_AVX512_LOOPS_H
#define BITLANE_CPU_AVX512_LOOPS_H

#include "../path.h"

// Multiplies and converts an array that is in cache, from the start until it has to give up.
bl_leading_loop bl_avx512_to_int8;

// Does the whole product, or nothing if a row is not a whole number of steps.
bl_leading_loop bl_avx512_matvec_q4_0;

extern const bl_loop bl_avx512_encode_scaled[FORMAT_COUNT], bl_avx512_decode_scaled[FORMAT_COUNT];

#endif
