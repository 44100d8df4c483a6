// The Q4_0 product with AVX-512 and VNNI, whose one instruction multiplies bytes and adds up fours.
//
// The steps and the order of the float sums are those of avx2/matvec.c, so the result is too.
#include "../avx2/lanes.h"
#include "loops.h"

#include <bitlane/blocks.h>

enum { ROWS = 8, STEP = 8, QUADS = STEP / 4 };

// Eight blocks of the vector. Each quarter of a register belongs to one block.
typedef struct vector_step {
    __m512i first[QUADS], last[QUADS]; // Elements 0 to 15, and 16 to 31.
    __m512i excess[QUADS];             // What the nibbles' bias of 8 adds to eight_products().
    __m256 scales;
} vector_step;

// The f16 that starts each of eight blocks. No two fall on the same word of a 64-byte load, so the
// loads are laid over one another, and one shuffle collects them.
BL_HOT __m256 load_scales(const void *blocks, size_t size) {
    uint16_t from[32] = {0};
    uint32_t wanted[4] = {0};
    for (size_t i = 0; i < STEP; i++) {
        from[i] = (uint16_t)(i * size % 64 / 2);
        wanted[i * size / 64] |= UINT32_C(1) << from[i];
    }
    __m512i words = _mm512_loadu_si512(blocks);
    for (size_t i = 1; i <= (STEP - 1) * size / 64; i++)
        words = _mm512_mask_loadu_epi16(words, wanted[i], (const uint8_t *)blocks + 64 * i);
    return _mm256_cvtph_ps(
        _mm512_castsi512_si128(_mm512_permutexvar_epi16(_mm512_loadu_si512(from), words)));
}

// The nibbles of four blocks. A load from byte 2 has those of blocks 0 and 2 on 32-bit lanes, and a
// load from byte 8 has those of blocks 1 and 3.
BL_HOT __m512i load_nibbles(const bl_q4_0 *blocks) {
    const uint8_t *const bytes = (const uint8_t *)blocks;
    const __m512i from =
        _mm512_setr_epi32(0, 1, 2, 3, 19, 20, 21, 22, 9, 10, 11, 12, 28, 29, 30, 31);
    return _mm512_permutex2var_epi32(_mm512_loadu_si512(bytes + 2), from,
                                     _mm512_loadu_si512(bytes + 8));
}

BL_HOT __m512i load_two(const bl_q8_0 *blocks) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(load_256(blocks[0].q)), load_256(blocks[1].q),
                              1);
}

// Multiplies unsigned bytes by four of the vector's blocks, and adds up each eight.
BL_HOT __m512i eight_products(__m512i first, __m512i last, const vector_step *x, size_t quad) {
    return _mm512_dpbusd_epi32(_mm512_dpbusd_epi32(_mm512_setzero_si512(), first, x->first[quad]),
                               last, x->last[quad]);
}

BL_HOT vector_step load_vector(const bl_q8_0 *blocks) {
    vector_step x;
    for (size_t i = 0; i < QUADS; i++) {
        const __m512i a = load_two(blocks + 4 * i), b = load_two(blocks + 4 * i + 2);
        x.first[i] = _mm512_shuffle_i64x2(a, b, _MM_SHUFFLE(2, 0, 2, 0));
        x.last[i] = _mm512_shuffle_i64x2(a, b, _MM_SHUFFLE(3, 1, 3, 1));
        x.excess[i] = eight_products(_mm512_set1_epi8(8), _mm512_set1_epi8(8), &x, i);
    }
    x.scales = load_scales(blocks, sizeof *blocks);
    return x;
}

// Adds neighbouring lanes, which must fit in 16 bits. Each quarter gets two of a's, then two of
// b's.
BL_HOT __m512i add_pairs(__m512i a, __m512i b) {
    return _mm512_madd_epi16(_mm512_packs_epi32(a, b), _mm512_set1_epi16(1));
}

// Adds the product of block i to lane i of `sums`.
BL_HOT __m256 add_step(__m256 sums, const bl_q4_0 *blocks, const vector_step *x) {
    __m512i eights[QUADS];
    for (size_t i = 0; i < QUADS; i++) {
        const __m512i nibbles = load_nibbles(blocks + 4 * i);
        const __m512i first = _mm512_and_si512(nibbles, _mm512_set1_epi8(15));
        const __m512i last = _mm512_and_si512(_mm512_srli_epi16(nibbles, 4), _mm512_set1_epi8(15));
        eights[i] = _mm512_sub_epi32(eight_products(first, last, x, i), x->excess[i]);
    }
    const __m512i sixteens = add_pairs(eights[0], eights[1]);
    const __m512i order = _mm512_zextsi256_si512(_mm256_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13));
    const __m256i dots =
        _mm512_castsi512_si256(_mm512_permutexvar_epi32(order, add_pairs(sixteens, sixteens)));
    return _mm256_fmadd_ps(_mm256_cvtepi32_ps(dots),
                           _mm256_mul_ps(load_scales(blocks, sizeof *blocks), x->scales), sums);
}

// Works out `rows` elements of the result: the one at `first`, and those `row_gap` on from each.
BL_HOT void multiply_rows(const bl_task *task, size_t first, size_t rows, size_t row_gap) {
    const size_t blocks = task->cols / BL_BLOCK;
    const bl_q4_0 *const start = (const bl_q4_0 *)task->src + first * blocks;
    const size_t ahead = task->fetching.far;
    __m256 sums[ROWS] = {0};
    for (size_t i = 0; i < blocks; i += STEP) {
        const vector_step x = load_vector((const bl_q8_0 *)task->vector + i);
        for (size_t r = 0; r < rows; r++) {
            const bl_q4_0 *const step = start + r * row_gap * blocks + i;
            prefetch_ahead((const uint8_t *)step, STEP * sizeof *step, ahead);
            sums[r] = add_step(sums[r], step, &x);
        }
    }
    for (size_t r = 0; r < rows; r++)
        ((float *)task->dst)[first + r * row_gap] = add_lanes(sums[r]);
}

size_t bl_avx512_matvec_q4_0(const bl_task *task) {
    if (task->cols / BL_BLOCK % STEP != 0)
        return 0;
    const size_t row_gap = (task->n + ROWS - 1) / ROWS;
    if (task->n == 1) // With no loop over rows, the sums stay in a register.
        multiply_rows(task, 0, 1, 1);
    else
        for (size_t first = 0; first < row_gap; first++)
            multiply_rows(task, first, (task->n - first + row_gap - 1) / row_gap, row_gap);
    return task->n;
}
