// The products as other GPUs would plan them. The suites see only the simulator's own machine,
// whose plans use few of the kernels' shapes.
#include "numbers.h"
#include "products.h"

#include <stdio.h>
#include <stdlib.h>

// A T4, a laptop's sm_86, an A100 and an H100, with so few multiprocessors that small matrices fill
// them.
static const machine MACHINES[] = {
    {1, 1024, 64 << 10, 0, 256},
    {3, 1536, 99 << 10, 1024, 128},
    {2, 2048, 163 << 10, 1024, 5120},
    {1, 2048, 227 << 10, 1024, 5120},
};

typedef struct trial {
    size_t rows, cols, batch, offset;
    machine gpu;
} trial;

// The longest rows that the kernel for one vector takes, longer ones, very many rows, and each
// shape of the kernel for a batch.
static const trial CHOSEN[] = {
    {3, 32768, 1, 0, MACHINES[3]},  {3, 17472, 1, 2, MACHINES[0]},  {2, 32832, 1, 6, MACHINES[1]},
    {2, 32832, 1, 3, MACHINES[2]},  {4096, 64, 1, 0, MACHINES[3]},  {109, 576, 16, 2, MACHINES[3]},
    {221, 128, 9, 14, MACHINES[3]}, {110, 576, 31, 0, MACHINES[3]}, {219, 192, 33, 10, MACHINES[3]},
    {33, 2112, 3, 0, MACHINES[0]},
};

// From 1 to 2^bits, with each doubling about as likely as the next.
static size_t random_size(uint64_t *seed, int bits) {
    return (size_t)random_int(seed, 1, 1 << random_int(seed, 0, bits));
}

static trial random_trial(uint64_t *seed, size_t block_length) {
    for (;;) {
        const trial drawn = {random_size(seed, 12), block_length * random_size(seed, 8),
                             random_int(seed, 0, 1) ? 1 : random_size(seed, 6),
                             (size_t)random_int(seed, 0, 31), MACHINES[random_int(seed, 0, 3)]};
        if (drawn.rows * drawn.cols * drawn.batch <= 1 << 17 &&
            (drawn.rows + 32) * drawn.batch <= 4096)
            return drawn;
    }
}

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

static bool is_right(bl_format format, trial t) {
    uint64_t seed = t.rows;
    float *const weights = random_floats(t.rows * t.cols, &seed);
    float *const vectors = random_floats(t.batch * t.cols, &seed);
    uint8_t *const matrix = encoded(weights, t.rows * t.cols, format, t.offset);
    uint8_t *const x = encoded(vectors, t.batch * t.cols, BL_Q8_0, t.offset);
    float *const y = (float *)bl_sim_malloc(t.batch * t.rows * sizeof *y);
    const product job = {y,      matrix + t.offset, format,  x + t.offset,
                         t.rows, t.cols / BL_BLOCK, t.batch, nullptr};
    for (size_t i = 0; y && i < t.batch * t.rows; i++)
        y[i] = NAN;
    bool right = y && bl_internal_multiply(job, t.gpu) == BL_OK;
    for (size_t i = 0; right && i < t.batch * t.rows; i++)
        right = is_within_bound(y[i], weights + i % t.rows * t.cols, vectors + i / t.rows * t.cols,
                                t.cols);
    if (!right)
        printf(
            "%s, %zu x %zu, batch %zu, offset %zu, is wrong with %u bytes of shared memory. %s\n",
            bl_describe(format)->name, t.rows, t.cols, t.batch, t.offset, t.gpu.shared,
            bl_sim_diagnosis());
    bl_sim_free(matrix), bl_sim_free(x), bl_sim_free(y);
    free(weights), free(vectors);
    return right;
}

// An argument gives the number of random trials for each format.
int main(int argc, char **argv) {
    const long draws = argc > 1 ? strtol(argv[1], nullptr, 10) : 25;
    uint64_t seed = 1;
    int faults = 0;
    for (int i = 0; const bl_format_info *info = bl_describe((bl_format)i); i++) {
        if (info->kind != BL_KIND_BLOCK)
            continue;
        const size_t length = (size_t)max(info->block_elements, BL_BLOCK);
        for (const trial chosen : CHOSEN)
            faults += chosen.cols % length == 0 && !is_right((bl_format)i, chosen);
        for (long draw = 0; draw < draws; draw++)
            faults += !is_right((bl_format)i, random_trial(&seed, length));
    }
    return faults != 0;
}
