#include "trial.h"

#include <fenv.h>
#include <stdlib.h>

void check_output(call c, const void *src, const void *extra, const void *expected) {
    run_trial(c, (arrays){.of = {expected, src, extra}}, (placement){0});
}

void fetch_output(call c, const void *src, const void *extra, void *output) {
    run_placed(c, (arrays){.of = {NULL, src, extra}}, (placement){0}, output);
}

void check_model(call c, const void *src, const void *extra) {
    void *const expected = model_output(c, src, extra);
    interval *const allowed = model_bounds(c, src, extra);
    run_trial(c, (arrays){.of = {expected, src, extra}, allowed}, (placement){0});
    free(allowed);
    free(expected);
}

/* The first call is in an odd float mode too, which any threads that it starts will inherit. */
static void check_aligned_and_not(call c, arrays a) {
    const placement odd = {
        .offset = {alignment_of(c, DST), 3 * alignment_of(c, SRC), alignment_of(c, EXTRA)},
        .mode = {FE_UPWARD, true}};
    run_trial(c, a, odd);
    run_trial(c, a, (placement){0});
    free_arrays(a);
}

void check_seeded(call c) {
    check_aligned_and_not(c, seeded_arrays(c));
}

/* The oracle is slow, so the arrays repeat, with a period that no loop's stride shares. */
static arrays repeating_arrays(call c) {
    call period = c;
    call rest = c;
    period.n = is_scaled(c) ? c.row * (c.row < 1000 ? 4 * 53 : 4) : fewest_columns(c.format) * 211;
    rest.n = c.n % period.n;
    const arrays once = seeded_arrays(period);
    arrays a = {0};
    for (role r = DST; r < ROLE_COUNT; r++) {
        uint8_t *const array = allocate(size_of(c, r));
        for (size_t i = 0; i < c.n / period.n; i++)
            memcpy(array + i * size_of(period, r), once.of[r], size_of(period, r));
        void *const output = r == DST ? model_output(rest, once.of[SRC], once.of[EXTRA]) : NULL;
        memcpy(array + size_of(c, r) - size_of(rest, r), output ? output : once.of[r],
               size_of(rest, r));
        free(output);
        a.of[r] = array;
    }
    free_arrays(once);
    return a;
}

void check_moving(call c, size_t bytes) {
    c.n = 1024;
    c.n = (bytes * 1024 / (size_of(c, DST) + size_of(c, SRC))) | 0x2B; // A ragged end.
    c.n -= c.n % granule_of(c);
    const bool by_element = !is_reduction(c) && !is_product(c) && c.row != WHOLE_ARRAY;
    check_aligned_and_not(c, by_element ? repeating_arrays(c) : seeded_arrays(c));
}

void check_long(call c) {
    check_moving(c, backend == SIMULATOR ? 100000 : 1000000);
}

void check_float_modes(call c) {
    static const float_mode modes[] = {
        {FE_UPWARD, true}, {FE_DOWNWARD, false}, {FE_TOWARDZERO, false}, {FE_TONEAREST, true}};
    const arrays a = seeded_arrays(c);
    for (size_t i = 0; i < COUNT(modes); i++)
        run_trial(c, a, (placement){.mode = modes[i]});
    free_arrays(a);
}

void for_each_function_and_format(void (*check)(call)) {
    for (operation op = PACK; op < OPERATION_COUNT; op++) {
        call c = typical_call(op);
        if (!kinds_taken(c) && (op != COPY_STRUCTS || backend != CPU))
            check(c);
        for (c.format = 0; bl_describe(c.format); c.format++) {
            c.row = is_scaled(c) ? 16 : 2 * fewest_columns(c.format);
            c.n = is_product(c) ? 8 : 2 * fewest_columns(c.format);
            if (takes_format(c, c.format))
                check(c);
        }
    }
}
