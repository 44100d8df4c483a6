// Chapter 10: a matrix of blocks times a batch of Q8_0 vectors, on the tensor cores.
//
// A block of threads takes a band of rows and a group of vectors, and walks along them a tile at a
// time. One mma multiplies a span of 16 rows by a block of 8 vectors. A warp holds M by N such
// results, so each fragment that it loads serves several mmas. The warps take a tile's spans in
// turn, and add their totals up at the end. In a tall band, half of them take each half of the
// rows.
#include "matmul_halves.h"
#include "matmul_ring.h"
#include "matmul_runs.h"
#include "overlap.h"

#include <type_traits>

// A warp with few results has registers to spare, and fills its delays with the next span's loads.
#ifdef __CUDA_ARCH__
#define UNROLL_IF_FEW _Pragma("unroll (M * N < 8 ? 2 : 1)")
#else
#define UNROLL_IF_FEW
#endif

// How the sums are scaled depends on the format, and so do the fragments.
template <typename Block>
using weights_for = std::conditional_t<HAS_HALF_SCALE<Block>, half_weights, run_weights<Block>>;
template <typename Block>
using vectors_for = std::conditional_t<HAS_HALF_SCALE<Block>, half_vectors, run_vectors<Block>>;

// With f16 scales a total is too large by a power of two, which comes off once, at the end: see
// multiply_scales() and signed_eight().
template <typename Block> BL_DEVICE float worth_of_total(const Block *format) {
    if constexpr (HAS_HALF_SCALE<Block>)
        return 0.25f * signed_unit(format);
    else
        return 1.0f;
}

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
        const unsigned scaled = HAS_HALF_SCALE<Block> ? group : 2 * word + half;
        at.scale[half] =
            plan.x_at + box_row(plan.x, ring.first_vector, scaled, X_PITCH) + turn * X_SIZE;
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
            vectors_for<Block> x[N];
            BL_UNROLL
            for (unsigned j = 0; j < N; j++)
                read_vectors(&x[j], vectors, &at, j * MMA_VECTORS * X_PITCH);
            BL_UNROLL
            for (unsigned i = 0; i < M; i++) {
                weights_for<Block> weights;
                read_weights<Block>(&weights, rows, &at, turn, i * MMA_ROWS * PITCH);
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
            first[i % N * MMA_VECTORS * pitch + i / N * MMA_ROWS] =
                total[i / N][i % N][e] * worth_of_total(format);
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
    if (job.spans == 0 || job.spans > INT32_MAX || !bl_is_aligned(job.x, 2) ||
        (HAS_HALF_SCALE<Block> && !bl_is_aligned(job.matrix, 2)))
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
