// Each numbered step gives the CPU library's answer, on the simulator with every check on.
#include <bitlane/bitlane.h>
#include <bitlane/sim.h>
#include <steps/steps.h>

#include <criterion/criterion.h>

#include <math.h>

// More than one block of threads for every step, and no whole number of them.
enum { N = 8 * 1024 + 96, SIZE = N * sizeof(float) + 16, JUNK = 0xA5 };

static uint8_t *dst, *src, *expected;

static uint8_t *device_bytes(void) {
    void *memory = bl_sim_malloc(SIZE);
    cr_assert_not_null(memory);
    return memset(memory, JUNK, SIZE);
}

static void prepare(void) {
    dst = device_bytes();
    src = device_bytes();
    expected = device_bytes();
    uint32_t state = 1;
    for (size_t at = 0; at < SIZE; at += sizeof(float)) {
        state = state * 1664525 + 1013904223;
        const float x = (float)(state >> 8) * 0x1p-21f - 4.0f;
        memcpy(src + at, &x, sizeof x);
    }
}

static void release(void) {
    bl_sim_free(dst);
    bl_sim_free(src);
    bl_sim_free(expected);
}

TestSuite(steps, .init = prepare, .fini = release);

static const float *floats(void) {
    return (const float *)(const void *)src;
}

// Compares the whole buffer, so a write past the end shows too. Then it resets it for the next
// step.
static void expect_same(bl_status status, const char *step) {
    cr_assert_eq(status, BL_OK, "%s: %s", step, bl_sim_diagnosis());
    cr_expect_arr_eq(dst, expected, SIZE, "%s differs from the library", step);
    memset(dst, JUNK, SIZE);
}

Test(steps, pack) {
    cr_assert_eq(bl_pack(expected, src, N, bl_int(4)), BL_OK);
    expect_same(pack_1_atomic_set(dst, src, N), "pack_1");
    expect_same(pack_2_word_per_thread(dst, src, N), "pack_2");
}

Test(steps, unpack) {
    cr_assert_eq(bl_unpack(expected, src, N, bl_int(4)), BL_OK);
    expect_same(unpack_1_reference(dst, src, N), "unpack_1");
    expect_same(unpack_2_word_per_thread(dst, src, N), "unpack_2");
}

Test(steps, copy) {
    memcpy(expected, src, N);
    expect_same(copy_2_word_per_thread(dst, src, N), "copy_2");
    expect_same(copy_3_vector_per_thread(dst, src, N), "copy_3");
    for (size_t offset = 0; offset <= 8; offset++) {
        memset(expected, JUNK, SIZE);
        memcpy(expected + offset, src + 8 - offset, N);
        expect_same(copy_1_byte_per_thread(dst + offset, src + 8 - offset, N), "copy_1");
        expect_same(copy_4_widest_allowed(dst + offset, src + 8 - offset, N), "copy_4");
    }
}

Test(steps, to_int8) {
    cr_assert_eq(bl_to_fixed(expected, floats(), N, BL_I8, 40.0f), BL_OK);
    expect_same(to_int8_1_element_per_thread(dst, floats(), N, 40.0f), "to_int8_1");
    expect_same(to_int8_2_vector_per_thread(dst, floats(), N, 40.0f), "to_int8_2");
}

Test(steps, q8_0) {
    cr_assert_eq(bl_encode(expected, floats(), N, BL_Q8_0), BL_OK);
    expect_same(q8_0_1_block_per_thread(dst, floats(), N), "q8_0_1");
    expect_same(q8_0_2_block_per_warp(dst, floats(), N), "q8_0_2");
}

static void expect_product(bl_status status, const float *y, size_t rows) {
    cr_assert_eq(status, BL_OK, "%s", bl_sim_diagnosis());
    for (size_t row = 0; row < rows; row++) {
        float actual;
        memcpy(&actual, dst + row * sizeof actual, sizeof actual);
        cr_expect_float_eq(actual, y[row], 0.01f, "row %zu: %g, not %g", row, actual, y[row]);
    }
    memset(dst, 0xFF, SIZE);
}

Test(steps, matvec) {
    enum { ROWS = 7, COLS = N / ROWS };
    uint8_t *const matrix = expected;
    uint8_t *const x = expected + N;
    float y[ROWS];
    cr_assert_eq(bl_encode(matrix, floats(), N, BL_Q4_0), BL_OK);
    cr_assert_eq(bl_encode(x, floats() + 1, COLS, BL_Q8_0), BL_OK);
    cr_assert_eq(bl_matvec(y, matrix, BL_Q4_0, x, ROWS, COLS), BL_OK);
    expect_product(matvec_1_row_per_thread((void *)dst, matrix, x, ROWS, COLS, NULL), y, ROWS);
    expect_product(matvec_2_row_per_warp((void *)dst, matrix, x, ROWS, COLS, NULL), y, ROWS);
}

// Two tiles each way, so that there is a second block of threads, and the stages are filled again.
Test(steps, matvec_staged) {
    enum { ROWS = 2 * TILE_ROWS, COLS = 2 * TILE_BLOCKS * BL_BLOCK };
    const size_t row_size = bl_encoded_size(COLS, BL_Q4_0);
    uint8_t *const matrix = expected;
    uint8_t *const x = expected + ROWS * row_size;
    float y[ROWS];
    for (size_t row = 0; row < ROWS; row++)
        cr_assert_eq(bl_encode(matrix + row * row_size, floats() + row, COLS, BL_Q4_0), BL_OK);
    cr_assert_eq(bl_encode(x, floats() + ROWS, COLS, BL_Q8_0), BL_OK);
    cr_assert_eq(bl_matvec(y, matrix, BL_Q4_0, x, ROWS, COLS), BL_OK);
    expect_product(matvec_3_staged((void *)dst, matrix, x, ROWS, COLS, NULL), y, ROWS);
}

typedef bl_status matmul_step(float *y, const void *matrix, const void *x, size_t rows, size_t cols,
                              size_t batch, bl_stream stream);

// Each of `count` rows starts one float further on, and has a gain of its own.
static void *encoded_rows(size_t count, size_t cols, bl_format format, const float *values) {
    static float scaled[N];
    const size_t size = bl_encoded_size(cols, format);
    uint8_t *const rows = bl_sim_malloc(count * size);
    cr_assert_not_null(rows);
    for (size_t row = 0; row < count; row++) {
        for (size_t i = 0; i < cols; i++)
            scaled[i] = values[row + i] / (float)(1 + row % 11);
        cr_assert_eq(bl_encode(rows + row * size, scaled, cols, format), BL_OK);
    }
    return rows;
}

// Two blocks of threads each way at the least, and the stages are filled again.
Test(steps, matmul) {
    enum { ROWS = 128, COLS = 2 * MATMUL_BLOCKS * BL_BLOCK, BATCH = 32, RESULTS = ROWS * BATCH };
    void *const matrix = encoded_rows(ROWS, COLS, BL_Q4_0, floats());
    void *const x = encoded_rows(BATCH, COLS, BL_Q8_0, floats() + N / 2);
    static float y[RESULTS];
    for (size_t v = 0; v < BATCH; v++) {
        const bl_q8_0 *const vector = (const bl_q8_0 *)x + v * COLS / BL_BLOCK;
        cr_assert_eq(bl_matvec(&y[v * ROWS], matrix, BL_Q4_0, vector, ROWS, COLS), BL_OK);
    }
    matmul_step *const steps[] = {matmul_1_tile_per_warp, matmul_2_staged, matmul_3_four_tiles};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        expect_product(steps[i]((void *)dst, matrix, x, ROWS, COLS, BATCH, NULL), y, RESULTS);
    bl_sim_free(matrix);
    bl_sim_free(x);
}
