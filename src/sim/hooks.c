// The calls that a compiler puts into traced code. We borrow the instrumentation of
// ThreadSanitizer, UBSan and coverage, and answer it ourselves, without their run times.
//
// Host code in a traced file calls these too, and passes straight through.
#include "access.h"

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)

// Weak, so that a program which does have a sanitizer's run time still links.
#define HOOK BL_API __attribute__((weak))

HOOK void __tsan_init(void) {}

// The path of calls, and the spot in the last, tell the scheduler how far a lane has come.

static uintptr_t exit_spot; // Where a function last said that it ends.

HOOK void __tsan_func_entry(void *return_address) {
    sim_thread *const self = bl_sim_running;
    if (!self)
        return;
    *spot_of(self) = (uintptr_t)return_address;
    self->depth++;
    *spot_of(self) = 0;
}

HOOK void __tsan_func_exit(void) {
    sim_thread *const self = bl_sim_running;
    if (!self)
        return;
    settle_store();
    if (self->depth == self->owed_depth)
        bl_sim_pay_pause(self);
    self->depth--;
    exit_spot = CALLER;
}

// Called at the start of each basic block.
HOOK void __sanitizer_cov_trace_pc(void) {
    sim_thread *const self = bl_sim_running;
    // gcc reports a function's last block just after its end, where it would pass for the caller's.
    enum { EPILOGUE_BYTES = 24 };
    if (!self || CALLER - exit_spot < EPILOGUE_BYTES)
        return;
    settle_store();
    self->branches++;
    take_steps(1);
    // A jump backward ends a pass of a loop. Lanes that are still in that pass catch up.
    const uintptr_t previous = *spot_of(self);
    if (CALLER <= previous) {
        bl_sim_pay_pause(self);
        self->owed_spot = previous + 1;
        self->owed_depth = self->depth;
    }
    *spot_of(self) = CALLER;
}

static void access(uintptr_t spot, sim_intent intent, const void *address, size_t size,
                   size_t width) {
    if (bl_sim_running)
        bl_sim_access(bl_sim_running, spot, intent, address, size, width);
}

#define SIZED_HOOKS(kind, size, width)                                                             \
    HOOK void __tsan_##kind##read##size(void *address) {                                           \
        access(CALLER, SIM_LOAD, address, size, width);                                            \
    }                                                                                              \
    HOOK void __tsan_##kind##write##size(void *address) {                                          \
        access(CALLER, SIM_STORE, address, size, width);                                           \
    }

SIZED_HOOKS(, 1, 1)
SIZED_HOOKS(, 2, 2)
SIZED_HOOKS(, 4, 4)
SIZED_HOOKS(, 8, 8)
SIZED_HOOKS(, 16, 16)
SIZED_HOOKS(unaligned_, 2, 1)
SIZED_HOOKS(unaligned_, 4, 1)
SIZED_HOOKS(unaligned_, 8, 1)
SIZED_HOOKS(unaligned_, 16, 1)

// The largest power of two, up to `limit`, that divides `size`.
static size_t piece_width(size_t size, size_t limit) {
    return (size | limit) & ~((size | limit) - 1);
}

// gcc reports a struct as a range when no single access can move it. Its members' width is lost,
// so we take them for words, or for less where words would have made it a sized access.
static size_t member_width(size_t size) {
    return size == 2 || size == 4 ? size / 2 : piece_width(size, 4);
}

static uintptr_t range_spot; // Of the latest range that is large enough to be copied by a call.

static void access_range(uintptr_t spot, sim_intent intent, const void *address, size_t size) {
    if (!bl_sim_running)
        return;
    access(spot, intent, address, size, member_width(size));
    range_spot = size > 64 ? spot : 0;
}

HOOK void __tsan_read_range(void *address, size_t size) {
    access_range(CALLER, SIM_LOAD, address, size);
}

HOOK void __tsan_write_range(void *address, size_t size) {
    access_range(CALLER, SIM_STORE, address, size);
}

// clang's struct copies. The type is lost, so one that could be a vector is taken for one.
BL_API void *bl_sim_copy_struct(void *dst, const void *src, size_t size) {
    const size_t width = piece_width(size, 16) == size ? size : piece_width(size, 4);
    access(CALLER, SIM_LOAD, src, size, width);
    access(CALLER, SIM_STORE, dst, size, width);
    return memmove(dst, src, size);
}

// gcc reports a large struct as a range, and a few instructions later calls memcpy or memset.
static bool repeats_range(uintptr_t spot) {
    enum { FEW_INSTRUCTIONS = 48 };
    return spot - range_spot < FEW_INSTRUCTIONS;
}

// nvcc copies byte by byte when it cannot see the alignment, which is how memcpy is counted.
void *bl_sim_memcpy(void *dst, const void *src, size_t size) {
    if (bl_sim_running && !repeats_range(CALLER)) {
        access(CALLER, SIM_LOAD, src, size, 1);
        access(CALLER, SIM_STORE, dst, size, 1);
    }
    return memmove(dst, src, size);
}

BL_API void *bl_sim_memset(void *dst, int byte, size_t size) {
    if (bl_sim_running && !repeats_range(CALLER))
        access(CALLER, SIM_STORE, dst, size, 1);
    return memset(dst, byte, size);
}

// UBSan's descriptions of a source line, a type, and the checks that failed.

typedef struct ubsan_line {
    const char *file;
    uint32_t line, column;
} ubsan_line;

typedef struct ubsan_type {
    uint16_t kind;
    uint16_t info; // For an integer: twice the logarithm of its bits, plus 1 if it is signed.
    char name[];
} ubsan_type;

typedef struct ubsan_mismatch {
    ubsan_line line;
    const ubsan_type *type;
    uint8_t log_alignment;
} ubsan_mismatch;

typedef struct ubsan_bounds {
    ubsan_line line;
    const ubsan_type *array, *index;
} ubsan_bounds;

BL_API void bl_sim_misaligned(const ubsan_mismatch *check, const void *address) {
    if (bl_sim_running)
        bl_sim_stop_misaligned(address, (size_t)1 << check->log_alignment, check->type->name);
}

BL_API void bl_sim_bad_index(const ubsan_bounds *check, uintptr_t index) {
    enum { SIGNED_32_BITS = 2 * 5 + 1 };
    if (bl_sim_running)
        bl_sim_stop_bad_index(check->index->info == SIGNED_32_BITS ? (int32_t)index
                                                                   : (int64_t)index,
                              check->array->name);
}

// The one built-in atomic that the primitives use: see bl_atomic_replace(). gcc calls the first
// form and clang the second. Any other is no CUDA, and fails to link.

// NOLINTNEXTLINE(readability-non-const-parameter): the built-in writes to `expected`.
HOOK int __tsan_atomic32_compare_exchange_strong(uint32_t *address, uint32_t *expected,
                                                 uint32_t desired, int order, int failure_order) {
    (void)order, (void)failure_order;
    bl_sim_begin_atomic(CALLER, address, sizeof *address);
    return __atomic_compare_exchange_n(address, expected, desired, false, __ATOMIC_SEQ_CST,
                                       __ATOMIC_SEQ_CST);
}

HOOK uint32_t __tsan_atomic32_compare_exchange_val(uint32_t *address, uint32_t expected,
                                                   uint32_t desired, int order, int failure_order) {
    (void)order, (void)failure_order;
    bl_sim_begin_atomic(CALLER, address, sizeof *address);
    return __sync_val_compare_and_swap(address, expected, desired);
}

// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
