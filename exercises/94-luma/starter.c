// Turn a pixel grey with a dot product
//
// A pixel has red, green, blue and alpha in its bytes 0 to 3, each from 0 to 255. Return its
// brightness, with the weights of PARAM_STANDARD in 256ths, rounded with halves up:
//
//     (PARAM_RED * red + PARAM_GREEN * green + PARAM_BLUE * blue + 128) / 256
//
// That is a job for bl_dot4_i8(), but for two things. It takes signed bytes, and the colours are
// unsigned. And green's weight does not fit in a signed byte.
//
// Budget: 4 operators, of which none is `*`, and no loops, branches, tables or floats. Constants
// are free, and so are the functions of <bitlane/packed.h>.

#include "given.h"

enum { RED = PARAM_RED, GREEN = PARAM_GREEN, BLUE = PARAM_BLUE };

uint32_t luma(uint32_t pixel) {
    // TODO
    return 0;
}
