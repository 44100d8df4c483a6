// How matvec.cu shares a matrix among blocks of threads, and what each keeps in shared memory.
#ifndef BITLANE_KERNELS_MATVEC_PLAN_H
#define BITLANE_KERNELS_MATVEC_PLAN_H

#include "products.h"
#include "tile.h"

enum {
    MOST_SPANS = 1024, // In a row, since each needs a thread.
    PAIR = 2,          // The rows that a team takes in a round. One's delays hide the other's.
    MOST_ROUNDS = 6,
    MOST_TEAMED = 512,   // The most threads in a block that has several teams.
    PLACE_GROUP = 64,    // Threads take their places two warps at a time.
    PREFETCHED = 7 << 20 // Bytes of the matrix. More slows the kernels before this one.
};

typedef struct matvec_plan {
    unsigned threads, shared;                 // Of a block.
    unsigned spans;                           // In a row,
    unsigned team_size;                       // and that rounded up to a multiple of four.
    unsigned round, band;                     // The rows in one of each.
    unsigned log_adders;                      // Of the lanes that add up one row's products.
    unsigned resident;                        // The blocks that the GPU holds at once,
    unsigned prefetch_size;                   // and the bytes that each of them asks for early.
    unsigned flight;                          // The rounds whose rows may be on their way at once.
    unsigned x_at, products_at, mbarriers_at; // In shared memory, after the band.
} matvec_plan;

// The sizes of a block with this many teams and rounds.
static inline matvec_plan matvec_block(unsigned spans, unsigned span_size, unsigned teams,
                                       unsigned rounds) {
    matvec_plan plan = {};
    plan.spans = spans;
    plan.team_size = round_up(spans, 4);
    plan.threads = round_up(teams * plan.team_size, PLACE_GROUP);
    plan.round = teams * PAIR;
    plan.band = plan.round * rounds;
    plan.x_at = STAGE_SIZE(plan.band * spans * span_size);
    plan.products_at = plan.x_at + STAGE_SIZE(plan.team_size * (unsigned)sizeof(bl_q8_0));
    plan.mbarriers_at = plan.products_at + plan.band * plan.team_size * (unsigned)sizeof(float);
    plan.shared = plan.mbarriers_at + rounds * (unsigned)sizeof(uint64_t);
    return plan;
}

// Roughly how long the busiest multiprocessor takes, counted in rounds of one thread. The weights
// are those that chose best among 180 shapes on an H100.
static inline size_t matvec_cost(matvec_plan plan, size_t rows, unsigned span_size, machine gpu) {
    const size_t share = bl_word_count(bl_word_count(rows, plan.band), gpu.processors);
    const size_t rounds = plan.band / plan.round;
    // Unpacking x and adding up are worth two rounds, but 8-bit weights leave time to spare.
    const size_t overhead = span_size < BL_BLOCK ? 2 : 0;
    size_t work = share * plan.threads * (rounds + overhead);
    // Where blocks take turns, one's start and end should be hidden by the others' work.
    const unsigned together = blocks_at_once(gpu, plan.threads, plan.shared) / gpu.processors;
    if (share > together && together == 1)
        work += work / 2;
    if (share > together && rounds > 3)
        work += work / 4;
    // A block's rounds come one after another, and blocks beyond a few are slow to start.
    return work + 1000 * rounds + (share > 8 ? 200 * (share - 8) : 0);
}

// Tries every block that fits. False if none does.
static inline bool choose_matvec_block(matvec_plan *best, product job, unsigned span_size,
                                       machine gpu) {
    if (job.spans == 0 || job.spans > MOST_SPANS)
        return false;
    const unsigned spans = (unsigned)job.spans, team_size = round_up(spans, 4);
    const unsigned fewest = round_up(team_size, PLACE_GROUP);
    size_t least = SIZE_MAX;
    for (unsigned threads = fewest; threads == fewest || threads <= MOST_TEAMED;
         threads += PLACE_GROUP) {
        for (unsigned rounds = 1; rounds <= MOST_ROUNDS; rounds++) {
            const matvec_plan plan = matvec_block(spans, span_size, threads / team_size, rounds);
            const size_t cost = matvec_cost(plan, job.rows, span_size, gpu);
            // Every row needs a thread to add it up.
            if (plan.shared <= gpu.shared && plan.band <= plan.threads && cost < least)
                least = cost, *best = plan;
        }
    }
    return least != SIZE_MAX;
}

static inline bool plan_matvec(matvec_plan *plan, product job, unsigned span_size, machine gpu) {
    if (!choose_matvec_block(plan, job, span_size, gpu))
        return false;
    // Each adder takes eight products or more, and all the band's rows are added up at once.
    while (plan->log_adders < 5 && 8u << plan->log_adders < plan->team_size &&
           2 * plan->band << plan->log_adders <= plan->threads)
        plan->log_adders++;

    const size_t blocks = bl_word_count(job.rows, plan->band);
    const unsigned room = blocks_at_once(gpu, plan->threads, plan->shared);
    plan->resident = blocks < room ? (unsigned)blocks : room;
    plan->prefetch_size = PREFETCHED / plan->resident;
    // A block's first rows must not queue behind its last, unless other blocks have work meanwhile.
    const unsigned rounds = plan->band / plan->round;
    plan->flight = blocks <= room ? (rounds + 2) / 3 : room <= 2 * gpu.processors ? 2 : rounds;
    plan->shared = shared_to_spread(gpu, blocks, plan->shared);
    return true;
}

#endif
