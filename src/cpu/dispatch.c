// Chooses the CPU path, once.
#include "task.h"

#include <bitlane/array.h>

#include <stdatomic.h>
#include <stdlib.h>

static const bl_path portable = {"portable", bl_portable_run};

#ifdef BL_HAVE_AVX2
#include <cpuid.h>

static const bl_path avx2 = {"avx2", bl_avx2_run};

// The path needs AVX2, FMA and F16C, and a system that saves the wide registers.
static bool has_avx2(void) {
    enum { SAVES_XMM_AND_YMM = 6 };
    const unsigned needed = bit_OSXSAVE | bit_AVX | bit_FMA | bit_F16C;
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) || (ecx & needed) != needed)
        return false;
    __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    if ((eax & SAVES_XMM_AND_YMM) != SAVES_XMM_AND_YMM)
        return false;
    return __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) && (ebx & bit_AVX2);
}
#endif

static const bl_path *choose(void) {
    const char *const cap = getenv("BITLANE_CPU");
    if (cap && strcmp(cap, portable.name) == 0)
        return &portable;
#ifdef BL_HAVE_AVX2
    if (has_avx2())
        return &avx2;
#endif
    return &portable;
}

//! [chosen]
const bl_path *bl_chosen_path(void) {
    // Threads that arrive together all choose the same constant, so none needs to wait.
    static const bl_path *_Atomic chosen;
    const bl_path *path = atomic_load_explicit(&chosen, memory_order_relaxed);
    if (!path) {
        path = choose();
        atomic_store_explicit(&chosen, path, memory_order_relaxed);
    }
    return path;
}
//! [chosen]

const char *bl_cpu_path(void) {
    return bl_chosen_path()->name;
}
