// Sixteen letters are four words, so the table stays in registers, and one look-up spells four
// bases. It reads a byte's low nibble first, and the file wants the high one first. Swapping
// nibbles would take shifts and masks. After the look-up they are bytes, and a permute swaps them.

#include "given.h"

#define WORD(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

static uint32_t spell_four(uint32_t bases) {
    const uint32_t letters[4] = {WORD('=', 'A', 'C', 'M'), WORD('G', 'R', 'S', 'V'),
                                 WORD('T', 'W', 'Y', 'H'), WORD('K', 'D', 'B', 'N')};
    return bl_permute_bytes(bl_lookup_nibbles(letters, bases), 0, 0x2301);
}

void spell(uint32_t text[2], uint32_t bases) {
    text[0] = spell_four(bases);
    text[1] = spell_four(bases >> 16);
}
