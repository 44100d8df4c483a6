// A cast keeps a value and makes up new bits. memcpy keeps the bits, and with a constant size it
// compiles to one move between registers.
//
// The exponent lies above the mantissa, so a greater magnitude has greater bits. Setting the sign
// bit lifts the positive floats over the negative ones, and flipping the negative ones reverses
// their order. Radix sorts on GPUs do just this to every float that they are given.

#include "given.h"

uint32_t sort_key(float depth) {
    uint32_t bits;
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? ~bits : bits | 0x80000000;
}
