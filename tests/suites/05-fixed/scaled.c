/* bl_encode_scaled() and bl_decode_scaled(). */
#include "trial.h"

#include <stdlib.h>

/* Runs `check` on every `stride`th pairing of direction, type and format, a different few each
 * time. */
static void for_some_calls(void (*check)(call), size_t n, size_t group, size_t stride) {
    static size_t sweeps;
    size_t count = sweeps++;
    for (operation op = ENCODE_SCALED; op <= DECODE_SCALED; op++)
        for (bl_format format = 0; bl_describe(format); format++)
            for (bl_real type = BL_REAL_F32; type <= BL_REAL_BF16; type++) {
                const call c = {op, n, group, .format = format, .type = type};
                if (takes_format(c, format) && count++ % stride == 0)
                    check(c);
            }
}

static void check_encodes(bl_format format, size_t n, size_t group, const float *x,
                          const float *scales, const void *codes) {
    check_output((call){ENCODE_SCALED, n, group, .format = format}, x, scales, codes);
}

Test(scaled, known_answers) {
    // Ties go to even, and only infinity reaches -128.
    check_encodes(BL_I8, 6, 6, (float[]){-254, 1, 3, NAN, INFINITY, -INFINITY}, (float[]){2},
                  (int8_t[]){-127, 0, 2, 0, 127, -128});
    check_encodes(BL_E4M3, 4, 4, (float[]){-896, 2, NAN, INFINITY}, (float[]){2},
                  "\xFE\x38\x7F\x7E");
    // With no finite value but zero, the scale is 0 and infinity still saturates.
    check_encodes(BL_E4M3, 4, 2, (float[]){0, -0.0F, -INFINITY, NAN}, (float[]){0, 0},
                  "\x00\x80\xFE\x7F");
    // The second group starts in the middle of a byte.
    check_encodes(BL_I4, 9, 3, (float[]){7, -1, 2, 14, -14, 6, 0, 0, 3.5F}, (float[]){1, 2, 0.5F},
                  "\xF7\x72\x39\x00\x07");
    // A subnormal scale is kept, unless it has no inverse.
    check_encodes(BL_I8, 3, 1, (float[]){127 * 0x1.8p-128F, 127 * 0x1p-128F, 0x1p-149F},
                  (float[]){0x1.8p-128F, 0x1p-127F, 0x1p-127F}, (int8_t[]){127, 64, 0});
    // 65520 is the first value that an f16 cannot round down.
    check_output((call){DECODE_SCALED, 3, 1, .format = BL_I8, .type = BL_REAL_F16},
                 (int8_t[]){1, -1, -128}, (float[]){65519, 65520, 0.5F},
                 (uint16_t[]){0x7BFF, 0xFC00, 0xD400});
}

/* A QUDA site, a block, rows of models, and lengths that fit no tile. */
Test(scaled, every_type_format_and_group) {
    static const size_t groups[] = {1, 2, 3, 8, 16, 24, 32, 33, 64, 100, 128, 256, 576, 1001};
    for (size_t i = 0; i < COUNT(groups); i++) {
        const size_t count = (backend == SIMULATOR ? 600 : 3000) / groups[i] + 2;
        for_some_calls(check_seeded, (count | 1) * groups[i], groups[i],
                       backend == SIMULATOR ? 7 : 1);
    }
}

/* The GPU holds these in registers: in part of a warp, a whole one, or a block. */
Test(scaled, halves_to_bytes) {
    static const size_t groups[] = {128, 136, 520, 1024, 1032, 4104};
    static const bl_format formats[] = {BL_I8, BL_E4M3, BL_E5M2};
    for (size_t i = 0; i < COUNT(groups); i++)
        for (size_t f = 0; f < COUNT(formats); f++)
            check_seeded((call){ENCODE_SCALED, (9000 / groups[i] + 1) * groups[i], groups[i],
                                .format = formats[f],
                                .type = (i + f) % 2 ? BL_REAL_F16 : BL_REAL_BF16});
}

Test(scaled, every_length) {
    for_some_calls(check_every_length, 4 * 24, 24, backend == SIMULATOR ? 5 : 1);
    for_some_calls(check_every_length, 45 * 3, 3, backend == SIMULATOR ? 23 : 2);
    for_some_calls(check_every_length, 3 * 128, 128, backend == SIMULATOR ? 5 : 1);
}

Test(scaled, long_arrays) {
    static const size_t groups[] = {1024, 2880, 4096, 8192, 16384, 16392, 20000, 32771};
    const size_t stride = backend == GPU ? 1 : backend == CPU ? 7 : 23;
    for (size_t i = 0; i < COUNT(groups); i++)
        for_some_calls(check_seeded, (backend == SIMULATOR ? 2 : 3) * groups[i], groups[i], stride);
    for_some_calls(check_long, 0, 3, stride);
    for_some_calls(check_long, 0, 24, stride);
    for_some_calls(check_long, 0, 128, stride);
    for_some_calls(check_seeded, backend == SIMULATOR ? 70001 : 200003, WHOLE_ARRAY,
                   2 * stride + 3);
    if (backend == GPU) {
        for_some_calls(check_seeded, 1 << 22, WHOLE_ARRAY, 13);
        for_some_calls(check_seeded, 150 * 16384, 16384, 13);
    }
}

/* The largest value is found in whichever lane, warp or tile it lies, and belongs to one group. */
static void check_every_place(call c) {
    const size_t group = c.row, step = group / (c.n / group) + 1;
    void *const x = allocate(size_of(c, SRC));
    for (size_t i = 0; i < c.n; i++) {
        const size_t g = i / group, place = g % 2 ? g / 2 * step : group - 1 - g / 2 * step;
        model_set_real(x, i, c.type, i % group == place ? -2.0F - (float)(g % 50) : 1);
    }
    float *const scales = model_scales(c, x);
    check_model(c, x, scales);
    free(scales);
    free(x);
}

Test(scaled, extreme_values_in_every_place) {
    static const size_t groups[] = {7, 24, 37, 128, 576, 4099};
    for (size_t i = 0; i < COUNT(groups); i++)
        for (bl_real type = BL_REAL_F32; type <= BL_REAL_BF16; type++)
            check_every_place((call){ENCODE_SCALED,
                                     groups[i] * (groups[i] <= 128 ? groups[i] + 1 : 8), groups[i],
                                     .format = BL_I8, .type = type});
    for_some_calls(check_float_modes, 60 * 24, 24, backend == SIMULATOR ? 13 : 2);
}

/* Every 16-bit real, in groups that span several powers of two, and every code back. */
Test(scaled, every_boundary_of_halves) {
    enum { GROUP = 64, N = 1 << 16 };
    static uint16_t halves[N];
    for (size_t i = 0; i < N; i++)
        halves[i] = (uint16_t)(i * 29 + (i / 2 % 2 << 15)); // Each of them once.
    static const bl_format formats[] = {BL_I8, BL_E4M3};
    for (size_t f = 0; f < COUNT(formats); f++)
        for (bl_real type = BL_REAL_F16; type <= BL_REAL_BF16; type++) {
            call c = {ENCODE_SCALED, N, GROUP, .format = formats[f], .type = type};
            float *const scales = model_scales(c, halves);
            check_model(c, halves, scales);
            c.op = DECODE_SCALED;
            check_model(c, halves, scales);
            free(scales);
        }
}

/* A wide loop hands over to a narrower one at a NaN or an infinity, so this has one of them at
 * most. It comes at the start of a group, in the middle of one, among the last elements, or not at
 * all. */
Test(scaled, finite_reals_around_one_that_is_not) {
    enum { GROUP = 96, N = 7 * GROUP };
    static const size_t places[] = {2 * GROUP, 3 * GROUP + 50, N - 1, N};
    static const bl_format formats[] = {BL_I4, BL_I8, BL_E4M3};
    float x[N];
    for (size_t f = 0; f < COUNT(formats); f++)
        for (bl_real type = BL_REAL_F32; type <= BL_REAL_BF16; type++)
            for (size_t p = 0; p < COUNT(places); p++) {
                const call c = {ENCODE_SCALED, N, GROUP, .format = formats[f], .type = type};
                for (size_t i = 0; i < N; i++) {
                    const int digits = (int)((i * 37 + p) % 255) - 127, power = (int)(i / GROUP);
                    const float finite = ldexpf((float)digits, i % 3 ? power : power - 16);
                    model_set_real(x, i, type, i != places[p] ? finite : p % 2 ? NAN : -INFINITY);
                }
                float *const scales = model_scales(c, x);
                check_model(c, x, scales);
                free(scales);
            }
}
