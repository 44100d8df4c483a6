#include "blocks_cases.h"
#include "model_narrow.h"
#include "model_stream.h"
#include "trial.h"
#include "vectors.h"

#include <stdlib.h>

/* Runs `check` on the three encoders and the decoder, in each narrow format. */
static void for_each_call(void (*check)(call), size_t n) {
    for (operation op = ENCODE; op <= DECODE; op++)
        for (bl_format format = 0; bl_describe(format); format++)
            if (facts_of(format)->kind == BL_KIND_FLOAT)
                check((call){op, n, .format = format});
}

enum { MOST_ROWS = 4096 };

/* Which NaN stands for a NaN is the peer's choice, and ours is all ones. */
static int recorded_code(table *t, const narrow_model *m, float x) {
    const uint32_t code = table_hex(t);
    return (int)(isnan(x) && isnan(model_narrow_decode(m, code)) ? m->nan : code);
}

/* Both return how many of the table's rows were for this format. */
static size_t check_recorded_encodings(const narrow_model *m) {
    float x[MOST_ROWS];
    uint16_t plain[MOST_ROWS] = {0};
    uint16_t saturating[MOST_ROWS] = {0};
    size_t n = 0;
    table t;
    for (table_open(&t, "narrow_encode.txt"); table_next(&t) && n < MOST_ROWS;) {
        if (strcmp(table_word(&t), m->name) == 0) {
            x[n] = table_float(&t);
            model_set(plain, n, field_of(m->format), recorded_code(&t, m, x[n]));
            model_set(saturating, n, field_of(m->format), recorded_code(&t, m, x[n]));
            n++;
        }
    }
    check_output((call){ENCODE_NONSATURATING, n, .format = m->format}, x, NULL, plain);
    check_output((call){ENCODE, n, .format = m->format}, x, NULL, saturating);
    check_model((call){ENCODE_NONSATURATING, n, .format = m->format}, x, NULL);
    check_model((call){ENCODE, n, .format = m->format}, x, NULL);
    return n;
}

static size_t check_recorded_decodings(const narrow_model *m) {
    uint16_t codes[MOST_ROWS] = {0};
    float values[MOST_ROWS];
    size_t n = 0;
    table t;
    for (table_open(&t, "narrow_decode.txt"); table_next(&t) && n < MOST_ROWS;) {
        if (strcmp(table_word(&t), m->name) == 0) {
            model_set(codes, n, field_of(m->format), (int)table_hex(&t));
            values[n++] = table_float(&t);
        }
    }
    check_output((call){DECODE, n, .format = m->format}, codes, NULL, values);
    return n;
}

Test(narrow, known_answers) {
    // Overflow, in a format with no infinity.
    const float large[] = {460, 470, -900};
    check_output((call){ENCODE, 3, .format = BL_E4M3}, large, NULL, "\x7e\x7e\xfe");
    check_output((call){ENCODE_NONSATURATING, 3, .format = BL_E4M3}, large, NULL, "\x7e\x7f\xff");
    // Ties and overflow in 4 bits.
    check_output((call){ENCODE, 3, .format = BL_E2M1}, (float[]){2.5F, 5, 9}, NULL, "\x64\x07");
    check_output((call){DECODE, 3, .format = BL_E2M1}, "\x64\x07", NULL, (float[]){2, 4, 6});

    size_t encodings = 0;
    size_t decodings = 0;
    for (int i = 0; i < NARROW_COUNT; i++) {
        encodings += check_recorded_encodings(&narrow_models[i]);
        decodings += check_recorded_decodings(&narrow_models[i]);
    }
    cr_assert_eq(encodings, 4112);
    cr_assert_eq(decodings, 3819);

    check_recorded_blocks(BL_MXFP4, "mxfp4.txt", 160);
    check_recorded_blocks(BL_NVFP4, "nvfp4.txt", 96);
    for_each_later_block_format(check_extreme_blocks);
    for_each_call(check_float_modes, 3001);
}

/* Under every scale, each point that is halfway between two values, and the floats beside it. */
Test(narrow, every_boundary_of_nvfp4) {
    static const float halfway[7] = {0.25F, 0.75F, 1.25F, 1.75F, 2.5F, 3.5F, 5};
    static float x[0x7E][4][16];
    for (uint32_t code = 1; code <= 0x7E; code++) {
        const float scale = model_narrow_decode(narrow_model_of(BL_E4M3), code);
        for (size_t run = 0; run < 4; run++) {
            float *const y = x[code - 1][run];
            for (size_t j = 0; j < 14; j++) {
                const float point = (j < 7 ? scale : -scale) * halfway[j % 7];
                y[j] = run == 0 ? point : nextafterf(point, run == 1 ? 0 : 2 * point);
            }
            y[14] = run == 3 && code == 0x7E ? 0x1p30F : 6 * scale;
        }
    }
    check_model((call){ENCODE, COUNT(x) * 64, .format = BL_NVFP4}, x, NULL);
}

/* Each value, each midpoint and the floats beside them, with either sign, to just past the end. */
static void check_every_boundary(const narrow_model *m) {
    const size_t n = ((size_t)m->largest + 2) * MODEL_BOUNDARIES;
    float *const x = allocate(n * sizeof *x);
    uint32_t *const random = allocate(n * sizeof *random);
    for (size_t i = 0; i < n; i++) {
        x[i] = model_narrow_boundary(m, (uint32_t)(i / MODEL_BOUNDARIES), i % MODEL_BOUNDARIES);
        random[i] = (uint32_t[]){0, 0x7FFFFFFF, 0x80000000, UINT32_MAX, 1}[i % 5];
    }
    for (operation op = ENCODE; op <= ENCODE_STOCHASTIC; op++)
        check_model((call){op, n, .format = m->format}, x, random);
    free(x);
    free(random);
}

static void check_every_code(const narrow_model *m) {
    static uint16_t codes[1 << 16];
    const size_t n = (size_t)1 << m->bits;
    for (size_t code = 0; code < n; code++)
        model_set(codes, code, field_of(m->format), (int)code);
    check_model((call){DECODE, n, .format = m->format}, codes, NULL);
}

/* A block for each e4m3 and each point halfway between two, with the floats beside it, as a sixth
 * of the extreme. The other values lie on and beside the points halfway between two codes. */
static void check_every_nvfp4_boundary(void) {
    static const float halfway[] = {0.25F, 0.75F, 1.25F, 1.75F, 2.5F, 3.5F, 5};
    static float x[128 * MODEL_BOUNDARIES][64];
    for (size_t b = 0; b < 128 * MODEL_BOUNDARIES; b++) {
        const float scale = model_narrow_boundary(
            narrow_model_of(BL_E4M3), (uint32_t)(b / MODEL_BOUNDARIES), b % MODEL_BOUNDARIES);
        for (size_t j = 0; j < 64; j++) {
            const float on = scale * halfway[j % 7];
            const float choices[] = {on, nextafterf(on, 0), nextafterf(on, 2 * on)};
            x[b][j] = j % 16 == b % 16 ? 6 * scale : choices[j % 3];
        }
    }
    check_model((call){ENCODE, sizeof x / sizeof **x, .format = BL_NVFP4}, x, NULL);

    uint8_t blocks[256][36];
    for (size_t b = 0; b < 256; b++)
        for (size_t i = 0; i < 36; i++)
            blocks[b][i] = (uint8_t)(i < 4 ? b + 67 * i : 0x10 + 0x22 * (i % 8));
    check_model((call){DECODE, 256 * 64, .format = BL_NVFP4}, blocks, NULL);
}

/* The same points in MXFP4, under every scale that a float can ask for. */
static void check_every_mxfp4_boundary(void) {
    static const float halfway[] = {0.25F, 0.75F, 1.25F, 1.75F, 2.5F, 3.5F, 5, 7};
    static float x[253][32];
    for (int b = 0; b < 253; b++)
        for (int j = 0; j < 32; j++) {
            const float on = ldexpf((j + b) % 2 ? halfway[j % 8] : -halfway[j % 8], b - 127);
            x[b][j] = j < 8 ? nextafterf(on, 0) : j < 16 ? nextafterf(on, 2 * on) : on;
        }
    check_model((call){ENCODE, sizeof x / sizeof **x, .format = BL_MXFP4}, x, NULL);
}

Test(narrow, every_boundary_and_code) {
    check_every_mxfp4_boundary();
    check_every_nvfp4_boundary();
    for (int i = 0; i < NARROW_COUNT; i++) {
        check_every_boundary(&narrow_models[i]);
        check_every_code(&narrow_models[i]);
    }
}

Test(narrow, every_length) {
    for_each_call(check_every_length, 300);
    for_each_later_block_format(check_every_length_of_blocks);
}

Test(narrow, long_arrays) {
    for_each_call(check_long, 0);
    for_each_later_block_format(check_long_blocks);
}
