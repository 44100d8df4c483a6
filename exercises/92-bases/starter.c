// Spell out eight bases of a genome
//
// A BAM file keeps each base of a sequence in a nibble. Codes 0 to 15 stand for these letters:
//
//     = A C M G R S V T W Y H K D B N
//
// `bases` is four bytes of such a file, with the first in its low byte. In each byte, the earlier
// base is the high nibble. So the bytes 12 48 f1 11, which are the word 0x11F14812, spell ACGTNAAA.
// Write the eight letters to `text`, four to a word, with the first in the low byte.
//
// Budget: 6 operators, and no loops, branches or pointers. The functions of <bitlane/packed.h> are
// free. So are constants, even from a macro, but not from a function of your own.

#include "given.h"

void spell(uint32_t text[2], uint32_t bases) {
    // TODO
}
