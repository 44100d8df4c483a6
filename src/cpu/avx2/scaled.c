// Scaled copies with AVX2, in the formats that models use. The portable loops do the others.
#include "halves.h"
#include "integers.h"
#include "loops.h"
#include "small_floats.h"
#include "transpose.h"
#include "walk.h"

#include <bitlane/vector.h>
#include <core/scaled.h>

// Finding the scales

// Magnitudes with this added sort as before, but infinity and NaN wrap round to below them all.
BL_HOT __m256i lift_for(bl_real type) {
    return type == BL_REAL_F32 ? splat_32(1 << 23)
                               : splat_16(type == BL_REAL_F16 ? 1 << 10 : 1 << 7);
}

BL_HOT __m256i raise_peaks(__m256i peaks, const uint8_t *src, __m256i lift, bool is_half) {
    const __m256i sizes =
        _mm256_and_si256(load_256(src), is_half ? splat_16(INT16_MAX) : splat_32(INT32_MAX));
    return is_half ? _mm256_max_epi16(peaks, _mm256_add_epi16(sizes, lift))
                   : _mm256_max_epi32(peaks, _mm256_add_epi32(sizes, lift));
}

// The largest of a group's lifted magnitudes is at the top of some lane of the result. The last
// load may overlap the one before, which does a maximum no harm.
BL_HOT __m256i peaks_of(const uint8_t *src, size_t bytes, size_t ahead, __m256i lift,
                        bool is_half) {
    __m256i peaks = lift;
    size_t at = 0;
    for (; at + CACHE_LINE <= bytes; at += CACHE_LINE) {
        if (ahead > 0)
            prefetch_across_pages(src + at, ahead);
        peaks =
            raise_peaks(raise_peaks(peaks, src + at, lift, is_half), src + at + 32, lift, is_half);
    }
    if (at + 32 < bytes)
        peaks = raise_peaks(peaks, src + at, lift, is_half);
    if (at < bytes)
        peaks = raise_peaks(peaks, src + bytes - 32, lift, is_half);
    return is_half ? _mm256_max_epi16(peaks, _mm256_slli_epi32(peaks, 16)) : peaks;
}

// Eight groups are boiled down together, to a lane each.
BL_HOT void find_maxima(const bl_task *task, bool is_half) {
    const bl_task how = *task;
    const size_t groups = how.n / how.group;
    const __m256i lift = lift_for(how.type);
    for (size_t first = 0; first < groups; first += 8) {
        const size_t count = bl_smaller(8, groups - first);
        __m256i peaks[8];
#pragma GCC unroll 1
        for (size_t i = 0; i < 8; i++)
            peaks[i] = i >= count ? lift
                                  : peaks_of(how.src + (first + i) * how.src_group, how.src_group,
                                             how.fetching.far, lift, is_half);
        __m256i sizes = largest_in_each(peaks, true);
        if (is_half)
            sizes = _mm256_slli_epi32(_mm256_srli_epi32(_mm256_sub_epi16(sizes, lift), 16),
                                      how.type == BL_REAL_BF16 ? 16 : 0);
        else
            sizes = _mm256_sub_epi32(sizes, lift);
        __m256 maxima = _mm256_castsi256_ps(sizes);
        if (how.type == BL_REAL_F16)
            maxima = _mm256_cvtph_ps(_mm_packus_epi32(lower_half(sizes), upper_half(sizes)));
        if (count == 8)
            _mm256_storeu_ps((float *)how.dst + first, maxima);
        else
            memcpy((float *)how.dst + first, &maxima, count * sizeof(float));
    }
}

size_t bl_avx2_group_maxima(const bl_task *task) {
    if (task->src_group < sizeof(__m256i))
        return 0;
    if (task->type == BL_REAL_F32)
        find_maxima(task, false);
    else
        find_maxima(task, true);
    return task->n;
}

// Using them

// Multiplies the next 32 elements. A group that starts among them takes over from its first lane.
BL_HOT void multiply(__m256 x[4], walk *w, bool invert) {
    static const int32_t zeros_then_ones[16] = {[8] = -1, -1, -1, -1, -1, -1, -1, -1};
    pass_finished_group(w, invert);
    if (__builtin_expect(w->left >= BL_GROUP, 1)) {
        for (size_t i = 0; i < 4; i++)
            x[i] = _mm256_mul_ps(x[i], w->factor);
        w->left -= BL_GROUP;
        return;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < 4; i++, w->left -= 8) {
        __m256 factors = w->factor;
        for (; w->left < 8; w->left += w->group) {
            take_scale(w, invert);
            const __m256i is_new = load_256(zeros_then_ones + 8 - w->left);
            factors = _mm256_blendv_ps(factors, w->factor, _mm256_castsi256_ps(is_new));
        }
        x[i] = _mm256_mul_ps(x[i], factors);
    }
}

BL_HOT void load_reals(__m256 x[4], const bl_place *at, bl_real type) {
    prefetch_across_pages(at->src, at->route.ahead);
    if (type != BL_REAL_F32) {
        load_halves(x, at->src, type == BL_REAL_F16 ? BL_F16 : BL_BF16);
        return;
    }
    prefetch_across_pages(at->src + CACHE_LINE, at->route.ahead);
    for (size_t i = 0; i < 4; i++)
        x[i] = load_floats(at->src, i);
}

BL_HOT void write_reals(const bl_place *at, const __m256 x[4], bl_real type) {
    if (type == BL_REAL_F32) {
        write_floats(at, x);
        return;
    }
    const bl_format format = type == BL_REAL_F16 ? BL_F16 : BL_BF16;
    const __m256i halves[2] = {round_to_halves(x[0], x[1], format),
                               round_to_halves(x[2], x[3], format)};
    write_registers(at, halves, 2);
}

// Codes that fill whole registers may go past the cache.
BL_HOT void write_codes(const bl_place *at, const __m256 x[4], bl_format format) {
    const int bits = code_bits(format);
    __m256i codes[2];
    uint8_t *const dst = bits < 8 ? at->dst : (uint8_t *)codes;
    if (has_integer_codes(format))
        store_saturated(dst, x, &(bl_task){.range = bl_int_range(bits)}, bits, true);
    else
        store_small_floats(dst, x, format, true);
    write_registers(at, codes, (size_t)bits / 8);
}

BL_HOT size_t encode_from(const bl_task *task, bl_real type, bl_format format) {
    const bl_route route = route_of(task, 1);
    walk w = start_walk(task, true);
    FOR_EACH_PLACE (at, &route, 0) {
        __m256 x[4];
        load_reals(x, &at, type);
        multiply(x, &w, true);
        write_codes(&at, x, format);
    }
    return route.runs * BL_GROUP;
}

// Each case makes the type a constant, and so gets a loop of its own. A decoder gains nothing by
// it.
BL_HOT size_t encode(const bl_task *task, bl_format format) {
    switch (task->type) {
    case BL_REAL_F16: return encode_from(task, BL_REAL_F16, format);
    case BL_REAL_BF16: return encode_from(task, BL_REAL_BF16, format);
    default: return encode_from(task, BL_REAL_F32, format);
    }
}

BL_HOT size_t decode(const bl_task *task, bl_format format) {
    const bl_real type = task->type;
    const int bits = code_bits(format);
    const bl_route route = route_of(task, 1);
    walk w = start_walk(task, false);
    FOR_EACH_PLACE (at, &route, 4 * (size_t)bits) {
        __m256 x[4];
        if (has_integer_codes(format))
            for (size_t i = 0; i < 4; i++)
                x[i] = _mm256_cvtepi32_ps(load_integers(at.src, i, bits, true));
        else
            load_small_floats(x, at.src, format);
        multiply(x, &w, false);
        write_reals(&at, x, type);
    }
    return route.runs * BL_GROUP;
}

static size_t encode_i4(const bl_task *task) {
    return encode(task, BL_I4);
}

static size_t encode_i8(const bl_task *task) {
    return encode(task, BL_I8);
}

static size_t encode_i16(const bl_task *task) {
    return encode(task, BL_I16);
}

static size_t encode_e4m3(const bl_task *task) {
    return encode(task, BL_E4M3);
}

static size_t encode_e5m2(const bl_task *task) {
    return encode(task, BL_E5M2);
}

static size_t encode_e2m1(const bl_task *task) {
    return encode(task, BL_E2M1);
}

const bl_loop bl_avx2_encode_scaled[FORMAT_COUNT] = {
    [BL_I4] = {.leading = encode_i4},     [BL_I8] = {.leading = encode_i8},
    [BL_I16] = {.leading = encode_i16},   [BL_E4M3] = {.leading = encode_e4m3},
    [BL_E5M2] = {.leading = encode_e5m2}, [BL_E2M1] = {.leading = encode_e2m1},
};

static size_t decode_i4(const bl_task *task) {
    return decode(task, BL_I4);
}

static size_t decode_i8(const bl_task *task) {
    return decode(task, BL_I8);
}

static size_t decode_i16(const bl_task *task) {
    return decode(task, BL_I16);
}

static size_t decode_e4m3(const bl_task *task) {
    return decode(task, BL_E4M3);
}

static size_t decode_e5m2(const bl_task *task) {
    return decode(task, BL_E5M2);
}

static size_t decode_e2m1(const bl_task *task) {
    return decode(task, BL_E2M1);
}

const bl_loop bl_avx2_decode_scaled[FORMAT_COUNT] = {
    [BL_I4] = {.leading = decode_i4},     [BL_I8] = {.leading = decode_i8},
    [BL_I16] = {.leading = decode_i16},   [BL_E4M3] = {.leading = decode_e4m3},
    [BL_E5M2] = {.leading = decode_e5m2}, [BL_E2M1] = {.leading = decode_e2m1},
};
