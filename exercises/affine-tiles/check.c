#include "given.h"

#include <bitlane/half.h>
#include <lab/kit/device.h>

#include <math.h>

enum { MOST_ROWS = 48, MOST_COLUMNS = 7 };

typedef struct {
    unsigned rows, columns;
    q4_1 matrix[MOST_ROWS * MOST_COLUMNS];
    x_block x[BATCH * MOST_COLUMNS];
} product;

// Adds the magnitudes of the terms to `size`.
static double model_dot(const q4_1 *weights, const x_block *x, double *size) {
    const double step = bl_f16_to_f32(weights->step), least = bl_f16_to_f32(weights->least);
    double sum = 0;
    for (size_t j = 0; j < 32; j++) {
        const double nibble = (double)lab_get(&weights->q[j % 16], j / 16, lab_uint(4));
        const double element = (double)x->q[j] * x->step;
        sum += (nibble * step + least) * element;
        *size += (nibble * fabs(step) + fabs(least)) * fabs(element);
    }
    return sum;
}

// A result may be off by `error` times the size of the largest one's terms.
static void check(const product *given, double error, const char *what) {
    const unsigned rows = given->rows, columns = given->columns;
    float expected[BATCH * MOST_ROWS];
    double largest = 0;
    for (unsigned i = 0; i < BATCH * rows; i++) {
        double sum = 0, size = 0;
        for (unsigned k = 0; k < columns; k++)
            sum += model_dot(&given->matrix[i % rows * columns + k],
                             &given->x[i / rows * columns + k], &size);
        expected[i] = (float)sum;
        largest = fmax(largest, size);
    }
    lab_case("multiply(y, matrix, x, %u, %u), %s", rows, columns, what);
    const q4_1 *matrix = lab_device_at(given->matrix, sizeof *matrix * rows * columns, 0);
    const x_block *x = lab_device_at(given->x, sizeof *x * BATCH * columns, 0);
    float *y = lab_device_output(BATCH * rows, LAB_F32);
    const bl_sim_counts used = lab_run(multiply(y, matrix, x, rows, columns));
    lab_expect_near("y", lab_fetch(y), expected, BATCH * rows, error * largest);
    if (rows > 16) {
        lab_budget("mma instructions", lab_instructions(LAB_MMA), 2 * rows / 16 * columns);
        lab_budget("load instructions", used.loads.requests, 10 * rows / 16 * columns);
    }
    // With steps of 0 only the sums of q count, and any way to those will do.
    if (given->matrix[0].step != 0)
        lab_require_made_by(LAB_MMA, y, multiply(y, matrix, x, rows, columns));
}

// The scales have few bits, so that every order of the sums gives the same result.
static product random_product(unsigned rows, unsigned columns) {
    product made;
    lab_random_bytes(&made, sizeof made);
    made.rows = rows;
    made.columns = columns;
    for (unsigned i = 0; i < rows * columns; i++) {
        made.matrix[i].step = bl_f16_from_f32((float)(1 + lab_random() % 8) / 4);
        made.matrix[i].least = bl_f16_from_f32((float)(lab_random() % 32) / 2 - 12);
    }
    for (unsigned i = 0; i < BATCH * columns; i++)
        made.x[i].step = (float)(1 + lab_random() % 4) / 2;
    return made;
}

// It brings in one thing at a time, so that the first failure says which is wrong.
Test(affine_tiles, 1_multiplies_one_tile) {
    product given = {.rows = 16, .columns = 1};
    for (int row = 0; row < 16; row++) {
        given.matrix[row].step = bl_f16_from_f32(1);
        given.matrix[row].q[0] = (uint8_t)((15 - row) << 4 | row);
    }
    for (int v = 0; v < BATCH; v++)
        given.x[v] = (x_block){1, {[0] = 1, [16] = (int8_t)(10 * v)}};
    check(&given, 0, "where elements 0 and 16 are r and 15 - r in row r, 1 and 10v in vector v");
    for (int v = 0; v < BATCH; v++)
        given.x[v] = (x_block){(float)(v + 1), {[16] = 1}};
    check(&given, 0, "where element 16 is 15 - r in row r, and 1 in vector v, whose step = v + 1");
    for (int row = 0; row < 16; row++)
        given.matrix[row] = (q4_1){.least = bl_f16_from_f32((float)(100 + row))};
    check(&given, 0, "where row r has only least = 100 + r, and vector v adds up to v + 1");
    given = random_product(16, 1);
    check(&given, 0, "with random blocks");
}

Test(affine_tiles, 2_multiplies_any_shape_within_the_budget) {
    product given = random_product(16, 2);
    check(&given, 0, "with random blocks");
    given = random_product(MOST_ROWS, MOST_COLUMNS);
    check(&given, 0, "with random blocks");
    given = random_product(32, 3);
    for (unsigned i = 0; i < 32 * 3; i++) {
        given.matrix[i].step = bl_f16_from_f32(lab_random_f32(-0.1F, 0.1F));
        given.matrix[i].least = bl_f16_from_f32(lab_random_f32(-1, 1));
        given.x[i % (BATCH * 3)].step = lab_random_f32(0.01F, 3);
    }
    check(&given, 1e-6, "with scales of many digits");
}
