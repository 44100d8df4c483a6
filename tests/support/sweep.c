/* Every length at every misalignment. */
#include "trial.h"

#include <stdlib.h>

/* The placements tried for each length, besides one for each misalignment. */
enum { ALL_AT_START, ALL_AT_END, SOURCES_AT_END, DESTINATION_AT_END, SPECIAL_PLACEMENTS };

/* On the GPU, allocating is slow: only one trial in this many gets allocations of its own. */
enum { GPU_ISOLATION = 401 };

/* Twice the widest access on the CPU, and the widest on the device. */
static size_t misalignments(void) {
    return backend == CPU ? 64 : 16;
}

static placement nth_placement(call c, size_t nth) {
    placement where = {.guard_start = nth == ALL_AT_START, .exact = true};
    for (role r = DST; r < ROLE_COUNT; r++) {
        size_t offset = 0;
        if (nth >= SPECIAL_PLACEMENTS) // Each array meets every offset; the pairs shift with n.
            offset = nth + r * (c.n / granule_of(c) + c.n / misalignments());
        else if (nth == ALL_AT_END || nth == (r == DST ? DESTINATION_AT_END : SOURCES_AT_END))
            offset = -size_of(c, r);
        offset %= misalignments();
        where.offset[r] = offset - offset % alignment_of(c, r);
    }
    return where;
}

/*
 * Trials that share their allocations and their copies, for the GPU. Each source is uploaded once
 * at each offset, and each trial gets a slot of canaries to write in.
 */
typedef struct batch {
    size_t slot[ROLE_COUNT];
    uint8_t *memory[ROLE_COUNT];
    size_t size[ROLE_COUNT];
    uint8_t *image; /* of the destination slots, on the host */
} batch;

enum { MARGIN = 64 };

static batch batch_open(call longest, arrays a, size_t trials) {
    batch b;
    for (role r = DST; r < ROLE_COUNT; r++) {
        b.slot[r] = (size_of(longest, r) / MARGIN + 4) * MARGIN;
        b.size[r] = b.slot[r] * (r == DST ? trials : misalignments());
        b.memory[r] = backend_allocate(b.size[r], false);
        backend_fill(b.memory[r], CANARY, b.size[r]);
        for (size_t offset = 0; r != DST && offset < misalignments(); offset++)
            backend_upload(b.memory[r] + offset * b.slot[r] + offset, a.of[r], size_of(longest, r));
    }
    b.image = allocate(b.size[DST]);
    return b;
}

static void batch_run(const batch *b, size_t index, call c, placement where) {
    pointers p = {.workspace = shared_workspace()};
    p.to[DST] = b->memory[DST] + index * b->slot[DST] + MARGIN + where.offset[DST];
    for (role r = SRC; r < ROLE_COUNT; r++)
        p.to[r] = b->memory[r] + where.offset[r] * b->slot[r] + where.offset[r];
    run(c, &p, where.mode);
}

static void batch_compare(const batch *b, size_t index, call c, arrays a, placement where) {
    const uint8_t *const slot = b->image + index * b->slot[DST];
    const size_t start = MARGIN + where.offset[DST];
    const size_t end = start + size_of(c, DST);
    compare_canaries(c, where, slot, start);
    compare_output(c, a, where, slot + start);
    compare_canaries(c, where, slot + end, b->slot[DST] - end);
}

static void batch_close(batch *b) {
    for (role r = DST; r < ROLE_COUNT; r++)
        backend_free(b->memory[r], b->size[r]);
    free(b->image);
}

static size_t stride(void) {
    const char *const text = getenv("BITLANE_TEST_STRIDE");
    const size_t k = text ? strtoul(text, NULL, 10) : 1;
    return k > 0 ? k : 1;
}

/* A shorter call reads a prefix of the longest one's input, so only its output is made anew. */
static void shorten(call *c, arrays *a, size_t n) {
    if (c->n == n)
        return;
    c->n = n;
    free((void *)a->of[DST]);
    a->of[DST] = model_output(*c, a->of[SRC], a->of[EXTRA]);
    if (c->op == MATMUL) { // Each vector's results have moved.
        free((void *)a->allowed);
        a->allowed = model_bounds(*c, a->of[SRC], a->of[EXTRA]);
    }
}

void check_every_length(call c) {
    const size_t placements = SPECIAL_PLACEMENTS + misalignments();
    const size_t granule = granule_of(c);
    const size_t trials = (c.n / granule + 1) * placements;
    arrays a = seeded_arrays(c);

    // Each sweep of a test starts at another trial, so that thinned sweeps differ from each other.
    static size_t sweeps;
    sweeps++;

    size_t step = stride();
    if (backend == GPU) {
        const size_t first = sweeps % step;
        batch b = batch_open(c, a, trials / step + 1);
        for (size_t t = first; t < trials; t += step) {
            call shorter = c;
            shorter.n = t / placements * granule;
            batch_run(&b, t / step, shorter, nth_placement(shorter, t % placements));
        }
        backend_download(b.image, b.memory[DST], b.size[DST]);
        for (size_t t = first; t < trials; t += step) {
            shorten(&c, &a, t / placements * granule);
            batch_compare(&b, t / step, c, a, nth_placement(c, t % placements));
        }
        batch_close(&b);
        step = GPU_ISOLATION;
    }
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): length 0 alone makes `placements` trials.
    for (size_t t = sweeps % step % trials; t < trials; t += step) {
        shorten(&c, &a, t / placements * granule);
        run_trial(c, a, nth_placement(c, t % placements));
    }
    free_arrays(a);
}
