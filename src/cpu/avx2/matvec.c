// The matrix-vector product with AVX2.
//
// A step takes two blocks, one in each half of a register, from each of four rows. The rows share
// the work of loading the vector. They lie far apart, so that memory is read in four places at
// once.
#include "codes.h"
#include "loops.h"
#include "nibbles.h"

#include <bitlane/internal/formats.h>

enum { ROWS = 4 };

// Two blocks of the vector.
typedef struct vector_pair {
    __m256i first, last; // Elements 0 to 15 of each, and 16 to 31.
    __m256i excess;      // What the bias of a 4-bit format adds to the sums of products.
    __m256 step;
} vector_pair;

// AVX2 multiplies unsigned bytes by signed ones, so 4-bit weights are moved up by this much.
BL_HOT int bias_of(bl_format format) {
    return format == BL_Q4_0 ? 8 : 12;
}

BL_HOT __m256i load_halves(const void *lower, const void *upper) {
    return _mm256_setr_m128i(load_128(lower), load_128(upper));
}

// The f16 scales that start two blocks, each as four floats.
BL_HOT __m256 f16_steps(const uint8_t *a, const uint8_t *b) {
    const __m128i both = _mm_blend_epi32(_mm_broadcastd_epi32(load_few(a, 4)),
                                         _mm_broadcastd_epi32(load_few(b, 4)), 0xC);
    return _mm256_cvtph_ps(
        _mm_shuffle_epi8(both, _mm_setr_epi8(0, 1, 0, 1, 0, 1, 0, 1, 8, 9, 8, 9, 8, 9, 8, 9)));
}

BL_HOT vector_pair load_vector(const bl_q8_0 *a, const bl_q8_0 *b, bl_format format) {
    vector_pair x;
    x.first = load_halves(a->q, b->q);
    x.last = load_halves(a->q + 16, b->q + 16);
    x.excess = _mm256_add_epi16(_mm256_maddubs_epi16(splat_8(bias_of(format)), x.first),
                                _mm256_maddubs_epi16(splat_8(bias_of(format)), x.last));
    x.step = f16_steps((const uint8_t *)a, (const uint8_t *)b);
    return x;
}

BL_HOT __m256i add_neighbours(__m256i words) {
    return _mm256_madd_epi16(words, splat_16(1));
}

//! [nibble_products]
// Multiplies 64 nibbles by the vector, and adds up each eight products.
BL_HOT __m256i nibble_products(__m256i nibbles, const vector_pair *x, bl_format format) {
    __m256i first = _mm256_and_si256(nibbles, splat_8(15));
    __m256i last = _mm256_and_si256(_mm256_srli_epi16(nibbles, 4), splat_8(15));
    if (format == BL_MXFP4) { // A Q4_0 nibble is already its value plus the bias.
        const __m256i values = both_halves(nibble_values(format, bias_of(format)));
        first = _mm256_shuffle_epi8(values, first);
        last = _mm256_shuffle_epi8(values, last);
    }
    const __m256i sums = _mm256_add_epi16(_mm256_maddubs_epi16(first, x->first),
                                          _mm256_maddubs_epi16(last, x->last));
    return add_neighbours(_mm256_sub_epi16(sums, x->excess));
}
//! [nibble_products]

// A biased byte's products would overflow 16 bits, so move the weight's sign to the vector.
BL_HOT __m256i byte_products(__m256i weights, __m256i x) {
    return add_neighbours(
        _mm256_maddubs_epi16(_mm256_abs_epi8(weights), _mm256_sign_epi8(x, weights)));
}

// Adds the products of the blocks at `a` and `b` to a row's sums.
BL_HOT __m256 add_pair(__m256 sums, const uint8_t *a, const uint8_t *b, const vector_pair *x,
                       bl_format format, const float *mxfp4_steps) {
    const size_t q = format == BL_MXFP4 ? offsetof(bl_mxfp4, q) : offsetof(bl_q4_0, q);
    const __m256i weights = load_halves(a + q, b + q);
    const __m256i products =
        format == BL_Q8_0
            ? _mm256_add_epi32(byte_products(weights, x->first),
                               byte_products(load_halves(a + q + 16, b + q + 16), x->last))
            : nibble_products(weights, x, format);
    const __m256 step = format == BL_MXFP4 ? _mm256_blend_ps(_mm256_set1_ps(mxfp4_steps[*a]),
                                                             _mm256_set1_ps(mxfp4_steps[*b]), 0xF0)
                                           : f16_steps(a, b);
    return _mm256_fmadd_ps(_mm256_cvtepi32_ps(products), _mm256_mul_ps(step, x->step), sums);
}

BL_HOT float add_lanes(__m256 sums) {
    __m128 sum = _mm_add_ps(_mm256_castps256_ps128(sums), _mm256_extractf128_ps(sums, 1));
    sum = _mm_add_ps(sum, _mm_movehl_ps(sum, sum));
    return _mm_cvtss_f32(_mm_add_ss(sum, _mm_movehdup_ps(sum)));
}

// Does `count` rows, from row `first` on and `apart` rows from each other.
BL_HOT void multiply_rows(const bl_task *task, size_t first, size_t count, size_t apart,
                          bl_format format, const float *mxfp4_steps) {
    static const bl_q8_0 zeros; // The partner of an odd last block, in every format.
    const size_t size = format_bytes(BL_BLOCK, format_info(format));
    const bl_q8_0 *const vector = (const bl_q8_0 *)task->vector;
    const size_t blocks = task->cols / BL_BLOCK;
    const size_t stride = apart * blocks * size;
    const uint8_t *pair = task->src + first * blocks * size;
    __m256 sums[ROWS] = {0};
    size_t i = 0;
    for (; i + 2 <= blocks; i += 2, pair += 2 * size) {
        const vector_pair x = load_vector(&vector[i], &vector[i + 1], format);
        for (size_t r = 0; r < count; r++) {
            const uint8_t *const a = pair + r * stride;
            prefetch_ahead(a, 2 * size);
            sums[r] = add_pair(sums[r], a, a + size, &x, format, mxfp4_steps);
        }
    }
    if (i < blocks) {
        const vector_pair x = load_vector(&vector[i], &zeros, format);
        for (size_t r = 0; r < count; r++)
            sums[r] = add_pair(sums[r], pair + r * stride, (const uint8_t *)&zeros, &x, format,
                               mxfp4_steps);
    }
    for (size_t r = 0; r < count; r++)
        ((float *)task->dst)[first + r * apart] = add_lanes(sums[r]);
}

BL_HOT void multiply(const bl_task *task, bl_format format, const float *mxfp4_steps) {
    const size_t apart = task->n / ROWS;
    for (size_t row = 0; row < apart; row++)
        multiply_rows(task, row, ROWS, apart, format, mxfp4_steps);
    for (size_t row = ROWS * apart; row < task->n; row++)
        multiply_rows(task, row, 1, 0, format, mxfp4_steps);
}

// No encoder writes -128, and byte_products() cannot negate it.
static bool vector_has_minus_128(const bl_task *task) {
    const bl_q8_0 *const vector = (const bl_q8_0 *)task->vector;
    __m256i least = _mm256_setzero_si256();
    for (size_t i = 0; i < task->cols / BL_BLOCK; i++)
        least = _mm256_min_epi8(least, load_256(vector[i].q));
    return _mm256_movemask_epi8(_mm256_cmpeq_epi8(least, splat_8(INT8_MIN))) != 0;
}

void bl_avx2_matvec(const bl_task *task) {
    if (task->format == BL_Q4_0) {
        multiply(task, BL_Q4_0, NULL);
    } else if (task->format == BL_MXFP4) {
        float steps[256];
        for (size_t scale = 0; scale < 256; scale++)
            steps[scale] = bl_mxfp4_step((uint8_t)scale);
        multiply(task, BL_MXFP4, steps);
    } else if (vector_has_minus_128(task)) {
        bl_portable_run(task);
    } else {
        multiply(task, BL_Q8_0, NULL);
    }
}
