// Lay out a tile of any width with no bank conflict
//
// A kernel keeps a tile of 16-byte vectors in shared memory. It has 64 rows of `columns` vectors,
// where `columns` is 1, 2, 4, 8, 16 or 32. The tile fills the memory, so there is no room to pad.
// Return the place in the tile's array at which to keep a vector. Each needs a place of its own,
// below 64 * columns.
//
// Shared memory serves such vectors eight lanes at a time. They conflict unless their places all
// differ modulo 8. The kernel takes eight at a time in two ways, and neither may conflict:
//
//     it stores vectors 8k to 8k + 7, counting along one row after another
//     it loads rows 8k to 8k + 7 of one column
//
// The layout below is the plain one, whose loads conflict. Any layout that works will pass.

#include "given.h"

uint32_t place(uint32_t row, uint32_t column, uint32_t columns) {
    return columns * row + column;
}
