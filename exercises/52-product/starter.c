// Multiply in a Q format
//
// A hearing aid's processor has no floats. Its numbers are int16_t with PARAM_FRACTION bits of
// fraction, a format called QPARAM_FRACTION: the integer q stands for q / PARAM_ONE.
//
// Return the product of a and b in the same format, by this chapter's rules: to the nearest, with
// ties to even, and stopping at the ends of the range. Use only integers, and none of the library's
// functions (bl_...).

#include "given.h"

int16_t multiply(int16_t a, int16_t b) {
    // TODO
    return 0;
}
