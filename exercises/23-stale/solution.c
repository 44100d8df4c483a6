// The cast broke strict aliasing. A store to an int16_t cannot change a uint32_t, so the compiler
// was free to load the word once and use it twice. The cast was misaligned too, for every other
// ship: they lie six bytes apart. And sizeof(ship) / 4 is 1, so z was never logged.
//
// One memcpy of the ship's own size mends all three. It may alias anything, needs no alignment,
// and stops at the last byte. The word that it only half fills is cleared first.

#include "given.h"

static void snapshot(uint32_t words[2], const ship *from) {
    words[1] = 0;
    memcpy(words, from, sizeof(ship));
}

entry move_ship(ship *fleet, size_t moved, int16_t x, size_t watched) {
    entry log;
    snapshot(log.before, &fleet[watched]);
    fleet[moved].x = x;
    snapshot(log.after, &fleet[watched]);
    return log;
}
