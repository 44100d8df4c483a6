// Scaled copies with AVX-512, where AVX2 cannot keep up with memory. The groups must be a multiple
// of 32 elements long.
#include "../avx2/output.h"
#include "../avx2/walk.h"
#include "bytes.h"
#include "loops.h"

BL_HOT void multiply(__m512 x[4], walk *w, bool invert) {
    for (size_t i = 0; i < 4; i += 2, w->left -= BL_GROUP) {
        pass_finished_group(w, invert);
        const __m512 factor = _mm512_broadcastss_ps(_mm256_castps256_ps128(w->factor));
        x[i] = _mm512_mul_ps(x[i], factor);
        x[i + 1] = _mm512_mul_ps(x[i + 1], factor);
    }
}

BL_HOT void write_line(const bl_place *at, size_t line, __m512i bytes) {
    bl_place there = *at;
    there.dst += line * CACHE_LINE;
    const __m256i halves[2] = {_mm512_castsi512_si256(bytes), _mm512_extracti64x4_epi64(bytes, 1)};
    write_registers(&there, halves, 2);
}

BL_HOT void load_reals(__m512 x[4], const bl_place *at, bl_real type) {
    for (size_t line = 0; line < STEP * real_size(type); line += CACHE_LINE)
        prefetch_across_pages(at->src + line, at->route.ahead);
    for (size_t i = 0; i < 4; i++) {
        if (type == BL_REAL_F32)
            x[i] = _mm512_loadu_ps(at->src + 64 * i);
        else if (type == BL_REAL_F16)
            x[i] = _mm512_cvtph_ps(load_256(at->src + 32 * i));
        else
            x[i] = _mm512_castsi512_ps(
                _mm512_slli_epi32(_mm512_cvtepu16_epi32(load_256(at->src + 32 * i)), 16));
    }
}

// A multiply-add joins the codes in pairs. Their scale keeps those of finite reals within a nibble.
BL_HOT void write_nibbles(uint8_t *dst, __m512i bytes) {
    const __m512i pairs = _mm512_maddubs_epi16(_mm512_and_si512(bytes, _mm512_set1_epi8(15)),
                                               _mm512_set1_epi16(16 << 8 | 1));
    store_256(dst, _mm512_cvtepi16_epi8(pairs));
}

BL_HOT size_t encode_from(const bl_task *task, bl_real type, bl_format format) {
    const bl_route route = route_of(task, STEP / BL_GROUP);
    walk w = start_walk(task, true);
    FOR_EACH_PLACE (at, &route, 0) {
        __m512 x[4];
        load_reals(x, &at, type);
        multiply(x, &w, true);
        __m512i codes;
        if (has_integer_codes(format) ? !round_to_int8(&codes, x)
                                      : !round_to_fp8(&codes, x, bl_narrow_format(format)))
            return at.run * STEP;
        if (format == BL_I4)
            write_nibbles(at.dst, codes);
        else
            write_line(&at, 0, codes);
    }
    return route.runs * STEP;
}

BL_HOT size_t encode(const bl_task *task, bl_format format) {
    if (task->scale_group % BL_GROUP != 0)
        return 0;
    switch (task->type) {
    case BL_REAL_F16: return encode_from(task, BL_REAL_F16, format);
    case BL_REAL_BF16: return encode_from(task, BL_REAL_BF16, format);
    default: return encode_from(task, BL_REAL_F32, format);
    }
}

// The bf16 is in the upper half of each lane. The lower half of a NaN must be zero.
BL_HOT __m512i round_upper_half(__m512 x) {
    const __m512i bits = _mm512_castps_si512(x);
    const __mmask16 is_odd = _mm512_test_epi32_mask(bits, _mm512_set1_epi32(1 << 16));
    const __m512i if_even = _mm512_add_epi32(bits, _mm512_set1_epi32(0x7FFF));
    return _mm512_mask_add_epi32(if_even, is_odd, bits, _mm512_set1_epi32(0x8000));
}

BL_HOT __m512i round_to_bf16(__m512 a, __m512 b) {
    const __m512i upper_halves =
        _mm512_set_epi16(63, 61, 59, 57, 55, 53, 51, 49, 47, 45, 43, 41, 39, 37, 35, 33, 31, 29, 27,
                         25, 23, 21, 19, 17, 15, 13, 11, 9, 7, 5, 3, 1);
    return _mm512_permutex2var_epi16(round_upper_half(a), upper_halves, round_upper_half(b));
}

// Only bf16 takes enough arithmetic to need this.
BL_HOT size_t decode(const bl_task *task, bl_format format) {
    if (task->scale_group % BL_GROUP != 0 || task->type != BL_REAL_BF16)
        return 0;
    const bl_route route = route_of(task, STEP / BL_GROUP);
    walk w = start_walk(task, false);
    FOR_EACH_PLACE (at, &route, STEP) {
        __m512 x[4];
        if (format == BL_I8)
            load_int8(x, at.src);
        else
            load_e4m3(x, at.src);
        multiply(x, &w, false);
        for (size_t line = 0; line < 2; line++)
            write_line(&at, line, round_to_bf16(x[2 * line], x[2 * line + 1]));
    }
    return route.runs * STEP;
}

static size_t encode_i4(const bl_task *task) {
    return encode(task, BL_I4);
}

static size_t encode_i8(const bl_task *task) {
    return encode(task, BL_I8);
}

static size_t encode_e4m3(const bl_task *task) {
    return encode(task, BL_E4M3);
}

const bl_loop bl_avx512_encode_scaled[FORMAT_COUNT] = {
    [BL_I4] = {.leading = encode_i4},
    [BL_I8] = {.leading = encode_i8},
    [BL_E4M3] = {.leading = encode_e4m3},
};

static size_t decode_i8(const bl_task *task) {
    return decode(task, BL_I8);
}

static size_t decode_e4m3(const bl_task *task) {
    return decode(task, BL_E4M3);
}

const bl_loop bl_avx512_decode_scaled[FORMAT_COUNT] = {
    [BL_I8] = {.leading = decode_i8},
    [BL_E4M3] = {.leading = decode_e4m3},
};
