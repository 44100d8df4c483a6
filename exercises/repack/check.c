#include "given.h"

#include <lab/kit/lab.h>

enum { MOST = 48 * 96 };

typedef enum { ROW_NUMBERS, COLUMN_NUMBERS, RANDOM } contents;

// Where each element goes, worked out from the element's side.
static size_t place_of(size_t row, size_t col, size_t cols) {
    const size_t tile = row / 16 * (cols / 32) + col / 32;
    const size_t lane = row % 8 * 4 + col % 16 / 4;
    const size_t word = (row % 16 >= 8 ? 1 : 0) + (col % 32 >= 16 ? 2 : 0);
    return 512 * tile + 16 * lane + 4 * word + col % 4;
}

static void check(size_t rows, size_t cols, contents filling) {
    static const char *const names[] = {", where each element is its row's number",
                                        ", where each element is its column's number", ""};
    int8_t values[MOST], expected[MOST] = {0};
    for (size_t i = 0; i < rows * cols; i++) {
        values[i] = (int8_t)(filling == ROW_NUMBERS      ? i / cols
                             : filling == COLUMN_NUMBERS ? i % cols
                                                         : lab_random());
        expected[place_of(i / cols, i % cols, cols)] = values[i];
    }
    const size_t size = (rows + 15) / 16 * 16 * cols;
    lab_case("repack(packed, matrix, %zu, %zu)%s", rows, cols, names[filling]);
    const int8_t *matrix = lab_input("matrix", values, rows * cols, LAB_I8);
    int8_t *packed = lab_output(size, LAB_I8);
    repack(packed, matrix, rows, cols);
    for (size_t i = 0; i < rows * cols; i++)
        lab_feed(place_of(i / cols, i % cols, cols), "matrix", i, 1);
    lab_expect("packed", packed, expected, size, LAB_I8);
    lab_require(!memcmp(matrix, values, rows * cols), "It changes the matrix.");
}

static void check_shape(size_t rows, size_t cols) {
    for (contents filling = ROW_NUMBERS; filling <= RANDOM; filling++)
        check(rows, cols, filling);
}

Test(repack, 1_repacks_one_tile) {
    check_shape(16, 32);
}

Test(repack, 2_repacks_many_tiles) {
    check_shape(16, 64);
    check_shape(32, 32);
    check_shape(32, 64);
    check_shape(48, 96);
}

Test(repack, 3_fills_the_last_tiles_with_zeros) {
    for (size_t rows = 1; rows <= 35; rows++)
        check(rows, 32 * (1 + (rows - 1) % 3), RANDOM);
    check(0, 32, RANDOM);
    check(5, 0, RANDOM);
}
