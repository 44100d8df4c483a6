// Mend a rounding that fast math deletes
//
// In a video frame, the colour samples sit at 0.25, 1.25, 2.25 and so on. snap() finds the one
// nearest to x, for |x| up to a million: take off the quarter, round with ties to even, and put the
// quarter back.
//
// It was right until someone added -ffast-math to the build, as this file now has. Make it right
// again, and keep the magic number. Of the library's functions you may use only bl_opaque_f32(),
// and you may not call one that rounds, or change the compiler's options.

#include "given.h"

float snap(float x) {
    const float shifted = x - 0.25f;
    const float sum = shifted + BL_MAGIC_F32;
    const float whole = sum - BL_MAGIC_F32;
    return whole + 0.25f;
}
