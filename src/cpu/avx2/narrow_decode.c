// Decodes the narrow floats with AVX2.
#include "halves.h"
#include "loops.h"
#include "small_floats.h"

BL_HOT void decode(const bl_route *route, bl_format format) {
    const int bits = format_rows[format].info.bits;
    FOR_EACH_PLACE (at, route, 4 * (size_t)bits) {
        __m256 x[4];
        if (bits == 16)
            load_halves(x, at.src, format);
        else
            load_small_floats(x, at.src, format);
        write_floats(&at, x);
    }
}

static void decode_f16(const bl_route *route, const bl_task *task) {
    (void)task;
    decode(route, BL_F16);
}

static void decode_bf16(const bl_route *route, const bl_task *task) {
    (void)task;
    decode(route, BL_BF16);
}

// An e8m0 code is a float's exponent field, but for 0, which is 2^-127, and 255, which is NaN.
static void decode_e8m0(const bl_route *route, const bl_task *task) {
    (void)task;
    FOR_EACH_PLACE (at, route, BL_GROUP) {
        __m256i x[4];
        for (size_t i = 0; i < 4; i++) {
            const __m256i code = _mm256_cvtepu8_epi32(_mm_loadu_si64(at.src + 8 * i));
            const __m256i bits = _mm256_max_epi32(_mm256_slli_epi32(code, 23), splat_32(0x400000));
            const __m256i nan = _mm256_srli_epi32(_mm256_cmpeq_epi32(code, splat_32(255)), 1);
            x[i] = _mm256_or_si256(bits, nan);
        }
        write_registers(&at, x, 4);
    }
}

static void decode_e4m3(const bl_route *route, const bl_task *task) {
    (void)task;
    decode(route, BL_E4M3);
}

static void decode_e5m2(const bl_route *route, const bl_task *task) {
    (void)task;
    decode(route, BL_E5M2);
}

static void decode_e2m3(const bl_route *route, const bl_task *task) {
    (void)task;
    decode(route, BL_E2M3);
}

static void decode_e3m2(const bl_route *route, const bl_task *task) {
    (void)task;
    decode(route, BL_E3M2);
}

static void decode_e2m1(const bl_route *route, const bl_task *task) {
    (void)task;
    decode(route, BL_E2M1);
}

const bl_loop bl_avx2_decode_narrow[FORMAT_COUNT] = {
    [BL_F16] = {.spans = decode_f16},   [BL_BF16] = {.spans = decode_bf16},
    [BL_E4M3] = {.spans = decode_e4m3}, [BL_E5M2] = {.spans = decode_e5m2},
    [BL_E2M3] = {.spans = decode_e2m3}, [BL_E3M2] = {.spans = decode_e3m2},
    [BL_E2M1] = {.spans = decode_e2m1}, [BL_E8M0] = {.spans = decode_e8m0},
};
