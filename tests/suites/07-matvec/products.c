/* bl_matvec() and bl_matmul() in every block format, at many shapes and at their extremes. */
#include "trial.h"

#include <stdlib.h>

static void for_each_block_format(void (*check)(bl_format format)) {
    for (bl_format format = 0; bl_describe(format); format++)
        if (facts_of(format)->kind == BL_KIND_BLOCK)
            check(format);
}

/* Batch 1 goes to bl_matvec(). A row has at least `blocks` times 32 columns. */
static call product(bl_format format, size_t rows, size_t blocks, size_t batch) {
    const size_t unit = fewest_columns(format);
    return (call){batch == 1 ? MATVEC : MATMUL, rows, (blocks * 32 + unit - 1) / unit * unit,
                  .format = format, .batch = batch};
}

/* Batches round each size of tile, with rows and columns that fill their own tiles and do not. */
static void check_batches(bl_format format) {
    static const size_t batches[] = {0, 1, 2, 7, 8, 9, 16, 17, 33, 64, 65, 130};
    static const size_t shapes[][2] = {{1, 1}, {16, 8}, {37, 5},  {9, 18},
                                       {3, 0}, {65, 3}, {128, 16}};
    for (size_t b = 0; b < COUNT(batches); b++)
        for (size_t s = 0; s < COUNT(shapes); s++) {
            call c = product(format, shapes[s][0], shapes[s][1], batches[b]);
            c.op = MATMUL;
            const bool is_quick = c.n * c.row * c.batch < 200000 && (b + s + format) % 3 == 0;
            if (backend != SIMULATOR || is_quick || s == 0)
                check_seeded(c);
        }
}

Test(products, ragged_batches) {
    for_each_block_format(check_batches);
}

static void check_alignments(bl_format format) {
    check_every_length(product(format, 18, 3, 2));
    check_every_length(product(format, 13, 8, 9));
}

Test(products, every_length) {
    for_each_block_format(check_alignments);
}

/* The rows of real models: 576, 2880, 4096, 11008 and 32768 columns, and a longer one. */
static void check_rows_of_models(bl_format format) {
    static const size_t blocks[] = {16, 18, 90, 128, 344, 1024, 1100};
    static const size_t batches[] = {2, 16, 9, 64, 33, 5, 17};
    for (size_t i = 0; i < COUNT(blocks); i++) {
        const size_t rows = (backend == SIMULATOR ? 1500 : 12000) / blocks[i] + 2;
        check_seeded(product(format, rows, blocks[i], 1));
        check_seeded(
            product(format, rows / 4 + 1, blocks[i], backend == SIMULATOR ? 3 : batches[i]));
        if (backend == GPU) { // Enough to fill it, so that a block of threads takes several turns.
            const size_t many = blocks[i] < 100 ? 9000 : blocks[i] < 1000 ? 2304 : 1100;
            check_seeded(product(format, many + i % 2 * 3, blocks[i], 1));
            check_seeded(product(format, many / 2 + i % 2, blocks[i], batches[i]));
        }
    }
    if (backend == GPU) {
        check_seeded(product(format, 49152, 18, 1));
        check_seeded(product(format, 300001, 2, 1)); // Far more rows than a block has threads.
        check_seeded(product(format, 20001, 16, 16));
        check_seeded(product(format, 1030, 18, 130));
    }
}

Test(products, long_arrays) {
    for_each_block_format(check_rows_of_models);
}

/* A call with seeded arrays, which a case then changes block by block. */
typedef struct operands {
    call c;
    uint8_t *of[ROLE_COUNT];
} operands;

static operands seeded_operands(call c) {
    return (operands){c, {NULL, seeded_input(c, SRC), seeded_input(c, EXTRA)}};
}

static bl_format format_of(const operands *o, role r) {
    return r == SRC ? o->c.format : BL_Q8_0;
}

static size_t blocks_in_line(const operands *o, role r) {
    return o->c.row / block_length(format_of(o, r));
}

/* A line is a row of the matrix, or a vector. */
static uint8_t *block_at(const operands *o, role r, size_t line, size_t block) {
    const size_t size = (size_t)facts_of(format_of(o, r))->block_bytes;
    return o->of[r] + (line * blocks_in_line(o, r) + block) * size;
}

static void check_and_free(operands o) {
    check_model(o.c, o.of[SRC], o.of[EXTRA]);
    free(o.of[SRC]);
    free(o.of[EXTRA]);
}

/* Whole rows of the largest codes, where a 16-bit sum would wrap or a negated -128 be wrong. */
static void check_largest_codes(call c) {
    static const int bytes[] = {0x80, 0x7F, 0x81, 0x00, 0xFF, 0x77, 0x88};
    for (size_t turn = 0; turn < 3; turn += c.batch) {
        const operands o = seeded_operands(c);
        for (size_t row = 0; row < c.n; row++)
            for (size_t b = 0; b < blocks_in_line(&o, SRC); b++)
                set_elements(block_at(&o, SRC, row, b), c.format, bytes[row % COUNT(bytes)]);
        for (size_t v = 0; v < c.batch; v++)
            for (size_t b = 0; b < blocks_in_line(&o, EXTRA); b++)
                set_elements(block_at(&o, EXTRA, v, b), BL_Q8_0, bytes[(turn + v) % 4]);
        check_and_free(o);
    }
}

static void set_all_scales(const operands *o, role r, odd_scale which) {
    for (size_t b = 0; b < (r == SRC ? o->c.n : o->c.batch) * blocks_in_line(o, r); b++)
        set_scale(block_at(o, r, 0, b), format_of(o, r), which);
}

/* The bound holds wherever the product of two scales is a normal float. */
static void check_odd_scales(call c) {
    for (odd_scale of_matrix = LEAST; of_matrix <= IRREGULAR; of_matrix++)
        for (odd_scale of_vector = LEAST; of_vector <= GREATEST; of_vector++) {
            const bool fits = (of_matrix == GREATEST) != (of_vector == GREATEST);
            if (c.format == BL_MXFP4 && !fits)
                continue;
            const operands o = seeded_operands(c);
            set_all_scales(&o, SRC, of_matrix);
            set_all_scales(&o, EXTRA, of_vector);
            check_and_free(o);
        }
}

/* A kernel that reads past a line's end and multiplies by zero would spread these. */
static void check_nan_stays_put(call c) {
    for (odd_scale which = NOT_A_NUMBER; which <= INFINITE; which++)
        for (role r = SRC; r <= EXTRA; r++) {
            const operands o = seeded_operands(c);
            for (size_t line = 1; line < (r == SRC ? c.n : c.batch); line += 3) {
                const size_t block = line % 2 ? 0 : blocks_in_line(&o, r) - 1;
                set_scale(block_at(&o, r, line, block), format_of(&o, r), which);
            }
            check_and_free(o);
        }
}

static void check_extremes(bl_format format) {
    for (size_t batch = 1; batch <= 11; batch += 10) {
        const call c = product(format, backend == GPU ? 1100 : backend == CPU ? 45 : 11, 11, batch);
        check_largest_codes(c);
        check_odd_scales(c);
        check_nan_stays_put(c);
    }
    check_float_modes(product(format, 17, 4, 3));
}

Test(products, extreme_codes_and_scales) {
    for_each_block_format(check_extremes);
}
