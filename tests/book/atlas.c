/* The atlas's decoders must give what their layouts' owners gave, in tests/vectors/atlas. */
#include <criterion/criterion.h>
#include <decoders.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <vectors.h>

static table vectors;
static size_t cases;

/* The case's arrays, each of its exact size, so that a sanitizer sees any overrun. */
static void *arrays[8];
static size_t array_count, last_size;

/* The case's result, and room for ours. */
static const void *expected;
static void *ours;

static void *allocate(size_t size) {
    cr_assert(array_count < sizeof arrays / sizeof *arrays);
    return arrays[array_count++] = malloc(size);
}

/* Moves to the next case of a file. Its first row is then in hand. */
static bool next_case(const char *file) {
    while (array_count > 0)
        free(arrays[--array_count]);
    if (cases == 0)
        table_open(&vectors, file);
    const bool has_case = table_next(&vectors);
    cr_assert(has_case || cases > 0, "%s is empty", file);
    cases++;
    return has_case;
}

static void expect_name(const char *name) {
    cr_assert_str_eq(table_word(&vectors), name);
}

/* The array in the row in hand, or null for "none". */
static const void *take_array(const char *name) {
    uint8_t bytes[sizeof vectors.line / 2];
    expect_name(name);
    if (strcmp(vectors.cursor, "none\n") == 0)
        return NULL;
    last_size = table_bytes(&vectors, bytes, sizeof bytes);
    return memcpy(allocate(last_size), bytes, last_size);
}

/* Each of these reads one argument, and moves to the next row. */

static const void *array(const char *name) {
    const void *const contents = take_array(name);
    cr_assert(table_next(&vectors));
    return contents;
}

static float real(const char *name) {
    return *(const float *)array(name);
}

static size_t number(const char *name) {
    expect_name(name);
    const int value = table_int(&vectors);
    cr_assert(table_next(&vectors));
    return (size_t)value;
}

/* Reads the case's last row, and gives a place for our result. */
static void *result(void) {
    expected = take_array("expected");
    ours = allocate(last_size);
    return memset(ours, 0x55, last_size);
}

/* Zeros of either sign are equal, since some owners' weights were read through a product. */
static void compare(void) {
    const float *got = ours, *want = expected;
    for (size_t i = 0; i < last_size / sizeof *got; i++)
        if (got[i] != want[i] && !(isnan(got[i]) && isnan(want[i])))
            cr_assert_fail("case %zu, weight %zu: %a, not %a", cases, i, got[i], want[i]);
}

Test(atlas, gptq) {
    while (next_case("atlas/gptq.txt")) {
        const uint32_t *qweight = array("qweight"), *qzeros = array("qzeros");
        const float *scales = array("scales");
        const int32_t *g_idx = array("g_idx");
        const size_t rows = number("rows"), cols = number("cols"), groups = number("groups");
        const unsigned bits = (unsigned)number("bits");
        const bool is_v1 = number("is_v1");
        cr_assert(
            gptq_decode(result(), qweight, qzeros, scales, g_idx, rows, cols, groups, bits, is_v1));
        compare();
    }
}

Test(atlas, gptq_refuses_other_widths_and_a_group_that_is_not_there) {
    const uint32_t words[8] = {0};
    const float scales[8] = {0};
    float w[64] = {7};
    cr_assert_not(gptq_decode(w, words, words, scales, (int32_t[8]){0}, 8, 8, 1, 3, true));
    cr_assert_not(gptq_decode(w, words, words, scales, (int32_t[8]){[7] = 1}, 8, 8, 1, 4, true));
    cr_assert_not(gptq_decode(w, words, words, scales, (int32_t[8]){[7] = -1}, 8, 8, 1, 4, true));
    cr_assert(w[0] == 7);
}

Test(atlas, awq) {
    while (next_case("atlas/awq.txt")) {
        const uint32_t *qweight = array("qweight"), *qzeros = array("qzeros");
        const float *scales = array("scales");
        const size_t rows = number("rows"), cols = number("cols"), group = number("group_size");
        awq_decode(result(), qweight, qzeros, scales, rows, cols, group);
        compare();
    }
}

Test(atlas, nf4) {
    while (next_case("atlas/nf4.txt")) {
        const uint8_t *weight = array("weight");
        const float *absmax = array("absmax");
        const size_t n = number("n"), blocksize = number("blocksize");
        nf4_decode(result(), weight, absmax, n, blocksize);
        compare();
    }
}

Test(atlas, nf4_absmax) {
    while (next_case("atlas/nf4_absmax.txt")) {
        const uint8_t *codes = array("codes");
        const float *map = array("nested_quant_map"), *absmax = array("nested_absmax");
        const float offset = real("nested_offset");
        const size_t blocks = number("blocks"), blocksize = number("nested_blocksize");
        nf4_decode_absmax(result(), codes, map, absmax, offset, blocks, blocksize);
        compare();
    }
}

Test(atlas, onnx_int4) {
    while (next_case("atlas/onnx_int4.txt")) {
        const uint8_t *x = array("x");
        const float *scale = array("scale");
        const uint8_t *zero = array("zero_point");
        const size_t rows = number("rows"), cols = number("cols");
        const size_t tile_rows = number("tile_rows"), tile_cols = number("tile_cols");
        const bool is_signed = number("is_signed");
        onnx_int4_decode(result(), x, scale, zero, rows, cols, tile_rows, tile_cols, is_signed);
        compare();
    }
}

Test(atlas, matmul_nbits) {
    while (next_case("atlas/matmul_nbits.txt")) {
        const uint8_t *b = array("b");
        const float *scales = array("scales");
        const uint8_t *zeros = array("zero_points");
        const size_t rows = number("rows"), cols = number("cols"), block = number("block_size");
        matmul_nbits_decode(result(), b, scales, zeros, rows, cols, block);
        compare();
    }
}

Test(atlas, gpt_oss) {
    while (next_case("atlas/gpt_oss.txt")) {
        const uint8_t *blocks = array("blocks"), *scales = array("scales");
        const size_t n = number("n");
        gpt_oss_decode(result(), blocks, scales, n);
        compare();
    }
}

Test(atlas, mxfp8) {
    while (next_case("atlas/mxfp8.txt")) {
        const uint8_t *weight = array("weight"), *scale = array("weight_scale");
        const size_t n = number("n");
        mxfp8_decode(result(), weight, scale, n);
        compare();
    }
}

Test(atlas, nvfp4) {
    while (next_case("atlas/nvfp4.txt")) {
        const uint8_t *weight = array("weight"), *scale = array("weight_scale");
        const float scale_2 = real("weight_scale_2");
        const size_t n = number("n");
        nvfp4_decode(result(), weight, scale, scale_2, n);
        compare();
    }
}

Test(atlas, untile_scales) {
    while (next_case("atlas/untile_scales.txt")) {
        const uint8_t *tiled = array("tiled");
        const size_t rows = number("rows"), per_row = number("per_row");
        untile_scales(result(), tiled, rows, per_row);
        cr_assert_arr_eq(ours, expected, last_size, "case %zu", cases);
    }
}

Test(atlas, bitnet) {
    while (next_case("atlas/bitnet.txt")) {
        const uint8_t *weight = array("weight");
        const float scale = real("scale");
        const size_t rows = number("rows"), cols = number("cols");
        bitnet_decode(result(), weight, scale, rows, cols);
        compare();
    }
}

static void check_ggml(const char *file, void decode(float *, const uint8_t *, size_t)) {
    while (next_case(file)) {
        const uint8_t *blocks = array("blocks");
        const size_t size = last_size, n = number("n");
        decode(result(), blocks, n);
        compare();

        // A case may be only one block. Behind as many zeros, it tests the step to the next.
        uint8_t *doubled = memset(allocate(2 * size), 0, size);
        float *w = allocate(2 * n * sizeof *w);
        memcpy(doubled + size, blocks, size);
        decode(w, doubled, 2 * n);
        ours = w + n;
        compare();
    }
}

Test(atlas, ggml_mxfp4) {
    check_ggml("atlas/ggml_mxfp4.txt", ggml_mxfp4_decode);
}

Test(atlas, ggml_nvfp4) {
    check_ggml("atlas/ggml_nvfp4.txt", ggml_nvfp4_decode);
}

Test(atlas, q4_k) {
    check_ggml("atlas/q4_k.txt", q4_k_decode);
}

Test(atlas, tq2_0) {
    check_ggml("atlas/tq2_0.txt", tq2_0_decode);
}

Test(atlas, tq1_0) {
    check_ggml("atlas/tq1_0.txt", tq1_0_decode);
}
