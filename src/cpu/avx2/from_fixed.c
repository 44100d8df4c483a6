// Converts fixed point to floats and doubles with AVX2.
#include "integers.h"
#include "loops.h"

// Reads a group. The branch stays outside the loop, which then needs none.
BL_HOT void load_group(__m256i q[4], const uint8_t *src, int bits, bool is_signed) {
    if (is_signed)
        for (size_t i = 0; i < 4; i++)
            q[i] = load_integers(src, i, bits, true);
    else
        for (size_t i = 0; i < 4; i++)
            q[i] = load_integers(src, i, bits, false);
}

BL_HOT void from_fixed(const bl_route *route, const bl_task *task, int bits) {
    const bool is_signed = task->field.is_signed;
    const __m256 step = _mm256_set1_ps(task->scale);
    const __m256i zero_point = splat_32(task->zero_point);
    FOR_EACH_PLACE (at, route, 4 * (size_t)bits) {
        __m256i q[4];
        __m256 x[4];
        load_group(q, at.src, bits, is_signed);
        for (size_t i = 0; i < 4; i++)
            x[i] = _mm256_mul_ps(_mm256_cvtepi32_ps(_mm256_sub_epi32(q[i], zero_point)), step);
        write_floats(&at, x);
    }
}

static void floats_from_4_bits(const bl_route *route, const bl_task *task) {
    from_fixed(route, task, 4);
}

static void floats_from_8_bits(const bl_route *route, const bl_task *task) {
    from_fixed(route, task, 8);
}

static void floats_from_16_bits(const bl_route *route, const bl_task *task) {
    from_fixed(route, task, 16);
}

const bl_loop bl_avx2_from_fixed[FORMAT_COUNT] = {
    [BL_I4] = {.spans = floats_from_4_bits},   [BL_U4] = {.spans = floats_from_4_bits},
    [BL_I8] = {.spans = floats_from_8_bits},   [BL_U8] = {.spans = floats_from_8_bits},
    [BL_I16] = {.spans = floats_from_16_bits}, [BL_U16] = {.spans = floats_from_16_bits},
};

BL_HOT void from_fixed_f64(const bl_route *route, const bl_task *task, int bits) {
    const bool is_signed = task->field.is_signed;
    const __m256d step = _mm256_set1_pd(task->scale_f64);
    FOR_EACH_PLACE (at, route, 4 * (size_t)bits) {
        __m256i q[4], x[8];
        load_group(q, at.src, bits, is_signed);
        for (size_t i = 0; i < 8; i++) {
            const __m128i four = i % 2 ? upper_half(q[i / 2]) : lower_half(q[i / 2]);
            x[i] = _mm256_castpd_si256(_mm256_mul_pd(_mm256_cvtepi32_pd(four), step));
        }
        write_registers(&at, x, 8);
    }
}

static void doubles_from_4_bits(const bl_route *route, const bl_task *task) {
    from_fixed_f64(route, task, 4);
}

static void doubles_from_8_bits(const bl_route *route, const bl_task *task) {
    from_fixed_f64(route, task, 8);
}

static void doubles_from_16_bits(const bl_route *route, const bl_task *task) {
    from_fixed_f64(route, task, 16);
}

const bl_loop bl_avx2_from_fixed_f64[FORMAT_COUNT] = {
    [BL_I4] = {.spans = doubles_from_4_bits},   [BL_U4] = {.spans = doubles_from_4_bits},
    [BL_I8] = {.spans = doubles_from_8_bits},   [BL_U8] = {.spans = doubles_from_8_bits},
    [BL_I16] = {.spans = doubles_from_16_bits}, [BL_U16] = {.spans = doubles_from_16_bits},
};
