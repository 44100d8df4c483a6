// Mend a log that misses changes
//
// A game keeps a log for replays. move_ship() sets the x of ship `moved`, and returns the words of
// ship `watched` from before and after the move. The two may be the same ship. A ship's six bytes
// make two words, the second padded with zeros.
//
// The log showed every move in the debug build. This file is compiled with -O3, like the release,
// where players see ships that never move. That is not its only fault. Mend it, without
// volatile or the library's functions (bl_...).

#include "given.h"

static void snapshot(uint32_t words[2], const ship *from) {
    const uint32_t *source = (const uint32_t *)from;
    words[0] = words[1] = 0;
    for (size_t i = 0; i < sizeof(ship) / 4; i++)
        words[i] = source[i];
}

entry move_ship(ship *fleet, size_t moved, int16_t x, size_t watched) {
    entry log;
    snapshot(log.before, &fleet[watched]);
    fleet[moved].x = x;
    snapshot(log.after, &fleet[watched]);
    return log;
}
