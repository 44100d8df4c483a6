#include "blocks_cases.h"

#include "trial.h"
#include "vectors.h"

#include <stdlib.h>

void check_recorded_blocks(bl_format format, const char *name, size_t rows) {
    const size_t bytes = (size_t)format_facts[format].block_bytes;
    float *const x = allocate(rows * 32 * sizeof *x);
    float *const decoded = allocate(rows * 32 * sizeof *decoded);
    uint8_t *const blocks = allocate(rows * bytes);
    table t;
    for (table_open(&t, name); table_next(&t);) {
        const size_t row = t.rows - 1;
        cr_assert_lt(row, rows);
        for (size_t j = 0; j < 32; j++)
            x[row * 32 + j] = table_float(&t);
        cr_assert_eq(table_bytes(&t, blocks + row * bytes, bytes), bytes);
        for (size_t j = 0; j < 32; j++)
            decoded[row * 32 + j] = table_float(&t);
    }
    cr_assert_eq(t.rows, rows);

    const call encode = {ENCODE, rows * 32, .format = format};
    const call decode = {DECODE, rows * 32, .format = format};
    check_output(encode, x, NULL, blocks);
    check_output(decode, blocks, NULL, decoded);
    check_model(encode, x, NULL);
    check_model(decode, blocks, NULL);
    free(x);
    free(decoded);
    free(blocks);
}

/* Around each power of two, where a scale changes its exponent, overflows or has no reciprocal. */
static void check_every_magnitude(bl_format format) {
    enum { EXPONENTS = 127 + 149 + 1, PEAKS = 6 };
    static const float peaks[PEAKS] = {1, -1, 0x1.000002p0F, 0x1.FFFFFEp0F, -0x1.FFEp0F, 1.984375F};
    static float x[EXPONENTS * PEAKS][32];
    uint64_t seed = 7;
    for (int b = 0; b < EXPONENTS * PEAKS; b++) {
        const float peak = ldexpf(peaks[b % PEAKS], b / PEAKS - 149);
        for (int j = 0; j < 32; j++)
            x[b][j] = j == b % 32 ? peak : (float)(peak * random_unit(&seed));
    }
    check_model((call){ENCODE, COUNT(x) * 32, .format = format}, x, NULL);
}

/* The first of two equal magnitudes sets Q4_0's sign, in whichever lanes the two fall. */
static void check_every_pair_of_places(bl_format format) {
    static const float pairs[][3] = {
        {3, -3, 1}, {INFINITY, -INFINITY, 1e4F}, {NAN, -2, 0.7F}, {-0.0F, NAN, 0}};
    static float x[32 * 32][32];
    for (size_t i = 0; i < COUNT(pairs); i++) {
        for (int b = 0; b < 32 * 32; b++)
            for (int j = 0; j < 32; j++)
                x[b][j] = pairs[i][j == b / 32 ? 0 : j == b % 32 ? 1 : 2];
        check_model((call){ENCODE, COUNT(x) * 32, .format = format}, x, NULL);
    }
}

/* Every value of a scale's top byte, so subnormal, infinite and NaN scales too. */
static void check_every_scale(bl_format format) {
    const size_t bytes = (size_t)format_facts[format].block_bytes;
    uint8_t blocks[256 * 34];
    uint64_t seed = 8;
    random_bytes(blocks, sizeof blocks, &seed);
    for (size_t b = 0; b < 256; b++) {
        blocks[b * bytes] = (uint8_t)b;
        if (format != BL_MXFP4) {
            blocks[b * bytes] = b % 2 ? 0x33 : 0;
            blocks[b * bytes + 1] = (uint8_t)b;
        }
    }
    check_model((call){DECODE, (size_t)256 * 32, .format = format}, blocks, NULL);
}

void check_extreme_blocks(bl_format format) {
    check_every_magnitude(format);
    check_every_pair_of_places(format);
    check_every_scale(format);
    check_float_modes((call){ENCODE, 32000, .format = format});
    check_float_modes((call){DECODE, 32000, .format = format});
    check_float_modes((call){MATVEC, 9, .row = 640, .format = format});
}

void check_every_length_of_blocks(bl_format format) {
    check_every_length((call){ENCODE, (size_t)70 * 32, .format = format});
    check_every_length((call){DECODE, (size_t)70 * 32, .format = format});
    for (size_t blocks = 0; blocks <= 70; blocks++)
        check_every_length((call){MATVEC, 9, .row = blocks * 32, .format = format});
}

void check_long_blocks(bl_format format) {
    for (size_t blocks = 1024; blocks <= 1025; blocks++) { // Here the GPU changes kernels.
        check_seeded((call){ENCODE, blocks * 32, .format = format});
        check_seeded((call){DECODE, blocks * 32, .format = format});
    }
    check_long((call){ENCODE, .format = format});
    check_long((call){DECODE, .format = format});

    // Rows as models have them and not, in whole tiles of rows and not.
    static const size_t columns[] = {32, 384, 1024, 4096, 4128, 11008, 14336};
    const size_t weights = backend == SIMULATOR ? 30000 : 300000;
    for (size_t i = 0; i < COUNT(columns); i++) {
        check_seeded((call){MATVEC, weights / columns[i] | 1, columns[i], .format = format});
        check_seeded((call){MATVEC, 8, columns[i], .format = format});
    }
    check_seeded((call){MATVEC, 2, 131104, .format = format});
}
