// The ring of stages through which matmul.cu walks along a band of rows. While the warps work on
// the tile in one stage, the next tiles are on their way to the others.
//
// A tile is two boxes: SPANS spans of the band's rows, and as many blocks of its vectors.
#ifndef BITLANE_KERNELS_MATMUL_RING_H
#define BITLANE_KERNELS_MATMUL_RING_H

#include "boxes.h"
#include "matmul_plan.h"

// What the ring keeps in front of its stages.
typedef struct __align__(128) ring_header {
    uint64_t mbarriers[MOST_STAGES];
    unsigned releases[MOST_STAGES]; // How many times a warp has finished with each stage.
}
ring_header;

static_assert(sizeof(ring_header) == RING_HEADER, "the plan leaves room for the header");

template <unsigned SPANS, unsigned SPAN_SIZE> struct tile_ring {
    const matmul_plan *plan;
    size_t first_row, first_vector;
    unsigned rows, vectors;
    unsigned stage, lap; // Where the tile in hand is.
};

BL_DEVICE ring_header *header(void) {
    return (ring_header *)block_memory();
}

BL_DEVICE uint8_t *stage_of(const matmul_plan *plan, unsigned stage) {
    return block_memory() + RING_HEADER + stage * plan->stage_size;
}

BL_DEVICE bool is_mapped(const matmul_plan *plan) {
    return HAS_BULK_COPIES && plan->mapped_size > 0;
}

// One thread starts the tile that begins at `span`, if there is one.
template <unsigned SPANS, unsigned SPAN_SIZE>
BL_DEVICE void start_mapped_tile(tile_ring<SPANS, SPAN_SIZE> ring, unsigned stage, unsigned span) {
    const matmul_plan *const plan = ring.plan;
    if (span >= plan->spans)
        return;
    uint8_t *const boxes = stage_of(plan, stage);
    uint64_t *const mbarrier = &header()->mbarriers[stage];
    expect_bytes(mbarrier, plan->mapped_size);
    start_mapped_box(boxes + plan->x_at, &plan->x_map, ring.first_vector, span * sizeof(bl_q8_0),
                     mbarrier);
    start_mapped_box(boxes, &plan->matrix_map, ring.first_row, (size_t)span * SPAN_SIZE, mbarrier);
}

// The same, by the whole block. Its copies are one group, even if there are none.
template <unsigned SPANS, unsigned SPAN_SIZE>
BL_DEVICE void start_tile(tile_ring<SPANS, SPAN_SIZE> ring, unsigned stage, unsigned span) {
    const matmul_plan *const plan = ring.plan;
    if (span < plan->spans) {
        uint8_t *const boxes = stage_of(plan, stage);
        start_box<SPANS * SPAN_SIZE>(boxes, plan->matrix, ring.first_row, ring.rows,
                                     (size_t)span * SPAN_SIZE);
        start_box<SPANS * sizeof(bl_q8_0)>(boxes + plan->x_at, plan->x, ring.first_vector,
                                           ring.vectors, span * sizeof(bl_q8_0));
    }
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

// This touches no global memory, so it can be done before the previous kernel has ended.
BL_DEVICE void open_ring(const matmul_plan *plan) {
    if (!is_mapped(plan))
        return;
    if (threadIdx.x < plan->stages) {
        open_mbarrier(&header()->mbarriers[threadIdx.x]);
        header()->releases[threadIdx.x] = 0;
        prefetch_map(threadIdx.x % 2 ? &plan->matrix_map : &plan->x_map);
    }
    __syncthreads();
}

template <unsigned SPANS, unsigned SPAN_SIZE>
BL_DEVICE void fill_ring(tile_ring<SPANS, SPAN_SIZE> ring) {
#pragma unroll 1
    for (unsigned stage = 0; stage < ring.plan->stages; stage++) {
        if (!is_mapped(ring.plan))
            start_tile(ring, stage, stage * SPANS);
        else if (threadIdx.x == 0) {
            if (stage == ring.plan->early)
                wait_for_bytes(&header()->mbarriers[0], 0);
            start_mapped_tile(ring, stage, stage * SPANS);
        }
    }
    __syncwarp();
}

// Waits for the tile in hand, and returns its stage.
template <unsigned SPANS, unsigned SPAN_SIZE>
BL_DEVICE const uint8_t *wait_for_tile(tile_ring<SPANS, SPAN_SIZE> ring) {
    if (is_mapped(ring.plan)) {
        wait_for_bytes(&header()->mbarriers[ring.stage], ring.lap);
    } else {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
        if (ring.plan->stages > 1) // Then the latest group is a later tile.
            asm volatile("cp.async.wait_group 1;" ::: "memory");
        else
            asm volatile("cp.async.wait_group 0;" ::: "memory");
#endif
        __syncthreads();
    }
    return stage_of(ring.plan, ring.stage);
}

// Gives up the tile in hand, which begins at `span`. Its stage is filled again when every warp has.
template <unsigned SPANS, unsigned SPAN_SIZE>
BL_DEVICE void release_tile(tile_ring<SPANS, SPAN_SIZE> *ring, unsigned span) {
    const unsigned next = span + ring->plan->stages * SPANS;
    if (next < ring->plan->spans && is_mapped(ring->plan)) {
        // No warp waits for another: whichever comes last starts the copy.
        __syncwarp();
        if (bl_lane() == 0) {
            __threadfence_block();
            if (atomicAdd(&header()->releases[ring->stage], 1) % WARPS == WARPS - 1) {
                __threadfence_block();
                start_mapped_tile(*ring, ring->stage, next);
            }
        }
        __syncwarp();
    } else if (!is_mapped(ring->plan)) {
        __syncthreads();
        start_tile(*ring, ring->stage, next);
    }
    if (++ring->stage == ring->plan->stages)
        ring->stage = 0, ring->lap++;
}

#endif
