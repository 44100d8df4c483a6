// CUDA's shuffles, votes, barriers and atomics, for the host compiler.
#ifndef BITLANE_SIM_SYNC_H
#define BITLANE_SIM_SYNC_H

#include <bitlane/sim/types.h>

// NOLINTBEGIN(bugprone-reserved-identifier): CUDA chose the names.

// Inlined even in unoptimised code, where each traced call would cost as much as the shuffle.
#define BL_SIM_SHUFFLE static inline __attribute__((always_inline))

// As in CUDA, a 64-bit number takes two shuffles, and a struct does not compile.
template <typename T>
BL_SIM_SHUFFLE T bl_sim_shuffle_number(bl_sim_collective kind, unsigned mask, T value, int operand,
                                       int width) {
    if constexpr (sizeof(T) == 4) {
        return __builtin_bit_cast(
            T, bl_sim_meet(kind, mask, __builtin_bit_cast(uint32_t, value), operand, width));
    } else {
        const uint64_t bits = __builtin_bit_cast(uint64_t, value);
        const uint64_t low = bl_sim_meet(kind, mask, (uint32_t)bits, operand, width);
        const uint64_t high = bl_sim_meet(kind, mask, (uint32_t)(bits >> 32), operand, width);
        return __builtin_bit_cast(T, high << 32 | low);
    }
}

template <typename T>
BL_SIM_SHUFFLE auto __shfl_sync(unsigned mask, T value, int lane, int width = 32) {
    return bl_sim_shuffle_number(BL_SIM_INDEX, mask, +value, lane, width);
}
template <typename T>
BL_SIM_SHUFFLE auto __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32) {
    return bl_sim_shuffle_number(BL_SIM_UP, mask, +value, (int)delta, width);
}
template <typename T>
BL_SIM_SHUFFLE auto __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32) {
    return bl_sim_shuffle_number(BL_SIM_DOWN, mask, +value, (int)delta, width);
}
template <typename T>
BL_SIM_SHUFFLE auto __shfl_xor_sync(unsigned mask, T value, int flip, int width = 32) {
    return bl_sim_shuffle_number(BL_SIM_XOR, mask, +value, flip, width);
}

#undef BL_SIM_SHUFFLE

static inline unsigned __ballot_sync(unsigned mask, int vote) {
    return bl_sim_meet(BL_SIM_BALLOT, mask, vote != 0, 0, 32);
}
static inline int __any_sync(unsigned mask, int vote) {
    return (int)bl_sim_meet(BL_SIM_ANY, mask, vote != 0, 0, 32);
}
static inline int __all_sync(unsigned mask, int vote) {
    return (int)bl_sim_meet(BL_SIM_ALL, mask, vote != 0, 0, 32);
}
static inline int __uni_sync(unsigned mask, int vote) {
    return (int)bl_sim_meet(BL_SIM_UNIFORM, mask, vote != 0, 0, 32);
}
static inline void __syncwarp(unsigned mask = 0xFFFFFFFF) {
    bl_sim_meet(BL_SIM_SYNCWARP, mask, 0, 0, 32);
}
static inline unsigned __activemask() {
    return bl_sim_active_mask();
}

// A barrier is known by its line, since an optimiser may copy the call.
#define __syncthreads() ((void)bl_sim_barrier(false, __FILE__, __LINE__))
#define __syncthreads_count(vote) bl_sim_barrier((vote) != 0, __FILE__, __LINE__)
#define __syncthreads_or(vote) ((int)(bl_sim_barrier((vote) != 0, __FILE__, __LINE__) != 0))
#define __syncthreads_and(vote) ((int)(bl_sim_barrier((vote) == 0, __FILE__, __LINE__) == 0))

static inline void __threadfence() {
    bl_sim_fence();
}
static inline void __threadfence_block() {
    bl_sim_fence();
}

// NOLINTEND(bugprone-reserved-identifier)

// Defines the atomic that replaces `old` with `result`, for one type.
#define BL_SIM_ATOMIC(name, T, result, ...)                                                        \
    static inline T name(T *address, __VA_ARGS__) { /* NOLINT(bugprone-macro-parentheses) */       \
        T old;                                                                                     \
        bl_sim_atomic_read(&old, address, sizeof old);                                             \
        const T next = (T)(result);                                                                \
        bl_sim_atomic_write(address, &next, sizeof next);                                          \
        return old;                                                                                \
    }
#define BL_SIM_INTEGER_ATOMICS(T)                                                                  \
    BL_SIM_ATOMIC(atomicAdd, T, (uint64_t)old + (uint64_t)x, T x)                                  \
    BL_SIM_ATOMIC(atomicExch, T, x, T x)                                                           \
    BL_SIM_ATOMIC(atomicMin, T, x < old ? x : old, T x)                                            \
    BL_SIM_ATOMIC(atomicMax, T, x > old ? x : old, T x)                                            \
    BL_SIM_ATOMIC(atomicAnd, T, (old & x), T x)                                                    \
    BL_SIM_ATOMIC(atomicOr, T, old | x, T x)                                                       \
    BL_SIM_ATOMIC(atomicXor, T, old ^ x, T x)                                                      \
    BL_SIM_ATOMIC(atomicCAS, T, old == expected ? x : old, T expected, T x)

BL_SIM_INTEGER_ATOMICS(int)
BL_SIM_INTEGER_ATOMICS(unsigned)
BL_SIM_INTEGER_ATOMICS(unsigned long long)
BL_SIM_ATOMIC(atomicSub, int, (unsigned)old - (unsigned)x, int x)
BL_SIM_ATOMIC(atomicSub, unsigned, old - x, unsigned x)
BL_SIM_ATOMIC(atomicInc, unsigned, old >= limit ? 0 : old + 1, unsigned limit)
BL_SIM_ATOMIC(atomicDec, unsigned, old == 0 || old > limit ? limit : old - 1, unsigned limit)
BL_SIM_ATOMIC(atomicMin, long long, x < old ? x : old, long long x)
BL_SIM_ATOMIC(atomicMax, long long, x > old ? x : old, long long x)
BL_SIM_ATOMIC(atomicCAS, unsigned short, old == expected ? x : old, unsigned short expected,
              unsigned short x)
BL_SIM_ATOMIC(atomicExch, float, x, float x)
BL_SIM_ATOMIC(atomicAdd, float, old + x, float x)
BL_SIM_ATOMIC(atomicAdd, double, old + x, double x)
#undef BL_SIM_INTEGER_ATOMICS
#undef BL_SIM_ATOMIC

#endif
