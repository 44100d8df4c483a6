// Chooses the CPU path, once, and how it reads from memory.
#include "path.h"

#include <bitlane/array.h>

#include <stdatomic.h>
#include <stdlib.h>

#ifdef BL_HAVE_X86_PATHS
#include <cpuid.h>

static bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

// A path needs its instructions, and a system that saves its registers when it switches threads.
static const bl_path *widest_path(void) {
    enum { YMM_STATE = 0x06, ZMM_STATE = 0xE0 };
    unsigned eax = 0, ebx = 0, ecx = 0, edx = 0, saved = 0;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) ||
        !has_all(ecx, bit_OSXSAVE | bit_AVX | bit_FMA | bit_F16C))
        return &bl_portable_path;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(edx) : "c"(0));
    if (!__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) || !has_all(ebx, bit_AVX2) ||
        !has_all(saved, YMM_STATE))
        return &bl_portable_path;
    if (!has_all(ebx, bit_AVX512F | bit_AVX512BW) || !has_all(ecx, bit_AVX512VNNI) ||
        !has_all(saved, ZMM_STATE))
        return &bl_avx2_path;
    return &bl_avx512_path;
}

static bool is_capped_at(const bl_path *path) {
    const char *const cap = getenv("BITLANE_CPU");
    return cap && strcmp(cap, path->name) == 0;
}

static const bl_path *choose(void) {
    const bl_path *const widest =
        is_capped_at(&bl_portable_path) ? &bl_portable_path : widest_path();
    return widest == &bl_avx512_path && is_capped_at(&bl_avx2_path) ? &bl_avx2_path : widest;
}

static bool is_intel(void) {
    unsigned maker = 0;
    return __get_cpuid_max(0, &maker) > 0 && maker == signature_INTEL_ebx;
}
#else
static const bl_path *choose(void) {
    return &bl_portable_path;
}

static bool is_intel(void) {
    return false;
}
#endif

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

// Each is the best that was measured, on a Xeon and on Zen 3, and costs the other up to a quarter.
// Asking for the maker takes microseconds in a virtual machine, so only a long call does.
bl_fetching bl_best_fetching(bool streaming) {
    return streaming && is_intel()
               ? (bl_fetching){.runs = 6, .near = 1024, .far = 1536, .spare_the_reads = true}
               : (bl_fetching){.runs = 4, .near = 256, .far = 512};
}

const char *bl_cpu_path(void) {
    return bl_chosen_path()->name;
}
