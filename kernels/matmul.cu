// Chapter 10: a matrix of blocks times a batch of Q8_0 vectors, on the tensor cores.
//
// A block of threads takes a band of rows and a group of vectors, and walks along them a tile at a
// time. One mma multiplies a span of 16 rows by a block of 8 vectors. A warp holds M by N such
// results, so each fragment that it loads serves several mmas. The warps take a tile's spans in
// turn, and add their totals up at the end. In a tall band, half of them take each half of the
// rows.
#include "formats/all.h"
#include "matmul_ring.h"
#include "overlap.h"

#include <bitlane/mma.h>

// A warp with few results has registers to spare, and fills its delays with the next span's loads.
#ifdef __CUDA_ARCH__
#define UNROLL_IF_FEW _Pragma("unroll (M * N < 8 ? 2 : 1)")
#else
#define UNROLL_IF_FEW
#endif

// A lane's words are all misaligned alike, so it works out once where they lie and how to shift.
typedef struct word_place {
    unsigned aligned, offset;
} word_place;

BL_DEVICE word_place place_of(unsigned at) {
    return {at / 4 * 4, at % 4};
}

// The word that lies `further` bytes, a multiple of four, beyond a place in a stage.
BL_DEVICE uint32_t read_word(const uint8_t *stage, word_place place, unsigned further) {
    const bl_vec32 *const words = (const bl_vec32 *)(stage + place.aligned) + further / 4;
    return bl_funnel(words[0].word, words[1].word, place.offset);
}

// Where a lane finds its share of a warp's first span, for the first 16 rows and 8 vectors.
typedef struct lane_places {
    unsigned row[2];    // Its two rows of A, which are also those of its results.
    word_place code[2]; // Its word of the weights in each.
    word_place x[2];    // Its two words of B.
    unsigned scale[2];  // The blocks of the two vectors that its results belong to.
} lane_places;

//! [fragments]
// A lane's share of one span of 16 rows.
template <typename Block> struct weight_fragment {
    uint32_t a[4];
    float step[RUNS<Block>][2]; // Of its two rows.
};

// A lane's share of one block of 8 vectors.
template <typename Block> struct vector_fragment {
    uint32_t b[RUNS<Block>][2];    // Zero outside the run.
    int32_t start[RUNS<Block>][4]; // The magic number, less what the weights' bias will add.
    float step[2];                 // Of its results' two vectors.
};
//! [fragments]

//! [read_weights]
template <typename Block>
BL_DEVICE weight_fragment<Block> read_weights(const uint8_t *stage, const lane_places *at,
                                              unsigned span, unsigned further) {
    weight_fragment<Block> weights;
    BL_UNROLL
    for (unsigned half = 0; half < 2; half++) {
        const Block *const row = (const Block *)(stage + at->row[half] + further);
        uint32_t q[5]; // Just the words of this lane's eight, placed as if it were the first.
        BL_UNROLL
        for (unsigned byte = 0; byte < CODE_BYTES<Block>; byte += 16)
            q[byte / 4] = read_word(stage, at->code[half], further + byte);
        const eight_bytes eight = unpack_eight(row, q, 0);
        weights.a[half] = eight.low;
        weights.a[half + 2] = eight.high;
        BL_UNROLL
        for (unsigned run = 0; run < RUNS<Block>; run++)
            weights.step[run][half] = aligned_step(row, span, run);
    }
    return weights;
}
//! [read_weights]

template <typename Block>
BL_DEVICE vector_fragment<Block> read_vectors(const uint8_t *stage, const lane_places *at,
                                              unsigned further) {
    const Block *const format = nullptr;
    const eight_bytes eight = match_eight(
        format, {read_word(stage, at->x[0], further), read_word(stage, at->x[1], further)});
    const uint32_t bias = negative_biases(format), biases[4] = {bias, bias, bias, bias};
    vector_fragment<Block> x;
    BL_UNROLL
    for (unsigned run = 0; run < RUNS<Block>; run++) {
        const bool in_run = threadIdx.x % 4 * RUNS<Block> / 4 == run;
        x.b[run][0] = in_run ? eight.low : 0;
        x.b[run][1] = in_run ? eight.high : 0;
        BL_UNROLL
        for (unsigned e = 0; e < 4; e++)
            x.start[run][e] = (int32_t)bl_f32_bits(BL_MAGIC_F32);
        if (bias != 0)
            bl_mma_i8(x.start[run], biases, x.b[run], x.start[run]);
    }
    BL_UNROLL
    for (unsigned half = 0; half < 2; half++)
        x.step[half] = aligned_step((const bl_q8_0 *)(stage + at->scale[half] + further), 0, 0);
    return x;
}

//! [multiply]
// Adds the product of two fragments to a lane's four totals.
template <typename Block>
BL_DEVICE void multiply(float *total, const weight_fragment<Block> *weights,
                        const vector_fragment<Block> *x) {
    BL_UNROLL
    for (unsigned run = 0; run < RUNS<Block>; run++) {
        int32_t sums[4];
        bl_mma_i8(sums, weights->a, x->b[run], x->start[run]);
        BL_UNROLL
        for (unsigned e = 0; e < 4; e++) {
            // The magic number has two bits and a step eleven, so their product is exact.
            const float step = x->step[e % 2];
            const float sum = fmaf(bl_f32_from_bits((uint32_t)sums[e]), step, -BL_MAGIC_F32 * step);
            total[e] = fmaf(sum, weights->step[run][e / 2], total[e]);
        }
    }
}
//! [multiply]

// Adds up the warps' totals, which lie in `layers` tables of a line for each vector.
BL_DEVICE void store_sums(float *y, size_t y_pitch, const float *totals, unsigned pitch,
                          unsigned layer_size, unsigned layers, unsigned rows, unsigned vectors) {
    UNROLL_NEVER
    for (unsigned row = 4 * (threadIdx.x % 16); row < rows; row += 4 * 16) {
        UNROLL_NEVER
        for (unsigned v = threadIdx.x / 16; v < vectors; v += THREADS / 16) {
            float sum[4] = {0.0f, 0.0f, 0.0f, 0.0f};
#pragma unroll 4
            for (unsigned layer = 0; layer < layers; layer++) {
                float four[4];
                bl_vector_load(four, &totals[layer * layer_size + v * pitch + row], sizeof four);
                BL_UNROLL
                for (unsigned i = 0; i < 4; i++)
                    sum[i] += four[i];
            }
            BL_UNROLL
            for (unsigned i = 0; i < 4; i++)
                if (row + i < rows)
                    y[v * y_pitch + row + i] = sum[i];
        }
    }
}

template <typename Block, unsigned M, unsigned N, unsigned SPANS>
__global__ void __launch_bounds__(THREADS, 1)
    matmul_kernel(float *y, const __grid_constant__ matmul_plan plan) {
    const unsigned WIDTH = SPANS * SPAN_BYTES<Block>, X_WIDTH = SPANS * X_SIZE;
    const unsigned PITCH = box_pitch(WIDTH), X_PITCH = box_pitch(X_WIDTH);
    const Block *const format = nullptr;
    tile_ring ring = open_ring<WIDTH>(&plan, N * MMA_VECTORS);
    const unsigned warp = threadIdx.x / BL_WARP_SIZE, lane = threadIdx.x % BL_WARP_SIZE;

    // The warps that share rows take every `turns`th span. That is a multiple of four, which keeps
    // a warp's spans all misaligned alike.
    const unsigned turns = WARPS / plan.row_warps, turn = warp % turns;
    const unsigned top = warp / turns * M * MMA_ROWS;
    const unsigned group = lane / 4, word = lane % 4;
    lane_places at;
    BL_UNROLL
    for (unsigned half = 0; half < 2; half++) {
        at.row[half] = box_row(plan.matrix, ring.first_row, top + group + 8 * half, PITCH);
        at.code[half] = place_of(at.row[half] + codes_offset(format, turn) + 4 * word);
        at.x[half] = place_of(plan.x_at + box_row(plan.x, ring.first_vector, group, X_PITCH) +
                              turn * X_SIZE + (unsigned)offsetof(bl_q8_0, q) +
                              4 * partner_word(format, word, half));
        at.scale[half] = plan.x_at + box_row(plan.x, ring.first_vector, 2 * word + half, X_PITCH) +
                         turn * X_SIZE;
    }

    wait_for_previous_kernel();
    UNROLL_NEVER
    for (unsigned stage = 0; stage < plan.stages; stage++)
        start_tile<WIDTH, X_WIDTH>(&ring, stage, stage);
    //! [loop]
    float total[M][N][4] = {};
    for (unsigned step = 0; step < plan.tiles; step++) {
        const uint8_t *rows = wait_for_tile(&ring), *vectors = rows;
        const unsigned width = min(plan.spans - tile_at(&ring, step) * SPANS, SPANS);
        UNROLL_IF_FEW
        for (unsigned span = turn; span < width; span += turns) {
            vector_fragment<Block> x[N];
            BL_UNROLL
            for (unsigned j = 0; j < N; j++)
                x[j] = read_vectors<Block>(vectors, &at, j * MMA_VECTORS * X_PITCH);
            BL_UNROLL
            for (unsigned i = 0; i < M; i++) {
                const auto weights = read_weights<Block>(rows, &at, turn, i * MMA_ROWS * PITCH);
                BL_UNROLL
                for (unsigned j = 0; j < N; j++)
                    multiply(total[i][j], &weights, &x[j]);
            }
            rows += turns * SPAN_BYTES<Block>;
            vectors += turns * X_SIZE;
        }
        release_tile<WIDTH, X_WIDTH>(&ring, step);
    }
    //! [loop]

    // The stages are free now, and take the totals.
    float *const totals = (float *)stage_of(&plan, 0);
    const unsigned pitch = totals_pitch(M, plan.row_warps), layer_size = N * MMA_VECTORS * pitch;
    BL_UNROLL
    for (unsigned e = 0; e < 4; e++) {
        const bl_mma_element mine = bl_mma_c_element((int)lane, (int)e);
        float *const first =
            totals + turn * layer_size + (unsigned)mine.col * pitch + top + (unsigned)mine.row;
        BL_UNROLL
        for (unsigned i = 0; i < M * N; i++)
            first[i % N * MMA_VECTORS * pitch + i / N * MMA_ROWS] = total[i / N][i % N][e];
    }
    __syncthreads();
    store_sums(y + ring.first_vector * plan.matrix.count + ring.first_row, plan.matrix.count,
               totals, pitch, layer_size, turns, ring.rows, ring.vectors);
}

// The best way found so far to do a product.
typedef struct best_matmul {
    void (*kernel)(float *, matmul_plan);
    matmul_choice choice;
} best_matmul;

template <typename Block, unsigned M, unsigned N, unsigned SPANS>
static void consider(best_matmul *best, product job, machine gpu) {
    for (unsigned row_warps = 1; row_warps <= 2; row_warps++) {
        matmul_choice choice;
        if (weigh_matmul(&choice, {M, N, SPANS, SPAN_BYTES<Block>}, row_warps, job, gpu) &&
            (!best->kernel || choice.cost < best->choice.cost))
            *best = {matmul_kernel<Block, M, N, SPANS>, choice};
    }
}

template <typename Block>
static bool try_format(const Block *, bl_status *status, product job, machine gpu) {
    const bool has_halves = sizeof(Block::scale) == 2;
    if (job.spans == 0 || job.spans > INT32_MAX || !bl_is_aligned(job.x, 2) ||
        (has_halves && !bl_is_aligned(job.matrix, 2)))
        return false;
    // M, N and SPANS. Seven by four is all that a warp has registers for, with one run to a span.
    best_matmul best = {};
    consider<Block, 2, 1, 32>(&best, job, gpu);
    consider<Block, 2, 2, 32>(&best, job, gpu);
    consider<Block, 7, 1, 16>(&best, job, gpu);
    consider<Block, 7, 2, 16>(&best, job, gpu);
    if constexpr (RUNS<Block> == 1)
        consider<Block, 7, 4, 16>(&best, job, gpu);
    if (!best.kernel)
        return false;
    *status = launch_with_memory(best.kernel, tile_count(best.choice.blocks, 1), THREADS,
                                 shared_to_spread(gpu, best.choice.blocks, best.choice.shared),
                                 job.stream, job.y, plan_matmul(best.choice, job));
    return true;
}

bool bl_internal_try_matmul(bl_status *status, product job, machine gpu) {
    return with_block_type(job.format,
                           [&](auto format) { return try_format(format, status, job, gpu); });
}
