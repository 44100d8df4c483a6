// This chapter's kernels for the lookup page.
#include <example.h>

/* Recipe: Dequantise int4 to half2, eight at a time
 * Valid: nibbles that have 8 added, and are interleaved. `dst` is 16-byte aligned.
 * CUDA: this is `lop3` with `0x64006400`, and `__hfma2`. `__int2half_rn` converts one value.
 * See: packed-nibbles */
//! [int4-to-f16]
#include <bitlane/kernel.h>
#include <cuda_fp16.h>

__global__ void int4_to_f16(__half2 *dst, const uint32_t *words, size_t count) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    uint32_t pairs[4];
    bl_u4_to_f16x2(pairs, words[i], 8);
    bl_vector_store(dst + 4 * i, pairs, sizeof pairs);
}
//! [int4-to-f16]

/* Recipe: Apply a group's scale and zero point to 4-bit weights
 * Valid: interleaved nibbles, in groups of 128, and zero points from 0 to 16. `dst` is 16-byte
 * aligned. Each result is (nibble - zero point) × scale, rounded once.
 * See: packed-dequantise */
//! [zero-point]
#include <bitlane/kernel.h>
#include <cuda_fp16.h>

__global__ void dequantise(__half2 *dst, const uint32_t *words, const __half *scales,
                           const uint8_t *zero_points, size_t count) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;
    const size_t group = i / 16;
    const __half2 scale = __half2half2(scales[group]);
    uint32_t bits[4];
    __half2 pairs[4];
    bl_u4_to_f16x2(bits, words[i], zero_points[group]);
    bl_fuse(pairs, bits, sizeof pairs);
    for (int k = 0; k < 4; k++)
        pairs[k] = __hmul2(pairs[k], scale);
    bl_vector_store(dst + 4 * i, pairs, sizeof pairs);
}
//! [zero-point]

/* Recipe: Sum across a full warp, or within each group of 8 lanes
 * Valid: whole warps, and a width that is a power of two. Every lane gets its group's sum.
 * CUDA: a loop of `__shfl_xor_sync`, or `cooperative_groups::reduce` on a `tiled_partition`.
 * See: packed-groups */
//! [group-sum]
#include <bitlane/kernel.h>

__global__ void sums(float *of_eight, float *of_warp, const float *x) {
    const float mine = x[threadIdx.x];
    of_eight[threadIdx.x] = bl_group_reduce(BL_ALL_LANES, mine, bl_add_f32, 8);
    of_warp[threadIdx.x] = bl_group_reduce(BL_ALL_LANES, mine, bl_add_f32, BL_WARP_SIZE);
}
//! [group-sum]

/* Recipe: Find the largest magnitude in each group of values, inside a warp
 * Valid: whole warps, and groups of 32 floats, 16-byte aligned. NaN is passed over.
 * CUDA: a loop of `fmaxf` and `__shfl_xor_sync`.
 * See: packed-groups */
//! [group-absmax]
#include <bitlane/kernel.h>

__device__ float larger(float a, float b) {
    return fmaxf(a, b);
}

__global__ void group_absmax(float *largest, const float *src, size_t groups) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const bool has_work = i / 8 < groups;
    float x[4] = {0};
    if (has_work)
        bl_vector_load(x, src + 4 * i, sizeof x);
    const float mine = fmaxf(fmaxf(fabsf(x[0]), fabsf(x[1])), fmaxf(fabsf(x[2]), fabsf(x[3])));
    const float ours = bl_group_reduce(BL_ALL_LANES, mine, larger, 8);
    if (has_work && i % 8 == 0)
        largest[i / 8] = ours;
}
//! [group-absmax]

/* Recipe: Transpose a tile with an XOR swizzle: no padding, and no bank conflicts
 * Valid: a block of 32 by 32 threads, and a tile of as many words in shared memory.
 * See: packed-swizzle */
//! [swizzle]
#include <bitlane/kernel.h>

__global__ void transpose_tile(float *dst, const float *src) {
    __shared__ float tile[32 * 32];
    const unsigned x = threadIdx.x, y = threadIdx.y;
    tile[bl_swizzle(32 * y + x, 5, 0, 5)] = src[32 * y + x];
    __syncthreads();
    dst[32 * y + x] = tile[bl_swizzle(32 * x + y, 5, 0, 5)];
}
//! [swizzle]

/* Recipe: Swizzle a tile of 16-byte vectors, as CuTe does
 * Valid: one warp, and rows of 128 bytes. Neither the stores nor the loads have a bank conflict.
 * CUDA: CuTe's `Swizzle<3,4,3>` on bytes, or `Swizzle<3,3,3>` on halves. It is the layout that
 * suits `ldmatrix`.
 * See: packed-wide */
//! [swizzle-vectors]
#include <bitlane/kernel.h>

// The sum of each of 32 rows of 128 int8.
__global__ void row_sums(int32_t *sums, const uint4 *rows) {
    __shared__ uint4 tile[32 * 8];
    for (unsigned i = threadIdx.x; i < 32 * 8; i += 32)
        tile[bl_swizzle(i, 3, 0, 3)] = rows[i];
    __syncwarp();
    int32_t sum = 0;
    for (unsigned column = 0; column < 8; column++) {
        uint32_t words[4];
        bl_vector_load(words, &tile[bl_swizzle(8 * threadIdx.x + column, 3, 0, 3)], sizeof words);
        for (int k = 0; k < 4; k++)
            sum = bl_dot4_i8(words[k], 0x01010101, sum);
    }
    sums[threadIdx.x] = sum;
}
//! [swizzle-vectors]

template <typename T> static T *zeros(size_t count) {
    return (T *)example_memory(nullptr, count * sizeof(T));
}

static void check_weights() {
    enum { WORDS = 32 };
    auto *const words = zeros<uint32_t>(WORDS);
    auto *const scales = zeros<__half>(2);
    auto *const zero_points = zeros<uint8_t>(2);
    auto *const plain = zeros<__half>(8 * WORDS), *const scaled = zeros<__half>(8 * WORDS);
    for (uint32_t i = 0; i < WORDS; i++)
        words[i] = bl_interleave_nibbles(0x9E3779B9 * i);
    scales[0] = 0.0125f, zero_points[0] = 3;
    scales[1] = -7.0f, zero_points[1] = 16;
    EXPECT(BL_LAUNCH(int4_to_f16, 1, 64, nullptr, (__half2 *)plain, words, WORDS) == BL_OK);
    EXPECT(BL_LAUNCH(dequantise, 1, 64, nullptr, (__half2 *)scaled, words, scales, zero_points,
                     WORDS) == BL_OK);
    for (uint32_t i = 0; i < 8 * WORDS; i++) {
        const auto nibble = (float)(0x9E3779B9 * (i / 8) >> i % 8 * 4 & 15);
        const uint32_t group = i / 128;
        const float weight = (nibble - (float)zero_points[group]) * (float)scales[group];
        EXPECT((float)plain[i] == nibble - 8);
        EXPECT(__half_as_ushort(scaled[i]) == bl_f16_from_f32(weight));
    }
}

static void check_groups() {
    enum { GROUPS = 5 };
    auto *const x = zeros<float>(32 * GROUPS);
    auto *const first = zeros<float>(32), *const second = zeros<float>(32);
    for (int i = 0; i < 32 * GROUPS; i++)
        x[i] = (float)-i;
    EXPECT(BL_LAUNCH(sums, 1, 32, nullptr, first, second, x) == BL_OK);
    for (int lane = 0; lane < 32; lane++)
        EXPECT(first[lane] == (float)(-28 - 8 * (lane & ~7)) && second[lane] == -496);
    EXPECT(BL_LAUNCH(group_absmax, 1, 64, nullptr, first, x, GROUPS) == BL_OK);
    for (int group = 0; group < GROUPS; group++)
        EXPECT(first[group] == (float)(32 * group + 31));
}

static void check_tiles() {
    auto *const src = zeros<float>(1024), *const dst = zeros<float>(1024);
    for (int i = 0; i < 1024; i++)
        src[i] = (float)i;
    EXPECT(BL_LAUNCH(transpose_tile, 1, dim3(32, 32), nullptr, dst, src) == BL_OK);
    for (int i = 0; i < 1024; i++)
        EXPECT(dst[i] == src[i % 32 * 32 + i / 32]);

    auto *const bytes = zeros<int8_t>(4096);
    auto *const totals = zeros<int32_t>(32);
    int32_t expected[32] = {0};
    for (int i = 0; i < 4096; i++) {
        bytes[i] = (int8_t)(i * i % 251 - 125);
        expected[i / 128] += bytes[i];
    }
    EXPECT(BL_LAUNCH(row_sums, 1, 32, nullptr, totals, (const uint4 *)bytes) == BL_OK);
    EXPECT(memcmp(totals, expected, sizeof expected) == 0);
}

int main() {
    check_weights();
    check_groups();
    check_tiles();
    return 0;
}
