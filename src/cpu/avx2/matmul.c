// A matrix times a batch of vectors with AVX2.
//
// Here a lane belongs to a row. A tile is 32 elements of eight rows, turned on its side once for
// the whole batch, so that its register k has elements 4k to 4k + 3 of every row:
//
//     a row          0..3  4..7  8..11  ...  28..31
//     register 0     0..3  0..3  0..3   ...   0..3       of rows 0 to 7
//     register 1     4..7  4..7  4..7   ...   4..7       and so on
//
// Four bytes of a vector, copied to every lane as they are loaded, then meet all eight rows.
// Nothing has to be added across lanes, and the vectors are read as they lie.
//
// AVX2 multiplies unsigned bytes by signed ones, and the weights are the unsigned side. Those of 4
// bits are moved up by a bias. Those of Q8_0 give their signs to the vector: ~x is -x - 1, which
// unlike -x always fits. Either way a sum comes out wrong by an amount that is cheap to know, so it
// starts from minus that.
#include "loops.h"
#include "nibbles.h"
#include "scales.h"

enum { ROWS = 8, FOURS = BL_BLOCK / 4 };

// So many tiles share each load from a vector, and so many vectors share the making of a tile.
enum { TILES = 4, BAND = TILES * ROWS, VECTORS = 32 };
enum { FEWEST_ROWS = 12 }; // That pay for a whole band.

typedef struct tile {
    __m256i bytes[FOURS];
    __m256 steps[2];         // For each run.
    __m256i negative[FOURS]; // In Q8_0, all ones where a weight is negative,
    __m256i start;           // and the sum of those weights' magnitudes.
} tile;

// A run is the elements that share a scale.
BL_HOT size_t runs_in_tile(bl_format format) {
    return format == BL_NVFP4 ? 2 : 1;
}

// Making a tile

// The 16 bytes from `offset` in each row, as four registers of four bytes a row.
BL_HOT void load_sideways(__m256i fours[4], const uint8_t *const row[ROWS], size_t offset) {
    __m256i x[4], pairs[4];
    for (size_t r = 0; r < 4; r++)
        x[r] = _mm256_setr_m128i(load_128(row[r] + offset), load_128(row[r + 4] + offset));
    for (size_t i = 0; i < 4; i += 2) {
        pairs[i] = _mm256_unpacklo_epi32(x[i], x[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_epi32(x[i], x[i + 1]);
    }
    for (size_t i = 0; i < 2; i++) {
        fours[2 * i] = _mm256_unpacklo_epi64(pairs[i], pairs[i + 2]);
        fours[2 * i + 1] = _mm256_unpackhi_epi64(pairs[i], pairs[i + 2]);
    }
}

// The two bytes at `offset` in each row.
BL_HOT __m128i load_words(const uint8_t *const row[ROWS], size_t offset) {
    __m256i x[ROWS];
    for (size_t r = 0; r < ROWS; r++)
        x[r] = load_everywhere(row[r] + offset);
    for (size_t i = 0; i < 4; i++)
        x[i] = _mm256_blend_epi32(x[2 * i], x[2 * i + 1], 0xAA);
    const __m256i fours = _mm256_blend_epi32(_mm256_blend_epi32(x[0], x[1], 0xCC),
                                             _mm256_blend_epi32(x[2], x[3], 0xCC), 0xF0);
    const __m256i words = _mm256_and_si256(fours, splat_32(0xFFFF));
    return _mm_packus_epi32(lower_half(words), upper_half(words));
}

// In a run, the low nibbles of its bytes are its first half, and the high nibbles its second.
BL_HOT void load_nibbles(tile *w, const uint8_t *const row[ROWS], size_t offset, bl_format format) {
    const size_t half = FOURS / 2 / runs_in_tile(format);
    __m256i packed[4];
    load_sideways(packed, row, offset);
    for (size_t k = 0; k < FOURS; k++)
        w->bytes[k] =
            biased_nibbles(packed[k / (2 * half) * half + k % half], k / half % 2, format);
}

BL_HOT void load_bytes(tile *w, const uint8_t *const row[ROWS], size_t offset) {
    __m256i bytes[FOURS], start = _mm256_setzero_si256();
    load_sideways(bytes, row, offset);
    load_sideways(bytes + 4, row, offset + 16);
    for (size_t k = 0; k < FOURS; k++) {
        w->bytes[k] = _mm256_abs_epi8(bytes[k]);
        w->negative[k] = _mm256_cmpgt_epi8(_mm256_setzero_si256(), bytes[k]);
        start = _mm256_sub_epi16(start, _mm256_maddubs_epi16(w->bytes[k], w->negative[k]));
    }
    w->start = add_neighbours(start);
}

// Loads elements 32i to 32i + 31 of each row.
BL_HOT void load_tile(tile *w, const uint8_t *const row[ROWS], size_t i, bl_format format) {
    const size_t runs = runs_in_tile(format), block = i / runs * block_size(format);
    const __m128i scales = load_words(row, block + i % runs * 2);
    const __m128i first_bytes = _mm_and_si128(scales, _mm_set1_epi16(0xFF));
    if (format == BL_NVFP4) {
        w->steps[0] = nvfp4_steps(first_bytes);
        w->steps[1] = nvfp4_steps(_mm_srli_epi16(scales, 8));
        load_nibbles(w, row, block + offsetof(bl_nvfp4, q) + i % 2 * 16, format);
    } else if (format == BL_MXFP4) {
        w->steps[0] = mxfp4_steps(_mm256_cvtepu16_epi32(first_bytes));
        load_nibbles(w, row, block + offsetof(bl_mxfp4, q), format);
    } else if (format == BL_Q4_0) {
        w->steps[0] = _mm256_cvtph_ps(scales);
        load_nibbles(w, row, block + offsetof(bl_q4_0, q), format);
    } else {
        w->steps[0] = _mm256_cvtph_ps(scales);
        load_bytes(w, row, block + offsetof(bl_q8_0, q));
    }
}

// Multiplying

// Keeps a value in a register, and the steps in their order. Left alone, gcc regroups the sums
// until they spill, and loads each weight twice.
BL_HOT __m256i in_register(__m256i x) {
    __asm__ volatile("" : "+x"(x)::"memory");
    return x;
}

// Minus what the bias of 4-bit weights adds to each 16-bit sum for a run of the vector.
BL_HOT __m256i start_for(const bl_q8_0 *x, size_t run, bl_format format) {
    __m256i start = _mm256_setzero_si256();
    for (size_t half = 0; half < 2 / runs_in_tile(format); half++) {
        const __m256i bytes = both_halves(load_128(x->q + 16 * (run + half)));
        start = _mm256_sub_epi16(start, _mm256_maddubs_epi16(splat_8(bias_of(format)), bytes));
    }
    start = _mm256_add_epi16(start, _mm256_shuffle_epi32(start, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_add_epi16(start, _mm256_shuffle_epi32(start, _MM_SHUFFLE(2, 3, 0, 1)));
}

// Adds the products of a tile's register k with four bytes of each of two vectors. Sums for 4-bit
// weights stay in 16 bits. They may wrap on the way, since they fit in the end.
BL_HOT void add_fours(__m256i sums[2], const tile *w, size_t k, const __m256i four[2],
                      bl_format format) {
    const __m256i bytes = in_register(w->bytes[k]);
    if (format != BL_Q8_0) {
        for (size_t v = 0; v < 2; v++)
            sums[v] = in_register(_mm256_add_epi16(sums[v], _mm256_maddubs_epi16(bytes, four[v])));
        return;
    }
    const __m256i negative = in_register(w->negative[k]);
    for (size_t v = 0; v < 2; v++) {
        const __m256i pairs = _mm256_maddubs_epi16(bytes, _mm256_xor_si256(four[v], negative));
        sums[v] = in_register(_mm256_add_epi32(sums[v], add_neighbours(pairs)));
    }
}

// The integer dot products of a run, for every tile and two vectors.
BL_HOT void find_dots(__m256 dots[TILES][2], const tile w[TILES], const bl_q8_0 *const x[2],
                      size_t run, bl_format format) {
    const size_t fours = FOURS / runs_in_tile(format);
    __m256i sums[TILES][2];
    for (size_t v = 0; v < 2; v++)
        for (size_t t = 0; t < TILES; t++)
            sums[t][v] = format == BL_Q8_0 ? w[t].start : start_for(x[v], run, format);
#pragma GCC unroll 8
    for (size_t k = run * fours; k < (run + 1) * fours; k++) {
        const __m256i four[2] = {load_everywhere(x[0]->q + 4 * k),
                                 load_everywhere(x[1]->q + 4 * k)};
        for (size_t t = 0; t < TILES; t++)
            add_fours(sums[t], &w[t], k, four, format);
    }
    for (size_t v = 0; v < 2; v++)
        for (size_t t = 0; t < TILES; t++)
            dots[t][v] =
                _mm256_cvtepi32_ps(format == BL_Q8_0 ? sums[t][v] : add_neighbours(sums[t][v]));
}

BL_HOT void add_products(__m256 (*sums)[TILES], const tile w[TILES], const bl_q8_0 *const x[2],
                         bl_format format) {
    __m256 dots[2][TILES][2];
#pragma GCC unroll 2
    for (size_t run = 0; run < runs_in_tile(format); run++)
        find_dots(dots[run], w, x, run, format);
    for (size_t v = 0; v < 2; v++) {
        const __m256 step = _mm256_cvtph_ps(_mm_broadcastw_epi16(load_128(x[v])));
        for (size_t t = 0; t < TILES; t++)
            if (format == BL_NVFP4) {
                const __m256 second = _mm256_mul_ps(dots[1][t][v], w[t].steps[1]);
                const __m256 both = _mm256_fmadd_ps(dots[0][t][v], w[t].steps[0], second);
                sums[v][t] = _mm256_fmadd_ps(both, step, sums[v][t]);
            } else {
                const __m256 steps = _mm256_mul_ps(w[t].steps[0], step);
                sums[v][t] = _mm256_fmadd_ps(dots[0][t][v], steps, sums[v][t]);
            }
    }
}

// Multiplies up to BAND rows, from `first_row`, by up to VECTORS vectors, from `first_vector`.
BL_HOT void multiply_band(const bl_task *task, size_t first_row, size_t first_vector,
                          bl_format format) {
    const size_t blocks = task->cols / BL_BLOCK, row_bytes = task->src_group / task->group;
    const size_t rows = bl_smaller(BAND, task->n - first_row);
    const size_t vectors = bl_smaller(VECTORS, task->batch - first_vector);
    const bl_q8_0 *const vector = (const bl_q8_0 *)task->vector + first_vector * blocks;
    const uint8_t *row[BAND];
    for (size_t r = 0; r < BAND; r++) // Spare lanes do the last row again.
        row[r] = task->src + (first_row + bl_smaller(r, rows - 1)) * row_bytes;

    __m256 sums[VECTORS][TILES];
    memset(sums, 0, (vectors + vectors % 2) * sizeof sums[0]);
    for (size_t i = 0; i < blocks; i++) {
        // Each row is fetched a little ahead, and near its end the same row of the next band.
        size_t ahead = i * block_size(format) / runs_in_tile(format) + 2 * CACHE_LINE;
        ahead += ahead < row_bytes ? 0 : (BAND - 1) * row_bytes;
        tile w[TILES];
#pragma GCC unroll 1
        for (size_t t = 0; t < TILES; t++) {
            for (size_t r = 0; r < ROWS; r++)
                prefetch_ahead(row[t * ROWS + r], 1, ahead);
            load_tile(&w[t], row + t * ROWS, i, format);
        }
        for (size_t v = 0; v < vectors; v += 2) { // An odd one out is done twice.
            const bl_q8_0 *const x[2] = {&vector[v * blocks + i],
                                         &vector[bl_smaller(v + 1, vectors - 1) * blocks + i]};
            for (size_t j = 0; j < 2; j++)
                prefetch_ahead((const uint8_t *)x[j], 1, 2 * CACHE_LINE);
            add_products(&sums[v], w, x, format);
        }
    }
    for (size_t v = 0; v < vectors; v++)
        memcpy((float *)task->dst + (first_vector + v) * task->all_rows + first_row, sums[v],
               rows * sizeof(float));
}

// A long batch takes several passes over the matrix, so that its vectors stay in the cache.
BL_HOT void multiply(const bl_task *task, bl_format format) {
    const size_t few = task->n % BAND < FEWEST_ROWS ? task->n % BAND : 0, rows = task->n - few;
    for (size_t vector = 0; vector < task->batch; vector += VECTORS)
        for (size_t row = 0; row < rows; row += BAND)
            multiply_band(task, row, vector, format);
    const bl_task rest = bl_task_part(task, rows / task->group, few);
    bl_multiply_in_turn(&rest);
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

static void multiply_nvfp4(const bl_task *task) {
    multiply(task, BL_NVFP4);
}

const bl_loop bl_avx2_matmul[FORMAT_COUNT] = {
    [BL_Q4_0] = {.whole = multiply_q4_0},
    [BL_Q8_0] = {.whole = multiply_q8_0},
    [BL_MXFP4] = {.whole = multiply_mxfp4},
    [BL_NVFP4] = {.whole = multiply_nvfp4},
};
