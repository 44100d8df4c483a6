// Make a float from random bits
//
// A synthesiser needs white noise: floats spread evenly from -1 up to 1. Make one from the top 23
// bits of a random word. If those bits are the number k, return exactly
//
//     k / 4194304 - 1                  (4194304 is 2^22)
//
// Budget: at most 4 operators, with no multiplication or division. Run the magic number backward:
// build a float's bits, and let a subtraction do the rest. You may use bl_f32_from_bits().

#include "given.h"

float to_noise(uint32_t random) {
    // TODO
    return 0;
}
