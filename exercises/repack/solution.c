// A tile is four quarters, each of 8 rows by 16 bytes, and a lane has one word of each. Four
// neighbouring lanes share a row. The quarters are numbered down first, and then across.
//
// The loops run in the order of the output, so only the source needs any arithmetic. Rows of zeros
// cost a little memory, and spare the kernel every test but the one before its stores.

#include "given.h"

#include <string.h>

static void repack_tile(int8_t *packed, const int8_t *tile, size_t rows_left, size_t cols) {
    for (size_t lane = 0; lane < 32; lane++)
        for (size_t word = 0; word < 4; word++, packed += 4) {
            const size_t row = lane / 4 + word % 2 * 8;
            const size_t col = lane % 4 * 4 + word / 2 * 16;
            if (row < rows_left)
                memcpy(packed, &tile[row * cols + col], 4);
            else
                memset(packed, 0, 4);
        }
}

void repack(int8_t *packed, const int8_t *matrix, size_t rows, size_t cols) {
    for (size_t top = 0; top < rows; top += 16)
        for (size_t left = 0; left < cols; left += 32, packed += 512)
            repack_tile(packed, &matrix[top * cols + left], rows - top, cols);
}
