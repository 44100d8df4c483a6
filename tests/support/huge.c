/* Arrays of 2^32 zeros and then a tail of seeded input. */
#include "trial.h"

#include <stdlib.h>

enum { EDGE = 1 << 20 };

void check_huge(call c) {
    // The tail starts at element 2^32, so an index that wraps would confuse it with the head.
    const size_t per_row = is_product(c) || c.op == COPY_STRUCTS ? c.row : 1;
    call body = c;
    call tail = c;
    body.n = ((size_t)1 << 32) / per_row;
    tail.n = per_row > 1 ? 11 : 10007 - 10007 % granule_of(c);
    c.n = body.n + tail.n;

    pointers p = {.workspace = shared_workspace()};
    const arrays at_tail = seeded_arrays(tail);
    size_t tail_start[ROLE_COUNT];
    for (role r = DST; r < ROLE_COUNT && size_of(c, r); r++) {
        p.to[r] = backend_allocate_huge(size_of(c, r), EDGE);
        if (!p.to[r])
            cr_skip_test("%s needs more memory than there is", describe(c));
        tail_start[r] = size_of(c, r) - size_of(tail, r);
        if (is_written(c, r)) {
            backend_fill(p.to[r], CANARY, size_of(tail, r));
            backend_fill(p.to[r] + tail_start[r], CANARY, size_of(tail, r));
        } else {
            backend_upload(p.to[r] + tail_start[r], at_tail.of[r], size_of(tail, r));
        }
    }

    run(c, &p, (float_mode){0});

    uint8_t *const seen = allocate(size_of(tail, DST));
    backend_download(seen, p.to[DST] + size_of(c, DST) - size_of(tail, DST), size_of(tail, DST));
    compare_output(tail, at_tail, (placement){0}, seen);
    if (is_written(c, EXTRA)) {
        backend_download(seen, p.to[EXTRA] + size_of(c, EXTRA) - size_of(tail, EXTRA),
                         size_of(tail, EXTRA));
        compare_scales(tail, at_tail, (placement){0}, seen);
    }
    if (!is_reduction(c)) {
        void *const zeros = memset(allocate(EDGE), 0, EDGE);
        const void *const extra =
            size_of(c, EXTRA) > size_of(tail, EXTRA) ? zeros : at_tail.of[EXTRA];
        const arrays at_head = {.of = {model_output(tail, zeros, extra), zeros, extra}};
        backend_download(seen, p.to[DST], size_of(tail, DST));
        compare_output(tail, at_head, (placement){0}, seen);
        free((void *)at_head.of[DST]);
        free(zeros);
    }
    free(seen);
    free_arrays(at_tail);
    for (role r = DST; r < ROLE_COUNT && p.to[r]; r++)
        backend_free_huge(p.to[r], size_of(c, r));
}
