// NVFP4 with AVX2. Its scales belong to runs of 16, so it shares no loop with the other formats.
//
// The pictures show a register's lanes with the lowest on the left, and `|` between its halves.
#include "loops.h"
#include "nibbles.h"
#include "scales.h"
#include "transpose.h"

enum { RUNS = 4, RUN_BYTES = 16 * sizeof(float), BLOCK_FLOAT_BYTES = RUNS * RUN_BYTES };

// A block's steps, each in two lanes:    0 0 1 1 | 2 2 3 3
BL_HOT __m256 load_steps(const bl_nvfp4 *block) {
    const __m128i scales = _mm_loadu_si32(block->scale);
    return nvfp4_steps(_mm_cvtepu8_epi16(_mm_unpacklo_epi8(scales, scales)));
}

// Elements 0 to 7 of each of the four runs, or if `half` is 1 the rest, by a table of their values.
BL_HOT __m256i load_integers(const bl_nvfp4 *block, int half, __m256i values) {
    const __m256i nibbles = _mm256_srli_epi16(load_256(block->q), 4 * half);
    return _mm256_shuffle_epi8(values, _mm256_and_si256(nibbles, splat_8(15)));
}

void bl_avx2_decode_nvfp4(const bl_route *route, const bl_task *task) {
    (void)task;
    const __m256i values = both_halves(nibble_values(BL_NVFP4, 0));
    FOR_EACH_PLACE (at, route, sizeof(bl_nvfp4)) {
        const bl_nvfp4 *const block = (const bl_nvfp4 *)at.src;
        float steps[2 * RUNS];
        int8_t integers[2][RUNS][8];
        _mm256_storeu_ps(steps, load_steps(block));
        for (int half = 0; half < 2; half++)
            store_256(integers[half], load_integers(block, half, values));
        __m256i x[2 * RUNS];
        for (size_t i = 0; i < 2 * RUNS; i++) {
            const __m256i eight = _mm256_cvtepi8_epi32(_mm_loadu_si64(integers[i % 2][i / 2]));
            x[i] = _mm256_castps_si256(
                _mm256_mul_ps(_mm256_cvtepi32_ps(eight), _mm256_set1_ps(steps[i])));
        }
        write_registers(&at, x, 2 * RUNS);
    }
}

// The bits of the largest magnitude in each of eight runs. NaN is the largest of all.
BL_HOT __m256i peaks_of(const uint8_t *src) {
    __m256i peaks[8];
    for (size_t run = 0; run < 8; run++)
        peaks[run] = _mm256_max_epi32(magnitude_bits(load_floats(src, 2 * run)),
                                      magnitude_bits(load_floats(src, 2 * run + 1)));
    return largest_in_each(peaks, true);
}

// bl_nvfp4_scale() for each of them, in 16-bit lanes.
BL_HOT __m128i scales_for(__m256i peaks) {
    const __m256 wanted = _mm256_div_ps(_mm256_castsi256_ps(peaks), _mm256_set1_ps(6));
    const __m256i bits = _mm256_castps_si256(wanted);
    const __m256i normal = _mm256_sub_epi32(
        _mm256_srli_epi32(_mm256_add_epi32(bits, splat_32(1 << 19)), 20), splat_32(120 << 3));
    const __m256i count =
        _mm256_cvttps_epi32(_mm256_fmadd_ps(wanted, _mm256_set1_ps(512), _mm256_set1_ps(0.5f)));
    const __m256i is_subnormal = _mm256_cmpgt_epi32(splat_32((int)bl_f32_bits(0x1p-6f)), bits);
    const __m256i is_huge = _mm256_cmpgt_epi32(normal, splat_32(0x77));
    const __m256i scales = _mm256_blendv_epi8(_mm256_blendv_epi8(normal, splat_32(0x7E), is_huge),
                                              _mm256_min_epi32(count, splat_32(7)), is_subnormal);
    return _mm_packus_epi32(lower_half(scales), upper_half(scales));
}

// Every halfway point of bl_nvfp4_quantize() is a whole number of half steps, and has at most seven
// significant bits. So a magnitude that is rounded up to eight stays on its side of each, and is
// either on the point or well clear of it. Multiplying by a hair under 2 / step, and truncating,
// then counts the half steps that lie strictly below it:
//
//     half steps    0    1 2    3 4    5 6    7..9    10..13    14..19    20..
//     code          0    1      2      3      4       5         6         7
//
// This does elements 0 to 7 of each of a block's runs, or if `half` is 1 the rest.
BL_HOT __m256i quantize_half(const uint8_t *src, size_t half, const float inverses[RUNS]) {
    __m256i counts[RUNS];
    for (size_t run = 0; run < RUNS; run++) {
        const __m256i bits = load_256(src + run * RUN_BYTES + half * RUN_BYTES / 2);
        const __m256i rounded =
            _mm256_andnot_si256(splat_32(0xFFFF), _mm256_add_epi32(bits, splat_32(0xFFFF)));
        counts[run] = _mm256_cvttps_epi32(
            _mm256_mul_ps(_mm256_castsi256_ps(rounded), _mm256_set1_ps(inverses[run])));
    }
    const __m256i count = pack_bytes(counts);
    const __m256i size = _mm256_min_epu8(_mm256_abs_epi8(count), splat_8(20));
    const __m256i table =
        both_halves(_mm_setr_epi8(0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6));
    const __m256i up_to_6 = _mm256_shuffle_epi8(table, _mm256_min_epu8(size, splat_8(15)));
    const __m256i code = _mm256_sub_epi8(up_to_6, _mm256_cmpeq_epi8(size, splat_8(20)));
    return _mm256_or_si256(code, _mm256_and_si256(_mm256_srli_epi16(count, 4), splat_8(8)));
}

// Two blocks, so that their eight scales fill a register.
typedef struct block_pair {
    __m256i peaks;
    float inverses[2 * RUNS];
    uint8_t scales[16];
    bl_nvfp4 *dst;
    const uint8_t *src;
} block_pair;

BL_HOT void find_scales(block_pair *pair) {
    const __m128i scales = scales_for(pair->peaks);
    const __m256 steps = nvfp4_steps(scales);
    const __m256 inverses = _mm256_div_ps(_mm256_set1_ps(2 - 0x1p-11f), steps);
    const __m256 has_step = _mm256_cmp_ps(steps, _mm256_setzero_ps(), _CMP_NEQ_OQ);
    store_128(pair->scales, _mm_packus_epi16(scales, scales));
    _mm256_storeu_ps(pair->inverses, _mm256_and_ps(inverses, has_step));
}

BL_HOT void write_pair(const block_pair *pair) {
    // With a NaN, or a value whose count would overflow.
    const bool is_unusual =
        any(_mm256_cmpgt_epi32(pair->peaks, splat_32((int)bl_f32_bits(0x1p30f))));
    for (size_t b = 0; b < 2; b++) {
        const uint8_t *const src = pair->src + b * BLOCK_FLOAT_BYTES;
        if (is_unusual) {
            format_rows[BL_NVFP4].encode(&pair->dst[b], (const float *)src);
            continue;
        }
        const __m256i low = quantize_half(src, 0, pair->inverses + b * RUNS);
        const __m256i high = quantize_half(src, 1, pair->inverses + b * RUNS);
        memcpy(pair->dst[b].scale, pair->scales + b * RUNS, RUNS);
        store_256(pair->dst[b].q, order_bytes(_mm256_or_si256(low, _mm256_slli_epi16(high, 4))));
    }
}

// Finding a pair's scales is one long chain, with two divisions in it. So a few pairs take each
// step together, and their chains overlap.
enum { PAIRS = 4, PAIR_BYTES = 2 * BLOCK_FLOAT_BYTES };

static void encode_pairs(block_pair *pairs, size_t count) {
    for (size_t i = 0; i < count; i++)
        find_scales(&pairs[i]);
    for (size_t i = 0; i < count; i++) {
        // Here, and not with the loads, so that memory is kept busy at an even pace.
        prefetch_ahead(pairs[i].src, PAIR_BYTES, 2 * PAIR_BYTES);
        write_pair(&pairs[i]);
    }
}

void bl_avx2_encode_nvfp4(const bl_route *route, const bl_task *task) {
    (void)task;
    block_pair pairs[PAIRS];
    size_t count = 0;
    FOR_EACH_PLACE (at, route, 0) {
        pairs[count].peaks = peaks_of(at.src);
        pairs[count].dst = (bl_nvfp4 *)at.dst;
        pairs[count].src = at.src;
        if (++count == PAIRS) {
            encode_pairs(pairs, PAIRS);
            count = 0;
        }
    }
    encode_pairs(pairs, count);
}

enum { ROWS = 8 };

// The four blocks of the vector that meet two of the matrix, a and b.
typedef struct vector_step {
    __m256i bytes[2][2]; // For a and for b, in the order of load_integers().
    __m256i excess;      // What run_sums() gives for weights of zero.
    __m256 steps;
} vector_step;

// Two 16-bit sums in a lane for each run:    a0 a1 b0 b1 | a2 a3 b2 b3
BL_HOT __m256i run_sums(__m256i weights[2][2], const vector_step *x) {
    __m256 sums[2];
    for (size_t b = 0; b < 2; b++)
        sums[b] = _mm256_castsi256_ps(
            _mm256_add_epi16(_mm256_maddubs_epi16(weights[b][0], x->bytes[b][0]),
                             _mm256_maddubs_epi16(weights[b][1], x->bytes[b][1])));
    return _mm256_add_epi16(
        _mm256_castps_si256(_mm256_shuffle_ps(sums[0], sums[1], _MM_SHUFFLE(2, 0, 2, 0))),
        _mm256_castps_si256(_mm256_shuffle_ps(sums[0], sums[1], _MM_SHUFFLE(3, 1, 3, 1))));
}

BL_HOT void load_vector(vector_step *x, const bl_q8_0 *blocks) {
    __m256i zeros[2][2];
    int16_t scales[4];
    for (size_t b = 0; b < 2; b++) {
        const int8_t *const first = blocks[2 * b].q, *const second = blocks[2 * b + 1].q;
        const __m256i even_runs = _mm256_setr_m128i(load_128(first), load_128(second));
        const __m256i odd_runs = _mm256_setr_m128i(load_128(first + 16), load_128(second + 16));
        x->bytes[b][0] = _mm256_unpacklo_epi64(even_runs, odd_runs);
        x->bytes[b][1] = _mm256_unpackhi_epi64(even_runs, odd_runs);
        zeros[b][0] = zeros[b][1] = splat_8(E2M1_BIAS);
    }
    for (size_t i = 0; i < 4; i++)
        memcpy(&scales[i], blocks[i].scale, sizeof scales[i]);
    const __m128i in_order = _mm_setr_epi16(scales[0], scales[2], scales[1], scales[3], 0, 0, 0, 0);
    x->steps = _mm256_cvtph_ps(_mm_unpacklo_epi16(in_order, in_order));
    x->excess = run_sums(zeros, x);
}

BL_HOT __m256 add_step(__m256 sums, const bl_nvfp4 *a, const bl_nvfp4 *b, const vector_step *x) {
    const __m256i values = both_halves(nibble_values(BL_NVFP4, E2M1_BIAS));
    __m256i weights[2][2];
    for (int half = 0; half < 2; half++) {
        weights[0][half] = load_integers(a, half, values);
        weights[1][half] = load_integers(b, half, values);
    }
    const __m256i dots = add_neighbours(_mm256_sub_epi16(run_sums(weights, x), x->excess));
    const __m128i scales = _mm_unpacklo_epi16(load_128(a), load_128(b));
    const __m256 steps = _mm256_mul_ps(nvfp4_steps(_mm_cvtepu8_epi16(scales)), x->steps);
    return _mm256_fmadd_ps(_mm256_cvtepi32_ps(dots), steps, sums);
}

// Multiplies `count` rows that lie `gap` apart, from row `first`. An odd last block serves as both
// a and b, and `x_tail` has zeros for b.
BL_HOT void multiply_rows(const bl_task *task, size_t first, size_t gap, size_t count,
                          const bl_q8_0 *x_tail) {
    const size_t blocks = task->cols / (RUNS * 16);
    __m256 sums[ROWS];
    for (size_t r = 0; r < count; r++)
        sums[r] = _mm256_setzero_ps();
    for (size_t i = 0; i < blocks; i += 2) {
        const bool has_two = i + 1 < blocks;
        vector_step x;
        load_vector(&x, has_two ? (const bl_q8_0 *)task->vector + 2 * i : x_tail);
#pragma GCC unroll 1
        for (size_t r = 0; r < count; r++) {
            const bl_nvfp4 *const a = (const bl_nvfp4 *)task->src + (first + r * gap) * blocks + i;
            prefetch_ahead((const uint8_t *)a, 2 * sizeof *a, task->fetching.far);
            sums[r] = add_step(sums[r], a, a + has_two, &x);
        }
    }
    for (size_t r = 0; r < count; r++)
        ((float *)task->dst)[first + r * gap] = add_lanes(sums[r]);
}

// As in matvec.c, rows that lie far apart share the work of preparing the vector.
void bl_avx2_multiply_nvfp4(const bl_task *task) {
    bl_q8_0 x_tail[4] = {0};
    memcpy(x_tail, (const bl_q8_0 *)task->vector + task->cols / BL_BLOCK - 2, 2 * sizeof *x_tail);
    const size_t gap = (task->n + ROWS - 1) / ROWS;
    for (size_t row = 0; row < gap; row++)
        multiply_rows(task, row, gap, (task->n - row + gap - 1) / gap, x_tail);
}
