#include "blocks_cases.h"

#include "trial.h"
#include "vectors.h"

#include <stdlib.h>

void check_recorded_blocks(bl_format format, const char *name, size_t rows) {
    const size_t bytes = (size_t)facts_of(format)->block_bytes, length = block_length(format);
    float *const x = allocate(rows * length * sizeof *x);
    float *const decoded = allocate(rows * length * sizeof *decoded);
    uint8_t *const blocks = allocate(rows * bytes);
    table t;
    for (table_open(&t, name); table_next(&t);) {
        const size_t row = t.rows - 1;
        cr_assert_lt(row, rows);
        for (size_t j = 0; j < length; j++)
            x[row * length + j] = table_float(&t);
        cr_assert_eq(table_bytes(&t, blocks + row * bytes, bytes), bytes);
        for (size_t j = 0; j < length; j++)
            decoded[row * length + j] = table_float(&t);
    }
    cr_assert_eq(t.rows, rows);

    const call encode = {ENCODE, rows * length, .format = format};
    const call decode = {DECODE, rows * length, .format = format};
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
    enum { EXPONENTS = 127 + 149 + 1, PEAKS = 6, BLOCKS = EXPONENTS * PEAKS };
    static const float peaks[PEAKS] = {1, -1, 0x1.000002p0F, 0x1.FFFFFEp0F, -0x1.FFEp0F, 1.984375F};
    const size_t length = block_length(format);
    float *const x = allocate(BLOCKS * length * sizeof *x);
    uint64_t seed = 7;
    for (size_t b = 0; b < BLOCKS; b++) {
        const float peak = ldexpf(peaks[b % PEAKS], (int)(b / PEAKS) - 149);
        for (size_t j = 0; j < length; j++)
            x[b * length + j] = j == b % length ? peak : (float)(peak * random_unit(&seed));
    }
    check_model((call){ENCODE, BLOCKS * length, .format = format}, x, NULL);
    free(x);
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
    const call decode = {DECODE, block_length(format) * 3 * 256, .format = format};
    uint8_t *const blocks = allocate(size_of(decode, SRC));
    uint64_t seed = 8;
    random_bytes(blocks, size_of(decode, SRC), &seed);
    for (size_t b = 0; b < 3 * 256; b++) {
        // Scales come first. The lowest byte is that of an f16, or a scale of its own.
        uint8_t *const block = blocks + b * (size_t)facts_of(format)->block_bytes;
        memset(block, (int)(b % 256), 4);
        if (b >= 256)
            block[0] = b < 512 ? 0 : 0x33;
    }
    check_model(decode, blocks, NULL);
    free(blocks);
}

void check_extreme_blocks(bl_format format) {
    check_every_magnitude(format);
    check_every_pair_of_places(format);
    check_every_scale(format);
    check_float_modes((call){ENCODE, 32000, .format = format});
    check_float_modes((call){DECODE, 32000, .format = format});
    check_float_modes((call){MATVEC, 9, .row = 20 * fewest_columns(format), .format = format});
}

/* The first length from n on that suits both the format and Q8_0. */
static size_t fitted(size_t n, bl_format format) {
    return (n + fewest_columns(format) - 1) / fewest_columns(format) * fewest_columns(format);
}

void check_every_length_of_blocks(bl_format format) {
    const size_t longest = fitted((size_t)70 * 32, format);
    check_every_length((call){ENCODE, longest, .format = format});
    check_every_length((call){DECODE, longest, .format = format});
    for (size_t columns = 0; columns <= longest; columns += fewest_columns(format))
        check_every_length((call){MATVEC, 9, .row = columns, .format = format});
}

void check_long_blocks(bl_format format) {
    for (size_t blocks = 2048; blocks <= 2049; blocks++) { // Here the GPU changes kernels.
        check_seeded((call){ENCODE, blocks * block_length(format), .format = format});
        check_seeded((call){DECODE, blocks * block_length(format), .format = format});
    }
    check_long((call){ENCODE, .format = format});
    check_long((call){DECODE, .format = format});

    // Rows as models have them and not, in whole tiles of rows and not.
    static const size_t columns[] = {32, 384, 1024, 4096, 4128, 11008, 14336};
    const size_t weights = backend == SIMULATOR ? 30000 : 300000;
    for (size_t i = 0; i < COUNT(columns); i++) {
        check_seeded(
            (call){MATVEC, weights / columns[i] | 1, fitted(columns[i], format), .format = format});
        check_seeded((call){MATVEC, 8, fitted(columns[i], format), .format = format});
    }
    check_seeded((call){MATVEC, 2, fitted(131104, format), .format = format});
}

void for_each_later_block_format(void (*check)(bl_format format)) {
    for (bl_format format = 0; bl_describe(format); format++)
        if (facts_of(format)->kind == BL_KIND_BLOCK && format != BL_Q4_0 && format != BL_Q8_0)
            check(format);
}
