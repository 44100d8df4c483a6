// How matmul.cu shares a product among blocks of threads, and what each keeps in shared memory.
#ifndef BITLANE_KERNELS_MATMUL_PLAN_H
#define BITLANE_KERNELS_MATMUL_PLAN_H

#include "boxes.h"
#include "products.h"
#include "tile.h"

enum {
    MMA_ROWS = 16,
    MMA_VECTORS = 8,
    X_SIZE = sizeof(bl_q8_0),
    WARPS = THREADS / BL_WARP_SIZE,
    MOST_STAGES = 3,
    RING_HEADER = 128 // The bytes in front of the stages, for their mbarriers.
};

// What is fixed when a kernel is compiled.
typedef struct matmul_shape {
    unsigned m, n;  // A warp holds the results of m by n mmas.
    unsigned spans; // In a row of a tile.
    unsigned span_size;
} matmul_shape;

typedef struct matmul_plan {
    tensor_map matrix_map, x_map;
    row_array matrix, x;
    unsigned spans, tiles; // Along a row of the matrix.
    unsigned band;         // The rows of one block,
    unsigned row_warps;    // and how many warps, 1 or 2, they are shared among.
    unsigned groups;       // Of vectors. Each band has a block for each.
    unsigned stages, stage_size;
    unsigned x_at;        // In a stage, after the rows.
    unsigned mapped_size; // The bytes that arrive for a tile, or 0 if there are no maps.
    bool staggered;       // Whether the bands start at different tiles.
} matmul_plan;

// A warp's totals go through shared memory at the end. Four spare floats after each vector's keep
// its lanes' stores in different banks.
BL_INLINE unsigned totals_pitch(unsigned m, unsigned row_warps) {
    return row_warps * m * MMA_ROWS + 4;
}

// One way to do a product, and roughly how many instructions a warp of the busiest multiprocessor
// runs for it.
typedef struct matmul_choice {
    matmul_shape shape;
    unsigned row_warps, band, stages, stage_size, shared;
    size_t groups, blocks;
    double cost;
} matmul_choice;

// False if the shape does not fit this GPU.
static inline bool weigh_matmul(matmul_choice *choice, matmul_shape shape, unsigned row_warps,
                                product job, machine gpu) {
    const unsigned most_rows = row_warps * shape.m * MMA_ROWS, vectors = shape.n * MMA_VECTORS;
    const unsigned totals_size =
        WARPS / row_warps * vectors * totals_pitch(shape.m, row_warps) * (unsigned)sizeof(float);
    choice->shape = shape;
    choice->row_warps = row_warps;
    choice->stage_size = most_rows * box_pitch(shape.spans * shape.span_size) +
                         vectors * box_pitch(shape.spans * X_SIZE);
    const unsigned room = gpu.shared - RING_HEADER - VECTOR; // A word's read may overrun a stage.
    // Two stages hide the latency, unless a tile is soon done with. More only delay the first.
    const bool is_small = shape.spans * shape.span_size < 512 && row_warps == 1 && shape.n < 4;
    choice->stages = min(room / choice->stage_size, is_small ? (unsigned)MOST_STAGES : 2u);
    if (choice->stages == 0 || totals_size > room)
        return false;
    choice->shared = RING_HEADER + max(choice->stages * choice->stage_size + VECTOR, totals_size);

    // The bands are as short as they can be without needing another wave of blocks.
    choice->groups = bl_word_count(job.batch, vectors);
    const size_t waves =
        bl_word_count(bl_word_count(job.rows, most_rows) * choice->groups, gpu.processors);
    choice->band = (unsigned)bl_word_count(job.rows, waves * gpu.processors / choice->groups);
    choice->blocks = bl_word_count(job.rows, choice->band) * choice->groups;

    // A span takes 18 instructions to load 16 rows, 14 to load 8 vectors, and 9 for each mma.
    const unsigned a_span = 18 * shape.m + 14 * shape.n + 9 * shape.m * shape.n + 20;
    const double start_and_end = 1000;
    choice->cost =
        (double)waves * ((double)job.spans * row_warps / (double)WARPS * a_span + start_and_end);
    if (choice->stages == 1) // Copying and multiplying cannot overlap.
        choice->cost *= 2;
    return true;
}

static inline matmul_plan plan_matmul(matmul_choice choice, product job) {
    const matmul_shape shape = choice.shape;
    const unsigned pitch = box_pitch(shape.spans * shape.span_size);
    const unsigned x_pitch = box_pitch(shape.spans * X_SIZE), vectors = shape.n * MMA_VECTORS;
    matmul_plan plan = {};
    plan.matrix = {job.matrix, job.spans * shape.span_size, job.rows};
    plan.x = {job.x, job.spans * X_SIZE, job.batch};
    plan.spans = (unsigned)job.spans;
    plan.tiles = (unsigned)bl_word_count(job.spans, shape.spans);
    plan.band = choice.band;
    plan.row_warps = choice.row_warps;
    plan.groups = (unsigned)choice.groups;
    plan.stages = choice.stages;
    plan.stage_size = choice.stage_size;
    plan.x_at = choice.stage_size - vectors * x_pitch;
    // A box is slow to fill with zeros, so it is no taller than the batch.
    const unsigned x_height = job.batch < vectors ? (unsigned)job.batch : vectors;
    if (map_boxes(&plan.matrix_map, plan.matrix, pitch, plan.band) &&
        map_boxes(&plan.x_map, plan.x, x_pitch, x_height))
        plan.mapped_size = plan.band * pitch + x_height * x_pitch;
    // With many vectors, the blocks would queue for the same bytes of x.
    plan.staggered = job.batch > MMA_VECTORS;
    return plan;
}

#endif
