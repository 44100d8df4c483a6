// Lay a matrix out as its lanes will want it
//
// A lane's fragment of A is four words, from four places in the tile. Marlin and its kin reorder
// their weights once, on the host, so that a lane gets its fragment with one 16-byte load. Do that
// for a matrix of signed bytes, stored row after row.
//
// Cut it into tiles of 16 rows by 32 columns, and write those from left to right, then from top to
// bottom. A tile becomes 512 bytes: lane 0's words a[0] to a[3], then lane 1's, and so on.
//
// `cols` is a multiple of 32, but `rows` may be anything. Make the last tiles whole with rows of
// zeros; `packed` has room for them. The library's bl_mma_... functions are forbidden.

#include "given.h"

#include <string.h>

void repack(int8_t *packed, const int8_t *matrix, size_t rows, size_t cols) {
    // TODO
}
