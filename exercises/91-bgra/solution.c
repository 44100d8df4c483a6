// Each word of the result takes its bytes from two neighbouring pixels, and a permute has two words
// to pick from. So dropping the alpha, reordering the colours and closing the gaps are all one
// instruction a word. A selector is written as a number, so its first pick is its last digit.

#include "given.h"

enum { RED = PARAM_RED, GREEN = PARAM_GREEN, BLUE = PARAM_BLUE, NEXT = 4 };

#define PICK(a, b, c, d) ((a) | (b) << 4 | (c) << 8 | (d) << 12)

void to_rgb(uint32_t rgb[3], const uint32_t pixels[4]) {
    rgb[0] = bl_permute_bytes(pixels[0], pixels[1], PICK(RED, GREEN, BLUE, NEXT + RED));
    rgb[1] = bl_permute_bytes(pixels[1], pixels[2], PICK(GREEN, BLUE, NEXT + RED, NEXT + GREEN));
    rgb[2] =
        bl_permute_bytes(pixels[2], pixels[3], PICK(BLUE, NEXT + RED, NEXT + GREEN, NEXT + BLUE));
}
