// Round to a fraction of a pixel
//
// Before it draws a triangle, a GPU snaps each corner to a grid with PARAM_STEPS steps to the
// pixel. Return the number of steps nearest to x, ties to even. So 1.0 gives PARAM_STEPS. |x| is at
// most PARAM_LIMIT.
//
// Budget: at most 3 operators. No multiplication or division, and no function that rounds: let one
// addition do both jobs. You may use bl_f32_bits().

#include "given.h"

int32_t to_subpixels(float x) {
    // TODO
    return 0;
}
