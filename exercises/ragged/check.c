#include "given.h"

#include <bitlane/half.h>
#include <lab/kit/device.h>

#include <math.h>

enum { MOST_ROWS = 41, MOST_COLS = 50, MOST_BATCH = 8 };

typedef struct {
    unsigned rows, cols, batch;
    float matrix[MOST_ROWS * MOST_COLS], x[MOST_BATCH * MOST_COLS];
} product;

// Small whole numbers, so that every order of the sums gives the same result. None is zero.
static product random_product(unsigned rows, unsigned cols, unsigned batch) {
    product made = {.rows = rows, .cols = cols, .batch = batch};
    for (unsigned i = 0; i < rows * cols; i++)
        made.matrix[i] = (float)(2 * lab_random_int(4) + 1);
    for (unsigned i = 0; i < batch * cols; i++)
        made.x[i] = (float)(1 + lab_random() % 9);
    return made;
}

static const uint16_t *as_f16(const char *name, const float *values, size_t count) {
    uint16_t halves[MOST_ROWS * MOST_COLS];
    for (size_t i = 0; i < count; i++)
        halves[i] = bl_f16_from_f32(values[i]);
    lab_show(name, values, count, LAB_F32);
    return lab_device_at(halves, count * sizeof *halves, 0);
}

static void check(product given, const char *what) {
    const unsigned rows = given.rows, cols = given.cols, batch = given.batch;
    float expected[MOST_BATCH * MOST_ROWS] = {0};
    for (unsigned i = 0; i < batch * rows; i++)
        for (unsigned k = 0; k < cols; k++)
            expected[i] += given.matrix[i % rows * cols + k] * given.x[i / rows * cols + k];
    lab_case("multiply(y, matrix, x, %u, %u, %u)%s", rows, cols, batch, what);
    const uint16_t *matrix = as_f16("matrix", given.matrix, rows * cols);
    const uint16_t *x = as_f16("x", given.x, batch * cols);
    float *y = lab_device_output(batch * rows, LAB_F32);
    lab_run(multiply(y, matrix, x, rows, cols, batch));
    for (unsigned i = 0; i < batch * rows; i++) {
        lab_feed(i, "matrix", i % rows * cols, cols);
        lab_feed(i, "x", i / rows * cols, cols);
    }
    lab_expect("y", lab_fetch(y), expected, batch * rows, LAB_F32);
    lab_budget("mma instructions", lab_instructions(LAB_MMA),
               (rows + 15) / 16 * ((cols + 15) / 16));
    lab_require_made_by(LAB_MMA, y, multiply(y, matrix, x, rows, cols, batch));
}

Test(ragged, 1_takes_any_number_of_rows) {
    static const unsigned counts[] = {16, 15, 9, 8, 7, 1, 17, 32};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        check(random_product(counts[i], 16, 8), "");
}

Test(ragged, 2_takes_any_number_of_vectors) {
    for (unsigned batch = 7; batch >= 1; batch--)
        check(random_product(16, 16, batch), "");
}

Test(ragged, 3_takes_any_number_of_columns) {
    for (unsigned cols = 2; cols <= 20; cols += 2)
        check(random_product(16, cols, 8), "");
    check(random_product(1, 2, 1), "");
    check(random_product(MOST_ROWS, MOST_COLS, 3), "");
}

Test(ragged, 4_keeps_an_infinity_from_spreading) {
    for (unsigned cols = 2; cols <= 26; cols += 8) {
        product given = random_product(3, cols, 2);
        given.matrix[cols] = INFINITY;
        check(given, ", where row 1 starts with infinity");
        given = random_product(3, cols, 2);
        given.matrix[2 * cols - 2] = given.matrix[cols - 1] = INFINITY;
        check(given, ", where rows 0 and 1 have an infinity in their last pair");
        given = random_product(3, cols, 2);
        given.matrix[0] = INFINITY;
        check(given, ", where row 0 starts with infinity");
        given = random_product(3, cols, 2);
        given.x[cols] = INFINITY;
        check(given, ", where vector 1 starts with infinity");
    }
    product tall = random_product(17, 18, 8);
    tall.matrix[16 * 18] = INFINITY;
    check(tall, ", where row 16 starts with infinity");
}
