// Chapter 7: a matrix of blocks times a Q8_0 vector.
//
// A block of threads takes a band of whole rows. Those lie one after another, so a band is one run
// of bytes, whatever the matrix's shape, and all of it goes into one stage. Each thread keeps one
// block of the vector in its registers, and goes down the column of spans that meets it. Where rows
// are short, several teams of threads share the band:
//
//                  span 0     span 1     ...   span 17
//     rows 0, 1    thread 0   thread 1   ...   thread 17    team 0 \ round 0
//     rows 2, 3    thread 20  thread 21  ...   thread 37    team 1 /
//     rows 4, 5    thread 0   thread 1   ...   thread 17    team 0 \ round 1
//     rows 6, 7    thread 20  thread 21  ...   thread 37    team 1 /
#include "bulk.h"
#include "formats/all.h"
#include "matvec_plan.h"
#include "overlap.h"
#include "prefetch.h"

//! [vector_block]
// One block of the vector, in registers.
typedef struct vector_block {
    eight_bytes eight[4];
    int32_t start[2]; // What each run's sum starts from.
    float step;
} vector_block;

template <typename Block>
BL_DEVICE vector_block read_vector_block(const Block *format, const uint8_t *stage, unsigned at) {
    uint32_t q[BL_BLOCK / 4];
    stage_read<BL_BLOCK>(q, stage, at + (unsigned)offsetof(bl_q8_0, q));
    vector_block x;
    x.step = block_step((const bl_q8_0 *)(stage + at));
    x.start[0] = x.start[1] = (int32_t)bl_f32_bits(BL_MAGIC_F32);
    BL_UNROLL
    for (unsigned k = 0; k < 4; k++) {
        const eight_bytes eight = {q[partner_word(format, k, 0)], q[partner_word(format, k, 1)]};
        x.eight[k] = match_eight(format, eight);
        int32_t *const start = &x.start[k * RUNS<Block> / 4];
        if (block_bias(format) != 0) {
            *start = bl_dot4_i8(negative_biases(format), eight.low, *start);
            *start = bl_dot4_i8(negative_biases(format), eight.high, *start);
        }
    }
    return x;
}
//! [vector_block]

//! [dot]
// The dot product of x with one span of the row at an offset in a stage.
template <typename Block>
BL_DEVICE float dot(const uint8_t *stage, unsigned at, unsigned span, const vector_block *x) {
    const Block *const row = (const Block *)(stage + at);
    uint32_t q[CODE_BYTES<Block> / 4];
    stage_read<sizeof q>(q, stage, at + codes_offset(row, span));
    int32_t sums[2] = {x->start[0], x->start[1]};
    BL_UNROLL
    for (unsigned k = 0; k < 4; k++) {
        const eight_bytes weights = unpack_eight(row, q, k);
        int32_t *const sum = &sums[k * RUNS<Block> / 4];
        *sum = bl_dot4_i8(weights.low, x->eight[k].low, *sum);
        *sum = bl_dot4_i8(weights.high, x->eight[k].high, *sum);
    }
    float total = -0.0f; // Adding this changes nothing, so the compiler drops the first addition.
    BL_UNROLL
    for (unsigned run = 0; run < RUNS<Block>; run++) {
        const float sum = bl_f32_from_bits((uint32_t)sums[run]) - BL_MAGIC_F32;
        total = fmaf(sum, run_step(row, span, run) * x->step, total);
    }
    return total;
}
//! [dot]

// Adds up each of a band's rows of products. A few neighbouring lanes share a row.
BL_DEVICE void store_sums(float *y, const float *products, unsigned height, matvec_plan plan) {
    const unsigned lanes = 1u << plan.log_adders;
    const unsigned row = threadIdx.x >> plan.log_adders, lane = threadIdx.x & (lanes - 1);
    const unsigned first_of_warp = threadIdx.x - threadIdx.x % BL_WARP_SIZE;
    if (first_of_warp >> plan.log_adders >= height)
        return; // The whole warp leaves, or none of it.
    float sum = 0.0f;
    if (row < height) {
#pragma unroll 4
        for (unsigned span = 4 * lane; span < plan.team_size; span += 4 * lanes) {
            float four[4];
            bl_vector_load(four, &products[row * plan.team_size + span], sizeof four);
            sum += (four[0] + four[1]) + (four[2] + four[3]);
        }
    }
    __syncwarp();
    UNROLL_NEVER
    for (unsigned distance = lanes / 2; distance > 0; distance /= 2)
        sum += __shfl_xor_sync(BL_ALL_LANES, sum, (int)distance);
    if (lane == 0 && row < height)
        y[row] = sum;
}

// stage_in() for x, on which everything waits, in the fewest instructions. The block's last threads
// go first, since its first have the band to see to.
BL_DEVICE void stage_vector(uint8_t *stage, const uint8_t *x, unsigned size) {
    const unsigned thread = blockDim.x - 1 - threadIdx.x, start = stage_offset<false>(x);
    const unsigned head = round_up(start, VECTOR) - start, tail = (size - head) % VECTOR;
    UNROLL_NEVER
    for (unsigned at = head + thread * VECTOR; at < size - tail; at += blockDim.x * VECTOR)
        start_copy<true>(stage + start + at, x + at);
    if (thread < max(head, tail))
        copy_ends(stage + start, x, size, head, tail, thread);
}

// The bytes that a bulk copy brings for one round: whole vectors, from `from` to `to` in the stage.
typedef struct piece {
    unsigned from, to;
} piece;

BL_DEVICE piece piece_for(unsigned round, unsigned round_size, unsigned start, unsigned size) {
    const unsigned from = min(round * round_size, size), to = min(from + round_size, size);
    return {round == 0 ? start / VECTOR * VECTOR : round_up(start + from, VECTOR),
            round_up(start + to, VECTOR)};
}

// A multiprocessor with room for two of the largest blocks must have the registers for them too.
#if defined(__CUDA_ARCH__) &&                                                                      \
    (__CUDA_ARCH__ == 800 || __CUDA_ARCH__ == 900 || __CUDA_ARCH__ == 1000)
enum { LARGEST_BLOCKS = 2 };
#else
enum { LARGEST_BLOCKS = 1 };
#endif

template <typename Block>
__global__ void __launch_bounds__(MOST_SPANS, LARGEST_BLOCKS)
    matvec_kernel(float *y, const uint8_t *matrix, const uint8_t *x, size_t rows,
                  matvec_plan plan) {
    uint8_t *const stage = block_memory();
    float *const products = (float *)(stage + plan.products_at);
    uint64_t *const mbarriers = (uint64_t *)(stage + plan.mbarriers_at);
    const unsigned row_size = plan.spans * SPAN_BYTES<Block>;
    const size_t first_row = (size_t)blockIdx.x * plan.band;
    const unsigned height = tile_length(first_row, rows, plan.band), size = height * row_size;
    const uint8_t *const band = matrix + first_row * row_size;
    const unsigned start = stage_offset<false>(band);

    // The matrix can start on its way while the previous kernel is still encoding x.
    if (threadIdx.x == 0 && blockIdx.x < plan.resident)
        prefetch(band, min(plan.prefetch_size, size));

    // Thread i sees to round i's piece. Whole vectors may overrun the band, but not the matrix.
    const bool head_fits = start % VECTOR <= first_row * row_size;
    const bool tail_fits = round_up(start + size, VECTOR) - start <= (rows - first_row) * row_size;
    const bool in_bulk = HAS_BULK_COPIES && head_fits && tail_fits;
    const piece mine = piece_for(threadIdx.x, plan.round * row_size, start, size);
    const bool has_piece = in_bulk && threadIdx.x * plan.round < height;
    if (has_piece) {
        open_mbarrier(&mbarriers[threadIdx.x]);
        expect_bytes(&mbarriers[threadIdx.x], mine.to - mine.from);
    }
    const auto start_piece = [&] {
        start_bulk_copy(stage + mine.from, band + mine.from - start, mine.to - mine.from,
                        &mbarriers[threadIdx.x]);
    };

    // Two spans are an odd number of words, so lanes two spans apart read different banks.
    const unsigned warp = threadIdx.x / BL_WARP_SIZE, lane = threadIdx.x % BL_WARP_SIZE;
    const unsigned place = warp / 2 * PLACE_GROUP + lane * 2 + warp % 2;
    const unsigned span = place % plan.team_size, team_row = place / plan.team_size * PAIR;
    const bool works = team_row < plan.round && span < plan.spans;
    if (team_row < plan.round && !works) // A team's spare places add nothing to a row's sum.
        for (unsigned row = team_row; row < height; row += plan.round)
            products[row * plan.team_size + span] = products[(row + 1) * plan.team_size + span] = 0;

    wait_for_previous_kernel();
    stage_vector(stage + plan.x_at, x, plan.spans * (unsigned)sizeof(bl_q8_0));
    if (has_piece && threadIdx.x < plan.flight)
        start_piece();
    if (!in_bulk)
        stage_in<false>(stage, band, size, threadIdx.x, blockDim.x);
    stage_wait();
    const vector_block block =
        read_vector_block((const Block *)matrix, stage,
                          plan.x_at + stage_offset<false>(x) + span * (unsigned)sizeof(bl_q8_0));

    UNROLL_NEVER
    for (unsigned round = 0, row = team_row; round * plan.round < height; round++) {
        if (in_bulk)
            wait_for_bytes(&mbarriers[round], 0);
        if (has_piece && threadIdx.x == round + plan.flight)
            start_piece();
        if (works && row < height) {
            const float upper = dot<Block>(stage, start + row * row_size, span, &block);
            const float lower = dot<Block>(stage, start + (row + 1) * row_size, span, &block);
            products[row * plan.team_size + span] = upper;
            products[(row + 1) * plan.team_size + span] = lower;
        }
        row += plan.round;
    }

    // The block that will take this one's place can have its first bytes ready for it.
    if (threadIdx.x == 0 && (size_t)blockIdx.x + plan.resident + 1 < gridDim.x)
        prefetch(band + (size_t)plan.resident * size, min(plan.prefetch_size, size));
    __syncthreads();
    store_sums(y + first_row, products, height, plan);
}

template <typename Block>
static bool try_format(const Block *, bl_status *status, product job, machine gpu) {
    matvec_plan plan;
    if (!plan_matvec(&plan, job, SPAN_BYTES<Block>, gpu))
        return false;
    *status =
        launch_with_memory(matvec_kernel<Block>, tile_count(job.rows, plan.band), plan.threads,
                           plan.shared, job.stream, job.y, job.matrix, job.x, job.rows, plan);
    return true;
}

bool bl_internal_try_matvec(bl_status *status, product job, machine gpu) {
    return with_block_type(job.format,
                           [&](auto format) { return try_format(format, status, job, gpu); });
}
