// Drop the alpha from four pixels
//
// A screenshot has a word for each pixel, in the order PARAM_ORDER. Red is its byte PARAM_RED,
// green byte PARAM_GREEN and blue byte PARAM_BLUE, counting from the low end. An image file wants
// three bytes a pixel, with no alpha. So four pixels become three words, each from its low byte up:
//
//     rgb[0] = R0 G0 B0 R1
//     rgb[1] = G1 B1 R2 G2
//     rgb[2] = B2 R3 G3 B3
//
// Budget: move the bytes with bl_permute_bytes() alone; three calls are enough. No shifts, masks,
// loops or arrays of bytes. Constants are free.

#include "given.h"

void to_rgb(uint32_t rgb[3], const uint32_t pixels[4]) {
    // TODO
}
