// Where a lane of matmul.cu finds its words in a stage.
#ifndef BITLANE_KERNELS_MATMUL_PLACES_H
#define BITLANE_KERNELS_MATMUL_PLACES_H

#include "formats/all.h"

// A lane's words are all misaligned alike, so it works out once where they lie and how to shift.
typedef struct word_place {
    unsigned aligned, offset;
} word_place;

BL_DEVICE word_place place_of(unsigned at) {
    return {at / 4 * 4, at % 4};
}

// The word that lies `further` bytes, a multiple of four, beyond a place in a stage.
BL_DEVICE uint32_t read_word(const uint8_t *stage, word_place place, unsigned further) {
    const bl_vec32 *const words = (const bl_vec32 *)(stage + place.aligned) + further / 4;
    return bl_funnel(words[0].word, words[1].word, place.offset);
}

// At an even address, an f16 takes one load, and not two.
BL_DEVICE uint16_t aligned_half(const uint8_t *bytes) {
    uint16_t half;
    bl_vector_load(&half, bytes, sizeof half);
    return half;
}

// Where a lane finds its share of a warp's first span, for the first 16 rows and 8 vectors.
typedef struct lane_places {
    unsigned row[2];    // Its two rows of A, which are also those of its results.
    word_place code[2]; // Its word of the weights in each.
    word_place x[2];    // Its two words of B.
    unsigned scale[2];  // The blocks of the vectors whose scales it reads.
} lane_places;

// Reads just the words of a lane's eight weights in one row, placed as if it were the first eight.
template <typename Block>
BL_DEVICE void read_codes(uint32_t q[5], const uint8_t *stage, word_place place, unsigned further) {
    BL_UNROLL
    for (unsigned byte = 0; byte < CODE_BYTES<Block>; byte += 16)
        q[byte / 4] = read_word(stage, place, further + byte);
}

#endif
