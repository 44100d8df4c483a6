#include "given.h"

#include <bitlane/half.h>
#include <lab/kit/device.h>

enum { MOST_ROWS = 3, MOST_COLUMNS = 70 };

static double model_dot(const q4_1 *weights, const x_block *x) {
    double sum = 0;
    for (size_t j = 0; j < 32; j++) {
        const double nibble = (double)lab_get(&weights->q[j % 16], j / 16, lab_uint(4));
        sum += (nibble * bl_f16_to_f32(weights->step) + bl_f16_to_f32(weights->least)) * x->q[j] *
               x->step;
    }
    return sum;
}

static bl_sim_counts check(const q4_1 *weights, const x_block *vector, unsigned rows,
                           unsigned columns, const char *what) {
    float expected[MOST_ROWS] = {0};
    for (unsigned i = 0; i < rows * columns; i++)
        expected[i / columns] += (float)model_dot(&weights[i], &vector[i % columns]);
    lab_case("multiply(y, matrix, x, %u, %u), %s", rows, columns, what);
    lab_show("matrix[0].q", weights->q, 16, LAB_BYTES);
    lab_show("x[0].q", vector->q, 32, LAB_I8);
    const q4_1 *matrix = lab_device_at(weights, sizeof *weights * rows * columns, 0);
    const x_block *x = lab_device_at(vector, sizeof *vector * columns, 0);
    float *y = lab_device_output(rows, LAB_F32);
    const bl_sim_counts used = lab_run(multiply(y, matrix, x, rows, columns));
    lab_expect_near("y", lab_fetch(y), expected, rows, 0.1);
    return used;
}

// The scales have few bits, so that every order of the sums gives the same result.
static bl_sim_counts check_random(unsigned rows, unsigned columns) {
    q4_1 matrix[MOST_ROWS * MOST_COLUMNS];
    x_block x[MOST_COLUMNS];
    lab_random_bytes(matrix, sizeof matrix);
    lab_random_bytes(x, sizeof x);
    for (unsigned i = 0; i < rows * columns; i++) {
        matrix[i].step = bl_f16_from_f32((float)(1 + lab_random() % 8) / 4);
        matrix[i].least = bl_f16_from_f32((float)(lab_random() % 32) / 2 - 12);
        x[i % columns].step = (float)(1 + lab_random() % 4) / 2;
    }
    return check(matrix, x, rows, columns, "with random blocks");
}

Test(affine, 1_multiplies_one_block) {
    q4_1 weights = {bl_f16_from_f32(1), 0, {0}};
    for (int j = 0; j < 16; j++)
        weights.q[j] = (uint8_t)(j | (15 - j) << 4);
    for (int j = 0; j < 34; j++) {
        x_block x = {1, {0}};
        x.q[j % 32] = j < 32 ? 1 : -1;
        check(&weights, &x, 1, 1, "with steps of 1, and least = 0");
    }
    weights.least = bl_f16_from_f32(100);
    check(&weights, &(x_block){1, {1, 2}}, 1, 1, "with steps of 1, and least = 100");
}

Test(affine, 2_multiplies_any_shape_within_the_budget) {
    for (unsigned columns = 1; columns <= MOST_COLUMNS; columns += columns < 34 ? 1 : 18)
        check_random(1 + (columns - 1) % MOST_ROWS, columns);
    const bl_sim_counts used = check_random(1, 32);
    lab_budget("load instructions", used.loads.requests, 15);
    lab_budget("shuffles", used.shuffles, 6);
}
