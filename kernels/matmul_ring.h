// The ring of stages through which matmul.cu walks along a band of rows. While the warps work on
// the tile in one stage, the next tiles are on their way to the others.
//
// A tile is two boxes: WIDTH bytes of each of the band's rows, and X_WIDTH of each of its vectors.
// Every thread of the block calls every function here.
#ifndef BITLANE_KERNELS_MATMUL_RING_H
#define BITLANE_KERNELS_MATMUL_RING_H

#include "boxes.h"
#include "matmul_plan.h"

// One block's part of a product, and how far it has come.
typedef struct tile_ring {
    const matmul_plan *plan;
    size_t first_row, first_vector;
    unsigned rows, vectors;
    unsigned first_tile; // The walk starts here, and wraps round at the end of the rows.
    unsigned stage, lap; // Where the tile in hand is.
} tile_ring;

BL_DEVICE uint64_t *mbarrier_of(unsigned stage) {
    return (uint64_t *)block_memory() + stage;
}

BL_DEVICE uint8_t *stage_of(const matmul_plan *plan, unsigned stage) {
    return block_memory() + RING_HEADER + stage * plan->stage_size;
}

BL_DEVICE bool is_mapped(const matmul_plan *plan) {
    return HAS_BULK_COPIES && plan->mapped_size > 0;
}

BL_DEVICE unsigned tile_at(const tile_ring *ring, unsigned step) {
    const unsigned tile = ring->first_tile + step;
    return tile < ring->plan->tiles ? tile : tile - ring->plan->tiles;
}

// This reads nothing that an earlier kernel can have written, so it need not wait for one.
template <unsigned WIDTH> BL_DEVICE tile_ring open_ring(const matmul_plan *plan, unsigned vectors) {
    tile_ring ring = {};
    ring.plan = plan;
    ring.first_row = (size_t)(blockIdx.x / plan->groups) * plan->band;
    ring.first_vector = (size_t)(blockIdx.x % plan->groups) * vectors;
    ring.rows = tile_length(ring.first_row, plan->matrix.count, plan->band);
    ring.vectors = tile_length(ring.first_vector, plan->x.count, vectors);
    ring.first_tile = plan->staggered ? blockIdx.x / plan->groups % plan->tiles : 0;
    if (is_mapped(plan)) {
        if (threadIdx.x == 0) {
            prefetch_box(&plan->matrix_map, ring.first_row, (size_t)ring.first_tile * WIDTH);
            prefetch_map(&plan->x_map);
            for (unsigned stage = 0; stage < plan->stages; stage++)
                open_mbarrier(mbarrier_of(stage));
        }
        __syncthreads();
    }
    return ring;
}

// Starts the tile for a step of the walk on its way to a stage, if there is such a step.
template <unsigned WIDTH, unsigned X_WIDTH>
BL_DEVICE void start_tile(const tile_ring *ring, unsigned stage, unsigned step) {
    const matmul_plan *const plan = ring->plan;
    uint8_t *const rows = stage_of(plan, stage), *const vectors = rows + plan->x_at;
    const size_t tile = tile_at(ring, step);
    if (is_mapped(plan)) {
        if (step < plan->tiles && is_elected()) {
            expect_bytes(mbarrier_of(stage), plan->mapped_size);
            start_mapped_box(rows, &plan->matrix_map, ring->first_row, tile * WIDTH,
                             mbarrier_of(stage));
            start_mapped_box(vectors, &plan->x_map, ring->first_vector, tile * X_WIDTH,
                             mbarrier_of(stage));
        }
        return;
    }
    if (step < plan->tiles) {
        start_box<WIDTH>(rows, plan->matrix, ring->first_row, ring->rows, tile * WIDTH);
        start_box<X_WIDTH>(vectors, plan->x, ring->first_vector, ring->vectors, tile * X_WIDTH);
    }
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800 // Each step's copies are a group, even if empty.
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

// Waits for the tile in hand, and returns its stage.
BL_DEVICE const uint8_t *wait_for_tile(const tile_ring *ring) {
    if (is_mapped(ring->plan)) {
        wait_for_bytes(mbarrier_of(ring->stage), ring->lap);
    } else {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800 // The number of later groups must be a constant.
        static_assert(MOST_STAGES == 3, "there is a wait for each size of ring");
        if (ring->plan->stages == 3)
            asm volatile("cp.async.wait_group 2;" ::: "memory");
        else if (ring->plan->stages == 2)
            asm volatile("cp.async.wait_group 1;" ::: "memory");
        else
            asm volatile("cp.async.wait_group 0;" ::: "memory");
#endif
        __syncthreads();
    }
    return stage_of(ring->plan, ring->stage);
}

// Gives up this step's tile, and sends for a later one in its place.
template <unsigned WIDTH, unsigned X_WIDTH>
BL_DEVICE void release_tile(tile_ring *ring, unsigned step) {
    __syncthreads();
    start_tile<WIDTH, X_WIDTH>(ring, ring->stage, step + ring->plan->stages);
    if (++ring->stage == ring->plan->stages)
        ring->stage = 0, ring->lap++;
}

#endif
