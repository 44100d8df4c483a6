// The low three bits of an index pick the banks. To flip them by anything that is the same for
// eight neighbours only reorders those eight, so the stores are safe and no place is used twice.
//
// The flip must tell apart the vectors of a column that would share banks. In wide rows those are
// all of them, so flip by the row. Narrow rows lie several to each 128 bytes, and are apart already
// within that, so flip by which 128 bytes it is. In CuTe's terms these are Swizzle<3, 0, S>, where
// 2^S is the number of columns, but at least 8.

#include "given.h"

uint32_t place(uint32_t row, uint32_t column, uint32_t columns) {
    const uint32_t index = columns * row + column;
    const uint32_t period = columns < 8 ? 8 : columns;
    return index ^ index / period % 8;
}
