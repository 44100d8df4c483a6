// Conversions between floating and fixed point with AVX2.
#include "codes.h"
#include "loops.h"

// A task's range and zero point, in the forms that the loops use.
typedef struct limits {
    __m256 lowest, highest; // The range of a value before the zero point is added.
    __m256i zero_point;
} limits;

BL_HOT limits limits_of(const bl_task *task) {
    const limits range = {_mm256_set1_ps((float)(task->range.min - task->zero_point)),
                          _mm256_set1_ps((float)(task->range.max - task->zero_point)),
                          splat_32(task->zero_point)};
    return range;
}

// Clamps first, since the conversion turns anything too large, and NaN, into INT32_MIN.
BL_HOT __m256i saturate(__m256 x, const limits *range) {
    x = _mm256_min_ps(_mm256_max_ps(nan_to_zero(x), range->lowest), range->highest);
    return _mm256_add_epi32(_mm256_cvtps_epi32(x), range->zero_point);
}

// For 8 bits or fewer, the saturating packs can do most of the clamping. That goes wrong only where
// the conversion gave INT32_MIN, which packs to INT16_MIN; then this writes nothing and says so.
BL_HOT bool store_quickly(uint8_t *dst, const __m256i q[4], const bl_task *how, int bits,
                          bool is_signed) {
    __m256i a = _mm256_packs_epi32(q[0], q[1]);
    __m256i b = _mm256_packs_epi32(q[2], q[3]);
    if (any(_mm256_cmpeq_epi16(_mm256_min_epi16(a, b), splat_16(INT16_MIN))))
        return false;
    if (how->divide) { // Only QuantizeLinear has a zero point.
        a = _mm256_adds_epi16(a, splat_16(how->zero_point));
        b = _mm256_adds_epi16(b, splat_16(how->zero_point));
    }
    __m256i bytes = is_signed ? _mm256_packs_epi16(a, b) : _mm256_packus_epi16(a, b);
    if (is_signed && how->range.min > INT8_MIN)
        bytes = _mm256_max_epi8(bytes, splat_8(how->range.min));
    if (bits < 8)
        bytes = is_signed ? _mm256_min_epi8(bytes, splat_8(how->range.max))
                          : _mm256_min_epu8(bytes, splat_8(how->range.max));
    store_packed(dst, bytes, bits);
    return true;
}

BL_HOT void to_fixed(const bl_route *route, const bl_task *task, int bits, bool is_signed) {
    const bl_task how = *task; // No store can change a copy, so it stays in registers.
    const limits range = limits_of(task);
    const __m256 scale = _mm256_set1_ps(task->scale);
    FOR_EACH_PLACE (at, route, FLOAT_GROUP) {
        __m256 x[4];
        for (size_t i = 0; i < 4; i++)
            x[i] = how.divide ? _mm256_div_ps(load_floats(at.src, i), scale)
                              : _mm256_mul_ps(load_floats(at.src, i), scale);
        __m256i q[4];
        for (size_t i = 0; i < 4; i++)
            q[i] = _mm256_cvtps_epi32(x[i]);
        if (bits <= 8 && store_quickly(at.dst, q, &how, bits, is_signed))
            continue;
        for (size_t i = 0; i < 4; i++)
            q[i] = saturate(x[i], &range);
        store_integers(at.dst, q, bits, is_signed);
    }
}

void bl_avx2_to_fixed(const bl_route *route, const bl_task *task) {
    // The commonest case gets a loop with no other case in it.
    if (task->format == BL_I8 && !task->divide && task->range.min == INT8_MIN) {
        const bl_task plain = {.scale = task->scale, .range = bl_int_range(8)};
        to_fixed(route, &plain, 8, true);
        return;
    }
    switch (task->format) {
    case BL_I4: to_fixed(route, task, 4, true); break;
    case BL_U4: to_fixed(route, task, 4, false); break;
    case BL_I8: to_fixed(route, task, 8, true); break;
    case BL_U8: to_fixed(route, task, 8, false); break;
    case BL_I16: to_fixed(route, task, 16, true); break;
    default: to_fixed(route, task, 16, false); break;
    }
}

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

void bl_avx2_to_fixed_f64(const bl_route *route, const bl_task *task) {
    switch (task->field.bits) {
    case 4: to_fixed_f64(route, task, 4); break;
    case 8: to_fixed_f64(route, task, 8); break;
    default: to_fixed_f64(route, task, 16); break;
    }
}

// Reads integers `8 * quarter` to `8 * quarter + 7` of a group.
BL_HOT __m256i load_integers(const uint8_t *src, size_t quarter, int bits, bool is_signed) {
    if (bits == 16) {
        const __m128i words = load_128(src + 16 * quarter);
        return is_signed ? _mm256_cvtepi16_epi32(words) : _mm256_cvtepu16_epi32(words);
    }
    if (bits == 8) {
        const __m128i bytes = _mm_loadu_si64(src + 8 * quarter);
        return is_signed ? _mm256_cvtepi8_epi32(bytes) : _mm256_cvtepu8_epi32(bytes);
    }
    // Every lane takes all eight nibbles, and shifts its own to the top and down again.
    const __m256i top = _mm256_sllv_epi32(_mm256_broadcastd_epi32(load_few(src + 4 * quarter, 4)),
                                          _mm256_setr_epi32(28, 24, 20, 16, 12, 8, 4, 0));
    return is_signed ? _mm256_srai_epi32(top, 28) : _mm256_srli_epi32(top, 28);
}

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
        put_floats(&at, x);
    }
}

void bl_avx2_from_fixed(const bl_route *route, const bl_task *task) {
    switch (task->field.bits) {
    case 4: from_fixed(route, task, 4); break;
    case 8: from_fixed(route, task, 8); break;
    default: from_fixed(route, task, 16); break;
    }
}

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
        put(&at, x, 8);
    }
}

void bl_avx2_from_fixed_f64(const bl_route *route, const bl_task *task) {
    switch (task->field.bits) {
    case 4: from_fixed_f64(route, task, 4); break;
    case 8: from_fixed_f64(route, task, 8); break;
    default: from_fixed_f64(route, task, 16); break;
    }
}
