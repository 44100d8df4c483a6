// The AVX-512 loops.
#ifndef BITLANE_CPU_AVX512_LOOPS_H
#define BITLANE_CPU_AVX512_LOOPS_H

#include "../task.h"

// Converts from the start until it has to give up, and says how many elements it did.
size_t bl_avx512_to_int8(const bl_task *task);

// Does the whole product and returns true, or nothing if a row is not a whole number of steps.
bool bl_avx512_matvec_q4_0(const bl_task *task);

#endif
