// CUDA's qualifiers, vector types and built-in variables, for the host compiler.
#ifndef BITLANE_SIM_TYPES_H
#define BITLANE_SIM_TYPES_H

#include <bitlane/sim/calls.h>

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses): CUDA chose the names.

#define __global__
#define __device__
#define __host__
#define __constant__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

// Blocks run one at a time, so one copy serves them all. The tag ends up in the symbol's name, by
// which the simulator finds the array to fill it with junk.
#define __shared__ __attribute__((abi_tag("bl_shared"), used)) thread_local

// Kernels cast element pointers to these types, so they may alias anything.
#define BL_SIM_VECTORS(name, T)                                                                    \
    struct __attribute__((aligned(2 * sizeof(T)), may_alias)) name##2 {                            \
        T x, y;                                                                                    \
    };                                                                                             \
    struct __attribute__((aligned(sizeof(T) < 4 ? 4 * sizeof(T) : 16), may_alias)) name##4 {       \
        T x, y, z, w;                                                                              \
    };                                                                                             \
    static inline name##2 make_##name##2(T x, T y) {                                               \
        return {x, y};                                                                             \
    }                                                                                              \
    static inline name##4 make_##name##4(T x, T y, T z, T w) {                                     \
        return {x, y, z, w};                                                                       \
    }

BL_SIM_VECTORS(char, signed char)
BL_SIM_VECTORS(uchar, unsigned char)
BL_SIM_VECTORS(short, short)
BL_SIM_VECTORS(ushort, unsigned short)
BL_SIM_VECTORS(int, int)
BL_SIM_VECTORS(uint, unsigned)
BL_SIM_VECTORS(longlong, long long)
BL_SIM_VECTORS(ulonglong, unsigned long long)
BL_SIM_VECTORS(float, float)
BL_SIM_VECTORS(double, double)
#undef BL_SIM_VECTORS

// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)

struct int3 {
    int x, y, z;
};
struct float3 {
    float x, y, z;
};

static inline int3 make_int3(int x, int y, int z) {
    return {x, y, z};
}
static inline uint3 make_uint3(unsigned x, unsigned y, unsigned z) {
    return {x, y, z};
}
static inline float3 make_float3(float x, float y, float z) {
    return {x, y, z};
}

// Always inlined, so that traced and plain files never share a copy.
struct dim3 : uint3 {
    __attribute__((always_inline)) constexpr dim3(unsigned nx = 1, unsigned ny = 1, unsigned nz = 1)
        : uint3{nx, ny, nz} {}
    __attribute__((always_inline)) constexpr dim3(uint3 size) : uint3(size) {}
};

// References and not macros, since host code often has a `blockDim` of its own.
[[maybe_unused]] static constexpr const uint3 &threadIdx = bl_sim_here.thread_index;
[[maybe_unused]] static constexpr const uint3 &blockIdx = bl_sim_here.block_index;
[[maybe_unused]] static constexpr const uint3 &blockDim = bl_sim_here.block_size;
[[maybe_unused]] static constexpr const uint3 &gridDim = bl_sim_here.grid_size;
[[maybe_unused]] static constexpr int warpSize = 32;

#endif
