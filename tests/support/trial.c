#include "trial.h"

#include <bitlane/cuda.h>
#include <fenv.h>
#include <stdlib.h>

void *allocate(size_t size) {
    void *const memory = malloc(size ? size : 1);
    if (!memory)
        abort();
    return memory;
}

arrays seeded_arrays(call c) {
    const void *const src = seeded_input(c, SRC);
    const void *const extra = is_written(c, EXTRA) ? model_scales(c, src) : seeded_input(c, EXTRA);
    const interval *const allowed = model_bounds(c, src, extra);
    return (arrays){{allowed ? middles_of(c, allowed) : model_output(c, src, extra), src, extra},
                    allowed};
}

void free_arrays(arrays a) {
    for (role r = DST; r < ROLE_COUNT; r++)
        free((void *)a.of[r]);
    free((void *)a.allowed);
}

void *shared_workspace(void) {
    static void *workspace;
    if (!workspace && backend != CPU) {
        workspace = backend_allocate(BL_CUDA_WORKSPACE_SIZE, false);
        backend_fill(workspace, 0x7F, BL_CUDA_WORKSPACE_SIZE); // Huge in every type.
    }
    return workspace;
}

/* C has no standard way to ask for flush-to-zero. */
static void flush_to_zero(void) {
#if defined(__x86_64__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040); // FTZ and DAZ
#elif defined(__aarch64__)
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | 1 << 24)); // FZ
#endif
}

/* A number that differs between any two modes, found by doing arithmetic in this one. */
static uint32_t mode_in_force(void) {
    static const volatile float one = 1;
    static const volatile float most_of_a_step = 0x1.8p-24F;
    static const volatile float tiny = 0x1p-140F;
    const volatile float results[] = {one + most_of_a_step, -one - most_of_a_step, tiny + tiny};
    return bits_of(results[0]) + 2 * bits_of(results[1]) + 4 * bits_of(results[2]);
}

void run(call c, const pointers *p, float_mode mode) {
    bl_status status;
    if (mode.rounding == FE_TONEAREST && !mode.flush_to_zero) {
        status = backend_call(&c, p);
    } else {
        fesetround(mode.rounding);
        if (mode.flush_to_zero)
            flush_to_zero();
        const uint32_t before = mode_in_force();
        status = backend_call(&c, p);
        const uint32_t after = mode_in_force();
        fesetenv(FE_DFL_ENV);
        cr_assert(after == before, "%s changed the caller's floating-point mode", describe(c));
    }
    if (status != BL_OK)
        cr_assert_fail("%s: %s\n%s", describe(c), bl_status_text(status), backend_diagnosis());
}

/* Copies out an array that the call wrote, and checks the canaries before and after it. */
static void collect(call c, role r, placement where, const uint8_t *memory, size_t size,
                    void *output) {
    const size_t before = where.offset[r], written = size_of(c, r);
    uint8_t *const seen = allocate(size);
    backend_download(seen, memory, size);
    compare_canaries(c, where, seen, before);
    memcpy(output, seen + before, written);
    compare_canaries(c, where, seen + before + written, size - before - written);
    free(seen);
}

void run_placed(call c, arrays a, placement where, void *output) {
    const size_t after = where.exact || backend == CPU ? 0 : 64;
    pointers p = {.workspace = shared_workspace()};
    uint8_t *memory[ROLE_COUNT] = {NULL};
    size_t size[ROLE_COUNT] = {0};
    const role roles = content_of(c, EXTRA) == NOTHING ? EXTRA : ROLE_COUNT;
    for (role r = DST; r < roles; r++) {
        size[r] = where.offset[r] + size_of(c, r) + (is_written(c, r) ? after : 0);
        memory[r] = backend_allocate(size[r], where.guard_start);
        p.to[r] = memory[r] + where.offset[r];
        if (is_written(c, r))
            backend_fill(memory[r], CANARY, size[r]);
        else
            backend_upload(p.to[r], a.of[r], size_of(c, r));
    }

    run(c, &p, where.mode);

    collect(c, DST, where, memory[DST], size[DST], output);
    if (is_written(c, EXTRA)) {
        void *const scales = allocate(size_of(c, EXTRA));
        collect(c, EXTRA, where, memory[EXTRA], size[EXTRA], scales);
        compare_scales(c, a, where, scales);
        free(scales);
    }
    for (role r = DST; r < roles; r++)
        if (!backend_free(memory[r], size[r]))
            cr_assert_fail("%s wrote past the end of an array", describe(c));
}

void run_trial(call c, arrays a, placement where) {
    void *const output = allocate(size_of(c, DST));
    run_placed(c, a, where, output);
    compare_output(c, a, where, output);
    free(output);
}
