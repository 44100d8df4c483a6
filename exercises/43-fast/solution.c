// Fast math lets the compiler treat floats as exact numbers, and so gather any two constants that
// meet in a sum. Here there are three such meetings. The two magic numbers cancel, which deletes
// the rounding. And each quarter merges into the magic number beside it, where it is too small to
// leave a trace.
//
// So all three values must be hidden: what goes into the trick, its middle, and what comes out.
// That is why bl_add_f32() guards its operands as well as its result.

#include "given.h"

float snap(float x) {
    const float shifted = bl_opaque_f32(x - 0.25f);
    const float sum = bl_opaque_f32(shifted + BL_MAGIC_F32);
    const float whole = bl_opaque_f32(sum - BL_MAGIC_F32);
    return whole + 0.25f;
}
