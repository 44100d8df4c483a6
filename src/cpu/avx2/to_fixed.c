// Converts floats and doubles to fixed point with AVX2.
#include "integers.h"
#include "loops.h"

BL_HOT void to_fixed(const bl_route *route, const bl_task *task, int bits, bool is_signed) {
    const bl_task how = *task; // No store can change a copy, so it stays in registers.
    const __m256 scale = _mm256_set1_ps(task->scale);
    FOR_EACH_PLACE (at, route, FLOAT_GROUP) {
        __m256 x[4];
        for (size_t i = 0; i < 4; i++)
            x[i] = how.divide ? _mm256_div_ps(load_floats(at.src, i), scale)
                              : _mm256_mul_ps(load_floats(at.src, i), scale);
        store_saturated(at.dst, x, &how, bits, is_signed);
    }
}

static void floats_to_i4(const bl_route *route, const bl_task *task) {
    to_fixed(route, task, 4, true);
}

static void floats_to_u4(const bl_route *route, const bl_task *task) {
    to_fixed(route, task, 4, false);
}

static void floats_to_i8(const bl_route *route, const bl_task *task) {
    // The commonest case gets a loop with no other case in it.
    const bl_task plain = {.scale = task->scale, .range = bl_int_range(8)};
    if (!task->divide && task->range.min == INT8_MIN)
        to_fixed(route, &plain, 8, true);
    else
        to_fixed(route, task, 8, true);
}

static void floats_to_u8(const bl_route *route, const bl_task *task) {
    to_fixed(route, task, 8, false);
}

static void floats_to_i16(const bl_route *route, const bl_task *task) {
    to_fixed(route, task, 16, true);
}

static void floats_to_u16(const bl_route *route, const bl_task *task) {
    to_fixed(route, task, 16, false);
}

const bl_loop bl_avx2_to_fixed[FORMAT_COUNT] = {
    [BL_I4] = {.spans = floats_to_i4},   [BL_U4] = {.spans = floats_to_u4},
    [BL_I8] = {.spans = floats_to_i8},   [BL_U8] = {.spans = floats_to_u8},
    [BL_I16] = {.spans = floats_to_i16}, [BL_U16] = {.spans = floats_to_u16},
};

// Rounds a group of doubles. Unless it is `careful` to clamp, some may become INT32_MIN.
BL_HOT void round_doubles(__m256i q[4], const uint8_t *src, const bl_task *how, bool careful) {
    const __m256d lowest = _mm256_set1_pd(how->range.min);
    const __m256d highest = _mm256_set1_pd(how->range.max);
    __m128i fours[8];
    for (size_t i = 0; i < 8; i++) {
        __m256d x = _mm256_mul_pd(load_doubles(src, i), _mm256_set1_pd(how->scale_f64));
        if (careful) {
            x = _mm256_and_pd(x, _mm256_cmp_pd(x, x, _CMP_ORD_Q));
            x = _mm256_min_pd(_mm256_max_pd(x, lowest), highest);
        }
        fours[i] = _mm256_cvtpd_epi32(x);
    }
    for (size_t i = 0; i < 4; i++)
        q[i] = _mm256_setr_m128i(fours[2 * i], fours[2 * i + 1]);
}

BL_HOT void to_fixed_f64(const bl_route *route, const bl_task *task, int bits) {
    const bl_task how = {.scale_f64 = task->scale_f64, .range = task->range};
    const bool is_signed = task->field.is_signed;
    FOR_EACH_PLACE (at, route, DOUBLE_GROUP) {
        __m256i q[4];
        round_doubles(q, at.src, &how, false);
        if (bits <= 8 && store_quickly(at.dst, q, &how, bits, is_signed))
            continue;
        round_doubles(q, at.src, &how, true);
        store_integers(at.dst, q, bits, is_signed);
    }
}

static void doubles_to_4_bits(const bl_route *route, const bl_task *task) {
    to_fixed_f64(route, task, 4);
}

static void doubles_to_8_bits(const bl_route *route, const bl_task *task) {
    to_fixed_f64(route, task, 8);
}

static void doubles_to_16_bits(const bl_route *route, const bl_task *task) {
    to_fixed_f64(route, task, 16);
}

const bl_loop bl_avx2_to_fixed_f64[FORMAT_COUNT] = {
    [BL_I4] = {.spans = doubles_to_4_bits},   [BL_U4] = {.spans = doubles_to_4_bits},
    [BL_I8] = {.spans = doubles_to_8_bits},   [BL_U8] = {.spans = doubles_to_8_bits},
    [BL_I16] = {.spans = doubles_to_16_bits}, [BL_U16] = {.spans = doubles_to_16_bits},
};
