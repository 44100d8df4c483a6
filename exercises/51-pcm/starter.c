// Turn a sample into 16-bit sound
//
// A mixer works in floats, where -1 to 1 is full scale. A sound card takes 16-bit integers. Return
// the one nearest to sample * 32768, with ties to even.
//
// The sample can be any float at all. What is too loud must stop at -32768 or 32767, and NaN must
// give silence, which is 0. You may use chapter 4's functions, but not this chapter's.

#include "given.h"

int16_t to_pcm(float sample) {
    // TODO
    return 0;
}
