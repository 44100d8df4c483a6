// Packing is the normalised copy of this chapter, and then the mask and shift of chapter 1. It
// never makes the most negative field, which has no positive twin. Someone else's word may hold it
// all the same, and so unpacking reads it as -1 too. Graphics hardware calls this format SNORM.
//
// bl_normalized_to_f32() will not do for the way back. It multiplies by a rounded 1 / max, which is
// quicker than dividing, and differs in the last bit for some values.

#include "given.h"

static const int widths[3] = {PARAM_X, PARAM_Y, PARAM_Z};

uint32_t pack_normal(const float normal[3]) {
    uint32_t word = 0;
    int shift = 0;
    for (int i = 0; i < 3; i++) {
        const int32_t q = bl_normalized_from_f32(normal[i], bl_int_range(widths[i]));
        word |= ((uint32_t)q & bl_low_mask(widths[i])) << shift;
        shift += widths[i];
    }
    return word;
}

void unpack_normal(float normal[3], uint32_t word) {
    for (int i = 0; i < 3; i++) {
        const int32_t q = bl_sign_extend(word, widths[i]);
        const float x = bl_div_f32((float)q, (float)bl_int_range(widths[i]).max);
        normal[i] = x < -1 ? -1 : x;
        word >>= widths[i];
    }
}
