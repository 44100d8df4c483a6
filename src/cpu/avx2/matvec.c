// The matrix-vector product with AVX2.
//
// A step takes eight blocks of a row, and boils each down to one lane, so that their scales are
// applied together. Up to eight rows share the work of preparing the vector. They lie far apart, so
// that memory is read in several places at once.
#include "loops.h"
#include "nibbles.h"

#include <bitlane/internal/formats.h>

enum { ROWS = 8, STEP = 8, PAIRS = STEP / 2 };

// Eight blocks of the vector. Register i holds block i in its lower half, and i + 4 in its upper.
typedef struct vector_step {
    __m256i first[PAIRS], last[PAIRS]; // Elements 0 to 15, and 16 to 31.
    __m256i excess[PAIRS];             // What the bias of a 4-bit format adds to four_products().
    __m256 scales;
} vector_step;

BL_HOT size_t block_size(bl_format format) {
    return (size_t)format_info(format)->block_bytes;
}

// AVX2 multiplies unsigned bytes by signed ones, so 4-bit weights are moved up by this much.
BL_HOT int bias_of(bl_format format) {
    return format == BL_Q4_0 ? 8 : 12;
}

// Sixteen bytes from `offset` in the elements of blocks `pair` and `pair + 4`.
BL_HOT __m256i load_pair(const uint8_t *blocks, size_t pair, size_t offset, bl_format format) {
    const size_t scale_size = format == BL_MXFP4 ? 1 : 2;
    const uint8_t *const q = blocks + pair * block_size(format) + scale_size + offset;
    return _mm256_setr_m128i(load_128(q), load_128(q + PAIRS * block_size(format)));
}

//! [scales]
// The first two bytes of eight blocks. A load that starts 2i bytes before block i has them in
// lane i, so gathering them takes only blends.
BL_HOT __m128i first_words(const uint8_t *blocks, size_t size) {
    const size_t apart = size - 2;
    __m128i words = load_128(blocks);
    words = _mm_blend_epi16(words, load_128(blocks + 1 * apart), 1 << 1);
    words = _mm_blend_epi16(words, load_128(blocks + 2 * apart), 1 << 2);
    words = _mm_blend_epi16(words, load_128(blocks + 3 * apart), 1 << 3);
    words = _mm_blend_epi16(words, load_128(blocks + 4 * apart), 1 << 4);
    words = _mm_blend_epi16(words, load_128(blocks + 5 * apart), 1 << 5);
    words = _mm_blend_epi16(words, load_128(blocks + 6 * apart), 1 << 6);
    return _mm_blend_epi16(words, load_128(blocks + 7 * apart), 1 << 7);
}
//! [scales]

// bl_block_step() or bl_mxfp4_step() of eight blocks.
BL_HOT __m256 load_scales(const uint8_t *blocks, bl_format format) {
    const __m128i words = first_words(blocks, block_size(format));
    if (format != BL_MXFP4)
        return _mm256_cvtph_ps(words);
    const __m256i scale = _mm256_and_si256(_mm256_cvtepu16_epi32(words), splat_32(0xFF));
    const __m256i normal = _mm256_slli_epi32(_mm256_sub_epi32(scale, splat_32(1)), 23);
    const __m256i subnormal =
        _mm256_sllv_epi32(splat_32(0x200000), _mm256_min_epi32(scale, splat_32(1)));
    return _mm256_castsi256_ps(_mm256_max_epi32(normal, subnormal));
}

BL_HOT __m256i add_neighbours(__m256i words) {
    return _mm256_madd_epi16(words, splat_16(1));
}

//! [nibble_sums]
// Multiplies unsigned bytes, none over 24, by a pair of the vector's blocks, and adds up each four.
BL_HOT __m256i four_products(__m256i first, __m256i last, const vector_step *x, size_t pair) {
    return _mm256_add_epi16(_mm256_maddubs_epi16(first, x->first[pair]),
                            _mm256_maddubs_epi16(last, x->last[pair]));
}

// Lane i gets the integer dot product of block i.
BL_HOT __m256i nibble_sums(const uint8_t *blocks, const vector_step *x, bl_format format) {
    __m256i eights[PAIRS]; // Sums of eight products, which still fit in 16 bits.
    for (size_t i = 0; i < PAIRS; i++) {
        const __m256i nibbles = load_pair(blocks, i, 0, format);
        __m256i first = _mm256_and_si256(nibbles, splat_8(15));
        __m256i last = _mm256_and_si256(_mm256_srli_epi16(nibbles, 4), splat_8(15));
        if (format == BL_MXFP4) { // A Q4_0 nibble is already its value plus the bias.
            const __m256i values = both_halves(nibble_values(format, bias_of(format)));
            first = _mm256_shuffle_epi8(values, first);
            last = _mm256_shuffle_epi8(values, last);
        }
        eights[i] =
            add_neighbours(_mm256_sub_epi16(four_products(first, last, x, i), x->excess[i]));
    }
    return _mm256_hadd_epi32(add_neighbours(_mm256_packs_epi32(eights[0], eights[1])),
                             add_neighbours(_mm256_packs_epi32(eights[2], eights[3])));
}
//! [nibble_sums]

// A biased byte's products would overflow 16 bits, so move the weight's sign to the vector.
BL_HOT __m256i byte_products(__m256i weights, __m256i x) {
    return add_neighbours(
        _mm256_maddubs_epi16(_mm256_abs_epi8(weights), _mm256_sign_epi8(x, weights)));
}

BL_HOT __m256i byte_sums(const uint8_t *blocks, const vector_step *x) {
    __m256i eights[PAIRS];
    for (size_t i = 0; i < PAIRS; i++)
        eights[i] = _mm256_add_epi32(byte_products(load_pair(blocks, i, 0, BL_Q8_0), x->first[i]),
                                     byte_products(load_pair(blocks, i, 16, BL_Q8_0), x->last[i]));
    return _mm256_hadd_epi32(_mm256_hadd_epi32(eights[0], eights[1]),
                             _mm256_hadd_epi32(eights[2], eights[3]));
}

BL_HOT vector_step load_vector(const uint8_t *blocks, bl_format format) {
    vector_step x;
    const __m256i bias = splat_8(bias_of(format));
    for (size_t i = 0; i < PAIRS; i++) {
        x.first[i] = load_pair(blocks, i, 0, BL_Q8_0);
        x.last[i] = load_pair(blocks, i, 16, BL_Q8_0);
        x.excess[i] = four_products(bias, bias, &x, i);
    }
    x.scales = load_scales(blocks, BL_Q8_0);
    return x;
}

// Adds the products of eight blocks to `sums`, in the lanes where `wanted` is all ones.
BL_HOT __m256 add_step(__m256 sums, const uint8_t *blocks, const vector_step *x, __m256i wanted,
                       bl_format format) {
    prefetch_ahead(blocks, STEP * block_size(format));
    const __m256i dots = format == BL_Q8_0 ? byte_sums(blocks, x) : nibble_sums(blocks, x, format);
    const __m256 scales = _mm256_mul_ps(load_scales(blocks, format), x->scales);
    return _mm256_fmadd_ps(_mm256_cvtepi32_ps(dots),
                           _mm256_and_ps(scales, _mm256_castsi256_ps(wanted)), sums);
}

// Eight blocks' worth of bytes from `start`: the array's own if it has that many, or else a copy.
BL_HOT const uint8_t *whole_step(const uint8_t *start, const uint8_t *end, size_t size,
                                 uint8_t *spare) {
    if ((size_t)(end - start) >= STEP * size)
        return start;
    memset(spare, 0, STEP * size);
    return memcpy(spare, start, (size_t)(end - start));
}

BL_HOT void multiply(const bl_task *task, bl_format format) {
    const size_t size = block_size(format);
    const size_t blocks = task->cols / BL_BLOCK;
    const size_t whole = blocks / STEP * STEP;
    const size_t row_bytes = blocks * size;
    const size_t apart = (task->n + ROWS - 1) / ROWS;

    // A row's last few blocks make a whole step with whatever follows them, which is masked off.
    uint8_t spare[STEP * sizeof(bl_q8_0)];
    const uint8_t *const matrix_end = task->src + task->n * row_bytes;
    const __m256i in_row = _mm256_cmpgt_epi32(splat_32((int)(blocks - whole)),
                                              _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    const vector_step x_tail =
        load_vector(whole_step(task->vector + whole * sizeof(bl_q8_0),
                               task->vector + blocks * sizeof(bl_q8_0), sizeof(bl_q8_0), spare),
                    format);

    for (size_t first = 0; first < apart; first++) {
        const size_t rows = (task->n - first + apart - 1) / apart;
        const uint8_t *const start = task->src + first * row_bytes;
        __m256 sums[ROWS] = {0};
        for (size_t i = 0; i < whole; i += STEP) {
            const vector_step x = load_vector(task->vector + i * sizeof(bl_q8_0), format);
            for (size_t r = 0; r < rows; r++)
                sums[r] = add_step(sums[r], start + r * apart * row_bytes + i * size, &x,
                                   splat_32(-1), format);
        }
        for (size_t r = 0; r < rows; r++) {
            const uint8_t *const tail = start + r * apart * row_bytes + whole * size;
            if (whole < blocks)
                sums[r] = add_step(sums[r], whole_step(tail, matrix_end, size, spare), &x_tail,
                                   in_row, format);
            ((float *)task->dst)[first + r * apart] = add_lanes(sums[r]);
        }
    }
}

// No encoder writes -128, and byte_products() cannot negate it.
static bool vector_has_minus_128(const bl_task *task) {
    const bl_q8_0 *const vector = (const bl_q8_0 *)task->vector;
    __m256i least = _mm256_setzero_si256();
    for (size_t i = 0; i < task->cols / BL_BLOCK; i++)
        least = _mm256_min_epi8(least, load_256(vector[i].q));
    return any(_mm256_cmpeq_epi8(least, splat_8(INT8_MIN)));
}

void bl_avx2_matvec(const bl_task *task) {
    if (task->format == BL_Q4_0)
        multiply(task, BL_Q4_0);
    else if (task->format == BL_MXFP4)
        multiply(task, BL_MXFP4);
    else if (vector_has_minus_128(task))
        bl_portable_run(task);
    else
        multiply(task, BL_Q8_0);
}
