// The products as other GPUs would plan them. The suites see only the simulator's own machine,
// whose plans use few of the kernels' shapes.
#include "numbers.h"
#include "products.h"

#include <stdio.h>
#include <stdlib.h>

// A T4, a laptop's sm_86, an A100 and an H100, with so few multiprocessors that small matrices fill
// them.
static const machine MACHINES[] = {
    {1, 1024, 64 << 10, 0},
    {3, 1536, 99 << 10, 1024},
    {2, 2048, 163 << 10, 1024},
    {1, 2048, 227 << 10, 1024},
};

static const struct {
    size_t rows, cols, batch, offset;
} SHAPES[] = {
    {203, 576, 1, 1},  {7, 17472, 1, 2},   {3, 32768, 1, 0},  {3, 32832, 1, 6},
    {2, 32832, 1, 3},  {61, 1088, 3, 0},   {109, 576, 16, 2}, {221, 128, 9, 14},
    {110, 576, 31, 0}, {219, 192, 33, 10}, {17, 3200, 2, 4},  {5, 64, 2, 1},
};

static float *random_floats(size_t n, uint64_t *seed) {
    float *const values = (float *)malloc(n * sizeof *values);
    for (size_t i = 0; values && i < n; i++)
        values[i] = (float)random_unit(seed);
    return values;
}

// Encodes floats at an offset in device memory that ends where they do, and rounds them to match.
static uint8_t *encoded(float *values, size_t n, bl_format format, size_t offset) {
    uint8_t *const memory = (uint8_t *)bl_sim_malloc(offset + bl_encoded_size(n, format));
    if (!values || !memory || bl_encode(memory + offset, values, n, format) ||
        bl_decode(values, memory + offset, n, format))
        exit(2);
    return memory;
}

static bool is_within_bound(float y, const float *row, const float *x, size_t cols) {
    double exact = 0, magnitudes = 0;
    for (size_t j = 0; j < cols; j++) {
        exact += (double)row[j] * x[j];
        magnitudes += fabs((double)row[j] * x[j]);
    }
    return fabs(y - exact) <= ((double)cols / 32 + 4) * 0x1p-24 * magnitudes;
}

static int count_faults(bl_format format, size_t rows, size_t cols, size_t batch, size_t offset) {
    uint64_t seed = rows;
    float *const weights = random_floats(rows * cols, &seed);
    float *const vectors = random_floats(batch * cols, &seed);
    uint8_t *const matrix = encoded(weights, rows * cols, format, offset);
    uint8_t *const x = encoded(vectors, batch * cols, BL_Q8_0, offset);
    int faults = 0;
    for (const machine gpu : MACHINES) {
        float *const y = (float *)bl_sim_malloc(batch * rows * sizeof *y);
        const product job = {y,    matrix + offset, format, x + offset,
                             rows, cols / 32,       batch,  nullptr};
        bool right = y && bl_internal_multiply(job, gpu) == BL_OK;
        for (size_t i = 0; right && i < batch * rows; i++)
            right =
                is_within_bound(y[i], weights + i % rows * cols, vectors + i / rows * cols, cols);
        if (!right)
            printf("%s, %zu x %zu, batch %zu, is wrong with %u bytes of shared memory. %s\n",
                   bl_describe(format)->name, rows, cols, batch, gpu.shared, bl_sim_diagnosis());
        faults += !right;
        bl_sim_free(y);
    }
    bl_sim_free(matrix), bl_sim_free(x);
    free(weights), free(vectors);
    return faults;
}

int main(void) {
    int faults = 0;
    for (int i = 0; const bl_format_info *info = bl_describe((bl_format)i); i++)
        for (const auto shape : SHAPES)
            if (info->kind == BL_KIND_BLOCK && shape.cols % (size_t)info->block_elements == 0)
                faults +=
                    count_faults((bl_format)i, shape.rows, shape.cols, shape.batch, shape.offset);
    return faults != 0;
}
