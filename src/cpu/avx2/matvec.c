// The matrix-vector product with AVX2.
//
// A step takes eight blocks of a row, and boils each down to one lane, so that their scales are
// applied together. Up to eight rows share the work of preparing the vector. They lie far apart, so
// that memory is read in several places at once.
//
// The pictures show a register's lanes with the lowest on the left, and `|` between its halves.
#include "loops.h"
#include "nibbles.h"
#include "scales.h"

enum { ROWS = 8, STEP = 8, PAIRS = STEP / 2 };

// Eight blocks of the vector. Blocks i and i + 4 are pair i, and share two registers:
//
//     bytes[0][i]    block i, elements  0..15 | block i + 4, elements  0..15
//     bytes[1][i]    block i, elements 16..31 | block i + 4, elements 16..31
//
// A pair of 4-bit blocks is one load, whose low nibbles match the first and high ones the second.
typedef struct vector_step {
    __m256i bytes[2][PAIRS];    // Elements 0 to 15, and 16 to 31. For Q8_0, their magnitudes,
    __m256i negative[2][PAIRS]; // and all ones where they are negative.
    __m256i excess;             // What biased_sums() gives for weights of zero.
    __m256 scales;
} vector_step;

// Sixteen bytes from `offset` in the elements of blocks `pair` and `pair + 4`.
BL_HOT __m256i load_pair(const uint8_t *blocks, size_t pair, size_t offset, bl_format format) {
    const size_t scale_size = format == BL_MXFP4 ? 1 : 2;
    const uint8_t *const q = blocks + pair * block_size(format) + scale_size + offset;
    return _mm256_setr_m128i(load_128(q), load_128(q + PAIRS * block_size(format)));
}

// Elements 0 to 15, or if `half` is 1 the rest, of a pair of blocks, each plus bias_of().
BL_HOT __m256i load_weights(const uint8_t *blocks, size_t half, size_t pair, bl_format format) {
    if (format == BL_Q8_0)
        return load_pair(blocks, pair, 16 * half, format);
    return biased_nibbles(load_pair(blocks, pair, 0, format), half, format);
}

// Sums of 4-bit weights' products stay in 16 bits. They may wrap, since once the excess is taken
// off, sixteen of them fit.
BL_HOT __m256i add(__m256i a, __m256i b, bl_format format) {
    return format == BL_Q8_0 ? _mm256_add_epi32(a, b) : _mm256_add_epi16(a, b);
}

// Multiplies weights by the vector, and adds up neighbours. A biased 8-bit weight would overflow,
// so there the vector is the unsigned side, and the weight takes its sign. ~w is -w - 1, which
// unlike -w always fits, and the -1 joins the excess.
BL_HOT __m256i products(__m256i weights, const vector_step *x, size_t half, size_t pair,
                        bl_format format) {
    if (format != BL_Q8_0)
        return _mm256_maddubs_epi16(weights, x->bytes[half][pair]);
    return add_neighbours(_mm256_maddubs_epi16(x->bytes[half][pair],
                                               _mm256_xor_si256(weights, x->negative[half][pair])));
}

// The 32 bits of lane i get the sums for block i. With `zero`, every weight is taken as zero. Each
// digit here is a 32-bit lane with part of the sum of the block so numbered:
//
//     first loop     0 0 0 0 | 4 4 4 4      1 1 1 1 | 5 5 5 5      and two more
//     second loop    0 1 0 1 | 4 5 4 5      2 3 2 3 | 6 7 6 7
//     the result     0 1 2 3 | 4 5 6 7
BL_HOT __m256i biased_sums(const uint8_t *blocks, bool zero, const vector_step *x,
                           bl_format format) {
    __m256i v[PAIRS];
    for (size_t i = 0; i < PAIRS; i++) {
        __m256i halves[2];
        for (size_t half = 0; half < 2; half++) {
            const __m256i weights =
                zero ? splat_8(bias_of(format)) : load_weights(blocks, half, i, format);
            halves[half] = products(weights, x, half, i, format);
        }
        v[i] = add(halves[0], halves[1], format);
    }
    for (size_t i = 0; i < 2; i++)
        v[i] = add(_mm256_unpacklo_epi32(v[2 * i], v[2 * i + 1]),
                   _mm256_unpackhi_epi32(v[2 * i], v[2 * i + 1]), format);
    return add(_mm256_unpacklo_epi64(v[0], v[1]), _mm256_unpackhi_epi64(v[0], v[1]), format);
}

BL_HOT void load_vector(vector_step *x, const uint8_t *blocks, bl_format format) {
    for (size_t half = 0; half < 2; half++)
        for (size_t i = 0; i < PAIRS; i++) {
            const __m256i bytes = load_pair(blocks, i, 16 * half, BL_Q8_0);
            x->bytes[half][i] = format == BL_Q8_0 ? _mm256_abs_epi8(bytes) : bytes;
            if (format == BL_Q8_0)
                x->negative[half][i] = _mm256_cmpgt_epi8(_mm256_setzero_si256(), bytes);
        }
    x->excess = biased_sums(NULL, true, x, format);
    x->scales = load_scales(blocks, BL_Q8_0);
}

// Adds the products of eight blocks to `sums`, in all lanes or those where `*wanted` is all ones.
BL_HOT __m256 add_step(__m256 sums, const uint8_t *blocks, const vector_step *x,
                       const __m256i *wanted, bl_format format) {
    const __m256i biased = biased_sums(blocks, false, x, format);
    const __m256i dots = format == BL_Q8_0 ? _mm256_sub_epi32(biased, x->excess)
                                           : add_neighbours(_mm256_sub_epi16(biased, x->excess));
    __m256 scales = _mm256_mul_ps(load_scales(blocks, format), x->scales);
    if (wanted)
        scales = _mm256_and_ps(scales, _mm256_castsi256_ps(*wanted));
    return _mm256_fmadd_ps(_mm256_cvtepi32_ps(dots), scales, sums);
}

// Eight blocks' worth of bytes from `start`: the array's own if it has that many, or else a copy.
BL_HOT const uint8_t *whole_step(const uint8_t *start, const uint8_t *end, size_t size,
                                 uint8_t *spare) {
    if ((size_t)(end - start) >= STEP * size)
        return start;
    memset(spare, 0, STEP * size);
    return memcpy(spare, start, (size_t)(end - start));
}

// Does the whole product, up to `most` rows at a time. With 20 rows, `row_gap` is 3:
//
//     first = 0    rows 0 3 6  9 12 15 18
//     first = 1    rows 1 4 7 10 13 16 19
//     first = 2    rows 2 5 8 11 14 17
BL_HOT void multiply_rows(const bl_task *task, size_t most, bl_format format) {
    const size_t size = block_size(format);
    const size_t blocks = task->cols / BL_BLOCK;
    const size_t whole = blocks / STEP * STEP;
    const size_t row_bytes = blocks * size;
    const size_t row_gap = (task->n + most - 1) / most;
    const size_t ahead = format == BL_Q8_0 ? task->fetching.near : task->fetching.far;

    // A row's last few blocks make a whole step with whatever follows them, which is masked off.
    uint8_t spare[STEP * sizeof(bl_q8_0)];
    const uint8_t *const matrix_end = task->src + task->n * row_bytes;
    const __m256i in_row = _mm256_cmpgt_epi32(splat_32((int)(blocks - whole)),
                                              _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    vector_step x_tail;
    if (whole == blocks) // It is then never read, but gcc 14 cannot tell.
        __asm__("" : "=m"(x_tail));
    else
        load_vector(&x_tail,
                    whole_step(task->vector + whole * sizeof(bl_q8_0),
                               task->vector + blocks * sizeof(bl_q8_0), sizeof(bl_q8_0), spare),
                    format);

    for (size_t first = 0; first < row_gap; first++) {
        const size_t rows = most == 1 ? 1 : (task->n - first + row_gap - 1) / row_gap;
        const uint8_t *const start = task->src + first * row_bytes;
        __m256 sums[ROWS]; // `= {0}` would become a string instruction, which is slow to start.
        for (size_t r = 0; r < most; r++)
            sums[r] = _mm256_setzero_ps();
        for (size_t i = 0; i < whole; i += STEP) {
            vector_step x;
            load_vector(&x, task->vector + i * sizeof(bl_q8_0), format);
            for (size_t r = 0; r < rows; r++) {
                const uint8_t *const step = start + r * row_gap * row_bytes + i * size;
                prefetch_ahead(step, STEP * size, ahead);
                sums[r] = add_step(sums[r], step, &x, NULL, format);
            }
        }
        for (size_t r = 0; r < rows; r++) {
            const uint8_t *const tail = start + r * row_gap * row_bytes + whole * size;
            prefetch_ahead(tail, (blocks - whole) * size, ahead);
            if (whole < blocks)
                sums[r] = add_step(sums[r], whole_step(tail, matrix_end, size, spare), &x_tail,
                                   &in_row, format);
            ((float *)task->dst)[first + r * row_gap] = add_lanes(sums[r]);
        }
    }
}

BL_HOT void multiply(const bl_task *task, bl_format format) {
    if (task->n == 1) // With no loop over rows, the vector and the sums stay in registers.
        multiply_rows(task, 1, format);
    else
        multiply_rows(task, ROWS, format);
}

static void multiply_q4_0(const bl_task *task) {
    multiply(task, BL_Q4_0);
}

static void multiply_q8_0(const bl_task *task) {
    multiply(task, BL_Q8_0);
}

static void multiply_mxfp4(const bl_task *task) {
    multiply(task, BL_MXFP4);
}

// A product goes by rows, and so needs no route.
const bl_loop bl_avx2_matvec[FORMAT_COUNT] = {
    [BL_Q4_0] = {.whole = multiply_q4_0},
    [BL_Q8_0] = {.whole = multiply_q8_0},
    [BL_MXFP4] = {.whole = multiply_mxfp4},
    [BL_NVFP4] = {.whole = bl_avx2_multiply_nvfp4},
};
