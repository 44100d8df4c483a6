// This file is compiled on the library's own headers, so they are the oracle for the student's.
#include "given.h"

#include <lab/kit/device.h>

#include <math.h>

enum { MOST_ROWS = 3, MOST_COLUMNS = 70 };

static void fill(float *x, unsigned blocks) {
    for (unsigned i = 0; i < blocks * BL_BLOCK; i++)
        x[i] = lab_random_f32(-1, 1) * (float)(1 + i / BL_BLOCK % 3);
}

static void check_quantize(const float *values, unsigned columns) {
    bl_q8_0 expected[MOST_COLUMNS];
    for (size_t column = 0; column < columns; column++)
        bl_q8_0_encode(&expected[column], values + column * BL_BLOCK);
    const size_t size = columns * sizeof *expected;
    lab_case("quantize(blocks, x, %u), shown as bytes", columns);
    const float *x = lab_device_input("x", values, (size_t)columns * BL_BLOCK, LAB_F32);
    bl_q8_0 *blocks = lab_device_output(size, LAB_BYTES);
    const bl_sim_counts used = lab_run(quantize(blocks, x, columns));
    lab_expect("blocks", lab_fetch(blocks), expected, size, LAB_BYTES);
    lab_budget("load instructions", used.loads.requests, columns);
}

static bl_sim_counts check_matvec(unsigned rows, unsigned columns) {
    bl_q4_0 weights[MOST_ROWS * MOST_COLUMNS];
    bl_q8_0 vector[MOST_COLUMNS];
    double sums[MOST_ROWS] = {0};
    float expected[MOST_ROWS];
    for (unsigned i = 0; i < rows * columns; i++) {
        float w[BL_BLOCK];
        float x[BL_BLOCK];
        if (i < columns) {
            fill(x, 1);
            bl_q8_0_encode(&vector[i], x);
        }
        fill(w, 1);
        bl_q4_0_encode(&weights[i], w);
        bl_q4_0_decode(w, &weights[i]);
        bl_q8_0_decode(x, &vector[i % columns]);
        for (int j = 0; j < BL_BLOCK; j++)
            sums[i / columns] += (double)w[j] * x[j];
        expected[i / columns] = (float)sums[i / columns];
    }
    lab_case("matvec(y, matrix, x, %u, %u)", rows, columns);
    const bl_q4_0 *matrix =
        lab_device_input("matrix", weights, sizeof *weights * rows * columns, LAB_BYTES);
    const bl_q8_0 *x = lab_device_input("x", vector, sizeof *vector * columns, LAB_BYTES);
    float *y = lab_device_output(rows, LAB_F32);
    const bl_sim_counts used = lab_run(matvec(y, matrix, x, rows, columns));
    lab_expect_near("y", lab_fetch(y), expected, rows, 1e-3);
    return used;
}

Test(matvec, 1_quantizes_the_vector) {
    float x[6 * BL_BLOCK] = {-127, 0.5F, 1.5F, 2.5F, -2.5F};
    check_quantize(x, 1);
    for (unsigned columns = 1; columns <= 6; columns++) {
        fill(x, columns);
        check_quantize(x, columns);
    }
    static const float oddities[] = {0, 1e-38F, 1e7F, -INFINITY, NAN};
    for (size_t i = 0; i < sizeof oddities / sizeof *oddities; i++) {
        fill(x, 2);
        x[0] = x[16] = oddities[i];
        for (int j = 0; j < BL_BLOCK; j++)
            x[BL_BLOCK + j] = oddities[i];
        check_quantize(x, 2);
    }
}

Test(matvec, 2_multiplies_any_shape_within_the_budget) {
    static const unsigned widths[] = {1, 2, 3, 17, 31, 32, 33, MOST_COLUMNS};
    for (unsigned i = 0; i < sizeof widths / sizeof *widths; i++)
        check_matvec(1 + i % MOST_ROWS, widths[i]);
    const bl_sim_counts used = check_matvec(1, 32);
    lab_budget("load instructions", used.loads.requests, 26);
    lab_budget("shuffles", used.shuffles, 6);
}
