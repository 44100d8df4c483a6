// Small kernels in pairs, for costs.py to count. `rival_NAME` is what a CUDA programmer would write
// by hand. Its partner is `ours_NAME`, or a recipe's own kernel `NAME`. A recipe's name is in
// square brackets.
#include <bitlane/kernel.h>
#include <cub/warp/warp_load.cuh>
#include <cub/warp/warp_store.cuh>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#if CUDART_VERSION >= 12080
#include <cuda_fp4.h>
#endif

#include "recipes.h" // costs.py writes it.

#define KERNEL extern "C" __global__ void

// Two kernels that each load `x`, and store what an expression makes of it.
#define PAIR(name, Out, In, ours, rival)                                                           \
    KERNEL ours_##name(Out *dst, const In *src) {                                                  \
        const In x = src[threadIdx.x];                                                             \
        dst[threadIdx.x] = ours;                                                                   \
    }                                                                                              \
    KERNEL rival_##name(Out *dst, const In *src) {                                                 \
        const In x = src[threadIdx.x];                                                             \
        dst[threadIdx.x] = rival;                                                                  \
    }

template <typename To, typename From> BL_DEVICE To as(From from) {
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

// This one must be found wanting, to show that the count would notice.
PAIR(dear_on_purpose, uint8_t, float, bl_narrow_encode_magic(x, bl_narrow_format(BL_E4M3)),
     __nv_cvt_float_to_fp8(x, __NV_SATFINITE, __NV_E4M3))

// The primer: [get-field], [set-field], [round-up] and [thread-per-element].

BL_DEVICE uint32_t extract_unsigned(uint32_t word) {
    asm("bfe.u32 %0, %0, 4, 5;" : "+r"(word));
    return word;
}

BL_DEVICE uint32_t insert(uint32_t word, uint32_t value) {
    asm("bfi.b32 %0, %1, %0, 4, 5;" : "+r"(word) : "r"(value));
    return word;
}

PAIR(get_field, uint32_t, uint32_t, get_field(x, 4, 5), extract_unsigned(x))
PAIR(set_field, uint32_t, uint2, set_field(x.x, 4, 5, x.y), insert(x.x, x.y))
PAIR(round_up, size_t, size_t, round_up(x, 16), (x + 15) / 16 * 16)

KERNEL rival_add_one(float *values, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        values[i] += 1;
}

// Chapter 1: [read-int4], [write-uint3], [msb-first], [sign-extend] and [set-atomic].

KERNEL ours_read_int4(int *dst, const uint8_t *packed, int64_t first) {
    dst[threadIdx.x] = read_int4(packed, first + threadIdx.x);
}

KERNEL rival_read_int4(int *dst, const uint8_t *packed, size_t first) {
    const size_t i = first + threadIdx.x;
    dst[threadIdx.x] = ((packed[i / 2] >> i % 2 * 4 & 15) ^ 8) - 8;
}

KERNEL ours_msb_first(int *dst, const uint8_t *row, int64_t first) {
    dst[threadIdx.x] = pixel_at(row, first + threadIdx.x);
}

KERNEL rival_msb_first(int *dst, const uint8_t *row, size_t first) {
    const size_t i = first + threadIdx.x;
    dst[threadIdx.x] = row[i / 8] >> (7 - i % 8) & 1;
}

KERNEL ours_write_uint3(uint8_t *packed, int64_t first, int value) {
    write_uint3(packed, first + threadIdx.x, value);
}

KERNEL rival_write_uint3(uint8_t *packed, size_t first, int value) {
    const size_t bit = 3 * (first + threadIdx.x);
    const uint32_t mask = 7 << bit % 8, bits = (value & 7) << bit % 8;
    packed[bit / 8] = (packed[bit / 8] & ~mask) | bits;
    if (mask >> 8)
        packed[bit / 8 + 1] = (packed[bit / 8 + 1] & ~(mask >> 8)) | bits >> 8;
}

BL_DEVICE int32_t extract_signed(int32_t word) {
    asm("bfe.s32 %0, %0, 0, 12;" : "+r"(word));
    return word;
}

PAIR(sign_extend, int32_t, uint32_t, from_12_bits(x), extract_signed(x))

BL_DEVICE void replace_by_hand(uint32_t *word, uint32_t mask, uint32_t bits) {
    uint32_t seen = *word, expected;
    do {
        expected = seen;
        seen = atomicCAS(word, expected, (expected & ~mask) | bits);
    } while (seen != expected);
}

KERNEL rival_store_int6(uint32_t *packed, const int *values) {
    const unsigned bit = 6 * threadIdx.x;
    const uint64_t mask = UINT64_C(63) << bit % 32;
    const uint64_t bits = (uint64_t)(values[threadIdx.x] & 63) << bit % 32;
    replace_by_hand(&packed[bit / 32], (uint32_t)mask, (uint32_t)bits);
    if (mask >> 32)
        replace_by_hand(&packed[bit / 32 + 1], (uint32_t)(mask >> 32), (uint32_t)(bits >> 32));
}

// Chapter 2: [float-bits], [split-double], [struct-words] and [float-from-bytes].

BL_DEVICE uint32_t folded_words(double x) {
    uint32_t words[2];
    split_double(words, x);
    return words[0] ^ words[1];
}

BL_DEVICE float copied_float(const uint8_t *bytes) {
    float x;
    memcpy(&x, bytes, sizeof x);
    return x;
}

typedef const uint8_t *byte_pointer;

PAIR(float_bits, float, float, flip_sign(x), __uint_as_float(__float_as_uint(x) ^ 0x80000000))
PAIR(split_double, uint32_t, double, folded_words(x), __double2loint(x) ^ __double2hiint(x))
PAIR(struct_words, pixel, pixel, through_words(x), x)
PAIR(float_from_bytes, float, byte_pointer, float_at(x, 1), copied_float(x + 1))

// Chapter 3: [four-floats], [sixteen-floats], [checked-cast], [widest-for-rows], [misaligned-word]
// and [scale-array].

KERNEL ours_four_floats() {
    double_four();
}

KERNEL rival_four_floats() {
    const float4 x = *(float4 *)four;
    *(float4 *)four = make_float4(2 * x.x, 2 * x.y, 2 * x.z, 2 * x.w);
}

KERNEL ours_sixteen_floats(float *dst, const float *src) {
    dst[threadIdx.x] = sum_of_sixteen(src + 16 * threadIdx.x);
}

KERNEL rival_sixteen_floats(float *dst, const float4 *src) {
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        const float4 x = (src + 4 * threadIdx.x)[i];
        sum = sum + x.x + x.y + x.z + x.w;
    }
    dst[threadIdx.x] = sum;
}

typedef float *float_pointer;

BL_DEVICE size_t lowest_bit(size_t n) {
    return n & -n;
}

PAIR(checked_cast, void *, float_pointer, as_vectors(x), (uintptr_t)x % 16 ? nullptr : x)
PAIR(widest_for_rows, size_t, float_pointer, widest_for_rows(x, 6), lowest_bit((uintptr_t)x | 24))
PAIR(misaligned_word, uint32_t, uint4, word_at(&x.x, x.z), __funnelshift_r(x.x, x.y, 8 * x.z))

KERNEL rival_scale(float *array, size_t n, float factor) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const size_t head = min(n, -(uintptr_t)array % 16 / 4), vectors = (n - head) / 4;
    if (i < head)
        array[i] *= factor;
    if (i < vectors) {
        float4 *const at = (float4 *)(array + head) + i;
        const float4 x = *at;
        *at = make_float4(x.x * factor, x.y * factor, x.z * factor, x.w * factor);
    }
    if (i < (n - head) % 4)
        array[head + 4 * vectors + i] *= factor;
}

// Chapter 4: [round-float], [round-large], [scale-and-round], [int-to-float] and [round-away].

PAIR(round_float, int32_t, float, nearest(x), __float2int_rn(x))
PAIR(round_double, int32_t, double, nearest_to_double(x), __double2int_rn(x))
PAIR(round_large, int32_t, float, nearest_to_large_float(x), __float2int_rn(x))
PAIR(scale_and_round, int32_t, float, scale_and_round(x, 25), __float2int_rn(__fmul_rn(x, 25)))
PAIR(int_to_float, float, int32_t, int_to_float(x), __int2float_rn(x))
PAIR(round_away, int32_t, float, round_away(x), (int32_t)lroundf(x))

// Chapter 5: [saturate-int8], [colour-channel], and QUDA's two ways back to a float.

BL_DEVICE int32_t convert_saturating(float x) {
    int32_t q;
    asm("cvt.rni.sat.s8.f32 %0, %1;" : "=r"(q) : "f"(x));
    return q;
}

PAIR(saturating_int8, int8_t, float, to_int8(x), convert_saturating(x))
PAIR(saturating_colour, int32_t, float, colour_channel(x, 8), __float2uint_rn(__saturatef(x) * 255))
PAIR(normalized, float, int16_t, bl_normalized_to_f32(x, bl_int_range(16)), x *(1.0f / 32767))
PAIR(normalized_double, double, int16_t, bl_normalized_to_f64(x, bl_int_range(16)),
     x *(1.0 / 32767))
// [copy-and-scale]
PAIR(copy_and_scale, float, short2, with_norm(x.x, x.y), x.x *(1.0f / 32767) * x.y)

// Chapter 6: [shuffle-struct], [full-warp-sum], [warp-sum], [warp-argmax], [warp-offsets] and
// [array-of-structs].

KERNEL rival_take_from_next_lane(particle *particles) {
    const particle mine = particles[threadIdx.x];
    const int next = threadIdx.x + 1;
    particles[threadIdx.x] = {__shfl_sync(~0U, mine.x, next), __shfl_sync(~0U, mine.y, next),
                              __shfl_sync(~0U, mine.z, next)};
}

template <typename T> BL_DEVICE T butterfly_sum(T x, int width) {
    for (int flip = width / 2; flip > 0; flip /= 2)
        x += __shfl_xor_sync(~0U, x, flip);
    return x;
}

KERNEL rival_sum_full_warps(float *x) {
    x[threadIdx.x] = butterfly_sum(x[threadIdx.x], 32);
}

BL_DEVICE float plain_add(float a, float b) {
    return a + b;
}

PAIR(sum_of_floats, float, float, bl_warp_reduce(x, plain_add, 32), butterfly_sum(x, 32))
PAIR(sum_of_ints, int, int, bl_warp_reduce(x, plus, 32), butterfly_sum(x, 32))
PAIR(sum_of_doubles, double, double, bl_warp_reduce(x, bl_add_f64, 32), butterfly_sum(x, 32))

KERNEL rival_warp_sums(double *x) {
    const int lanes = min(32, blockDim.x - threadIdx.x / 32 * 32), lane = threadIdx.x % 32;
    const unsigned mask = ~0U >> (32 - lanes);
    double sum = x[threadIdx.x];
    for (int delta = 16; delta > 0; delta /= 2) {
        const double later = __shfl_down_sync(mask, sum, delta);
        if (lane + delta < lanes)
            sum += later;
    }
    x[threadIdx.x] = __shfl_sync(mask, sum, 0);
}

KERNEL rival_find_largest(int *lane, const double *x) {
    double value = x[threadIdx.x];
    int at = threadIdx.x % 32;
    for (int delta = 1; delta < 32; delta *= 2) {
        const double later = __shfl_down_sync(~0U, value, delta);
        const int later_at = __shfl_down_sync(~0U, at, delta);
        at = later > value ? later_at : at;
        value = later > value ? later : value;
    }
    if (threadIdx.x % 32 == 0)
        *lane = at;
}

KERNEL rival_sizes_to_offsets(int *sizes) {
    const int mine = sizes[threadIdx.x];
    int sum = mine;
    for (int delta = 1; delta < 32; delta *= 2) {
        const int earlier = __shfl_up_sync(~0U, sum, delta);
        if (threadIdx.x % 32 >= delta)
            sum += earlier;
    }
    sizes[threadIdx.x] = sum - mine;
}

KERNEL rival_lift(float *points, size_t n) {
    typedef cub::WarpLoad<float, 3, cub::WARP_LOAD_TRANSPOSE> load;
    typedef cub::WarpStore<float, 3, cub::WARP_STORE_TRANSPOSE> store;
    __shared__ load::TempStorage loading[32];
    __shared__ store::TempStorage storing[32];
    const size_t first = (size_t)blockIdx.x * blockDim.x + threadIdx.x / 32 * 32;
    if (first >= n)
        return;
    const int count = n - first < 32 ? (int)(n - first) : 32;
    float mine[3];
    load(loading[threadIdx.x / 32]).Load(points + 3 * first, mine, 3 * count, 0.0f);
    mine[2] += 1;
    store(storing[threadIdx.x / 32]).Store(points + 3 * first, mine, 3 * count);
}

// Chapter 7: [half-floats], [f16-saturate], [read-q4-0], and the dot products of blocks.

PAIR(through_f16, float, float, through_f16(x), __half2float(__float2half_rn(x)))
PAIR(through_bf16, float, float, through_bf16(x), __bfloat162float(__float2bfloat16_rn(x)))

#if CUDART_VERSION >= 12010
BL_DEVICE uint16_t convert_finite(float x) {
    uint16_t half;
    asm("cvt.rn.satfinite.f16.f32 %0, %1;" : "=h"(half) : "f"(x));
    return half;
}

PAIR(f16_saturate, uint16_t, float, to_finite_f16(x), convert_finite(x))
#endif

// These read a block two bytes at a time, as ggml does, so they need an even address.
BL_DEVICE int word_of(const void *bytes, int k) {
    const uint16_t *const halves = (const uint16_t *)bytes;
    return halves[2 * k] | halves[2 * k + 1] << 16;
}

BL_DEVICE float scale_of(const void *block) {
    return __half2float(*(const __half *)block);
}

KERNEL ours_read_q4_0(float *dst, const bl_q4_0 *blocks, size_t first) {
    dst[threadIdx.x] = weight_at(blocks, first + threadIdx.x);
}

KERNEL rival_read_q4_0(float *dst, const bl_q4_0 *blocks, size_t first) {
    const size_t i = first + threadIdx.x;
    const bl_q4_0 *const block = &blocks[i / 32];
    dst[threadIdx.x] = scale_of(block) * ((block->q[i % 16] >> (i & 16) / 4 & 15) - 8);
}

KERNEL ours_q4_0_dot(float *dst, const bl_q4_0 *w, const bl_q8_0 *x) {
    dst[threadIdx.x] = bl_q4_0_dot(&w[threadIdx.x], &x[threadIdx.x]);
}

KERNEL rival_q4_0_dot(float *dst, const bl_q4_0 *w, const bl_q8_0 *x) {
    w += threadIdx.x, x += threadIdx.x;
    int sum = 0, x_sum = 0;
    for (int k = 0; k < 8; k++) {
        sum = __dp4a(word_of(w->q, k % 4) >> k / 4 * 4 & 0x0F0F0F0F, word_of(x->q, k), sum);
        x_sum = __dp4a(0x01010101, word_of(x->q, k), x_sum);
    }
    dst[threadIdx.x] = scale_of(w) * scale_of(x) * (sum - 8 * x_sum);
}

KERNEL ours_q8_0_dot(float *dst, const bl_q8_0 *w, const bl_q8_0 *x) {
    dst[threadIdx.x] = bl_q8_0_dot(&w[threadIdx.x], &x[threadIdx.x]);
}

KERNEL rival_q8_0_dot(float *dst, const bl_q8_0 *w, const bl_q8_0 *x) {
    w += threadIdx.x, x += threadIdx.x;
    int sum = 0;
    for (int k = 0; k < 8; k++)
        sum = __dp4a(word_of(w->q, k), word_of(x->q, k), sum);
    dst[threadIdx.x] = scale_of(w) * scale_of(x) * sum;
}

// Chapter 8: [float-to-fp8] and [kernel-e2m1].

BL_DEVICE uint32_t encode_each(float4 x, bl_format name) {
    const bl_narrow format = bl_narrow_format(name);
    return bl_narrow_encode(x.x, format) | bl_narrow_encode(x.y, format) << 8 |
           bl_narrow_encode(x.z, format) << 16 | bl_narrow_encode(x.w, format) << 24;
}

BL_DEVICE uint32_t convert_each(float4 x, __nv_fp8_interpretation_t format) {
    return __nv_cvt_float_to_fp8(x.x, __NV_SATFINITE, format) |
           __nv_cvt_float_to_fp8(x.y, __NV_SATFINITE, format) << 8 |
           __nv_cvt_float_to_fp8(x.z, __NV_SATFINITE, format) << 16 |
           __nv_cvt_float_to_fp8(x.w, __NV_SATFINITE, format) << 24;
}

BL_DEVICE float4 decode_each(uint32_t codes, bl_format name) {
    const bl_narrow format = bl_narrow_format(name);
    return make_float4(bl_narrow_decode(codes, format), bl_narrow_decode(codes >> 8, format),
                       bl_narrow_decode(codes >> 16, format),
                       bl_narrow_decode(codes >> 24, format));
}

PAIR(through_fp8, float, float, through_fp8(x), (float)__nv_fp8_e4m3(x))
PAIR(each_to_e4m3, uint32_t, float4, encode_each(x, BL_E4M3), convert_each(x, __NV_E4M3))
PAIR(each_from_e4m3, float4, uint32_t, decode_each(x, BL_E4M3), (float4)as<__nv_fp8x4_e4m3>(x))

#if CUDART_VERSION >= 12080
KERNEL rival_to_e2m1(uint16_t *dst, const float4 *src, size_t n, float gain) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (4 * i >= n)
        return;
    const float4 x = src[i];
    dst[i] = __nv_fp4x4_e2m1(make_float4(x.x * gain, x.y * gain, x.z * gain, x.w * gain)).__x;
}
#endif

// Chapter 9, on bytes: [byte-permute], [transpose-bytes], [table-16], [int4-to-int8], [logic3],
// [dot4] and [dot4-mixed].

// What `convert` writes to an array, as one value.
template <typename Out, typename Element, typename In>
BL_DEVICE Out filled(void (*convert)(Element *, In), In x) {
    Element elements[sizeof(Out) / sizeof(Element)];
    convert(elements, x);
    Out out;
    memcpy(&out, elements, sizeof out);
    return out;
}

BL_DEVICE uint4 transposed(uint4 x) {
    uint32_t rows[4] = {x.x, x.y, x.z, x.w};
    transpose_bytes(rows);
    return make_uint4(rows[0], rows[1], rows[2], rows[3]);
}

BL_DEVICE uint4 transposed_by_hand(uint4 x) {
    const uint32_t a = __byte_perm(x.x, x.y, 0x5140), b = __byte_perm(x.x, x.y, 0x7362);
    const uint32_t c = __byte_perm(x.z, x.w, 0x5140), d = __byte_perm(x.z, x.w, 0x7362);
    return make_uint4(__byte_perm(a, c, 0x5410), __byte_perm(a, c, 0x7632),
                      __byte_perm(b, d, 0x5410), __byte_perm(b, d, 0x7632));
}

BL_DEVICE uint32_t look_up_by_hand(uint32_t indices) {
    return __byte_perm(__byte_perm(0x03020100, 0x0C080604, indices),
                       __byte_perm(0xFDFEFF00, 0xF4F8FAFC, indices),
                       0x3210 | (indices & 0x8888) >> 1);
}

BL_DEVICE uint2 extend_by_hand(uint32_t word) {
    const uint32_t even = __vsub4((word & 0x0F0F0F0F) ^ 0x08080808, 0x08080808);
    const uint32_t odd = __vsub4((word >> 4 & 0x0F0F0F0F) ^ 0x08080808, 0x08080808);
    return make_uint2(__byte_perm(even, odd, 0x5140), __byte_perm(even, odd, 0x7362));
}

BL_DEVICE uint32_t and_or(uint32_t a, uint32_t b, uint32_t c) {
    asm("lop3.b32 %0, %0, %1, %2, 0xEA;" : "+r"(a) : "r"(b), "r"(c));
    return a;
}

BL_DEVICE int32_t mixed_dot(uint32_t pixels, uint32_t weights) {
    int32_t sum;
    asm("dp4a.u32.s32 %0, %1, %2, 0;" : "=r"(sum) : "r"(pixels), "r"(weights));
    return sum;
}

PAIR(permute, uint32_t, uint4, bl_permute_bytes(x.x, x.y, x.z), __byte_perm(x.x, x.y, x.z))
PAIR(swap_bytes, uint32_t, uint32_t, swap_byte_order(x), __byte_perm(x, 0, 0x0123))
PAIR(transpose_bytes, uint4, uint4, transposed(x), transposed_by_hand(x))
PAIR(look_up, uint2, uint32_t, filled<uint2>(look_up_eight, x),
     make_uint2(look_up_by_hand(x), look_up_by_hand(x >> 16)))
PAIR(int4_to_int8, uint2, uint32_t, filled<uint2>(int4_to_int8, x), extend_by_hand(x))
PAIR(logic3, uint32_t, uint4, mask_and_set(x.x, x.y, x.z), and_or(x.x, x.y, x.z))
PAIR(dot4, int32_t, uint2, dot_int8(&x.x, &x.y, 1), __dp4a((int)x.x, (int)x.y, 0))
PAIR(dot4_mixed, int32_t, uint2, dot_uint8_int8(x.x, x.y), mixed_dot(x.x, x.y))

// Chapter 9, on integers: [int4-to-f16], [int4-to-bf16], [signed-int4-to-f16] and [int8-to-halves].

// The next four convert as FasterTransformer does.
BL_DEVICE uint4 nibbles_to_f16_by_hand(uint32_t word) {
    __half2 pairs[4];
    for (int k = 0; k < 4; k += 2, word >>= 8) {
        pairs[k] = as<__half2>(and_or(word, 0x000F000F, 0x64006400)) - as<__half2>(0x64086408);
        pairs[k + 1] = __hfma2(as<__half2>(and_or(word, 0x00F000F0, 0x64006400)),
                               as<__half2>(0x2C002C00), as<__half2>(0xD480D480));
    }
    return *(uint4 *)pairs;
}

BL_DEVICE uint4 nibbles_to_bf16_by_hand(uint32_t word) {
    __nv_bfloat162 pairs[4];
    for (int k = 0; k < 4; k++)
        pairs[k] = as<__nv_bfloat162>(and_or(word >> 4 * k, 0x000F000F, 0x43004300)) -
                   as<__nv_bfloat162>(0x43084308);
    return *(uint4 *)pairs;
}

BL_DEVICE uint2 bytes_to_f16_by_hand(uint32_t word) {
    const __half2 offset = as<__half2>(0x64806480);
    return make_uint2(as<uint32_t>(as<__half2>(__byte_perm(word, 0x6400, 0x5150)) - offset),
                      as<uint32_t>(as<__half2>(__byte_perm(word, 0x6400, 0x5352)) - offset));
}

BL_DEVICE uint2 bytes_to_bf16_by_hand(uint32_t word) {
    uint32_t x[4];
    for (int i = 0; i < 4; i++)
        x[i] = as<uint32_t>(as<float>(__byte_perm(word, 0x4B000000, 0x7650 + i)) - 8388736.0f);
    return make_uint2(__byte_perm(x[0], x[1], 0x7632), __byte_perm(x[2], x[3], 0x7632));
}

KERNEL rival_int4_to_f16(uint4 *dst, const uint32_t *words, size_t count) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        dst[i] = nibbles_to_f16_by_hand(words[i]);
}

BL_DEVICE uint4 signed_nibbles_by_hand(uint32_t word) {
    __half halves[8];
    for (int j = 0; j < 8; j++)
        halves[j] = __int2half_rn((int32_t)(word << (28 - 4 * j)) >> 28);
    return *(uint4 *)halves;
}

PAIR(int4_to_bf16, uint4, uint32_t, filled<uint4>(int4_to_bf16, x), nibbles_to_bf16_by_hand(x))
PAIR(signed_int4, uint4, uint32_t, filled<uint4>(signed_int4_to_f16, x), signed_nibbles_by_hand(x))
PAIR(int8_to_f16, uint2, uint32_t, filled<uint2>(int8_to_f16, x), bytes_to_f16_by_hand(x))
PAIR(int8_to_bf16, uint2, uint32_t, filled<uint2>(int8_to_bf16, x), bytes_to_bf16_by_hand(x))

// Chapter 9, on floats: [half-pairs], [fp8-pairs], [fp8-to-f16] and [fp4-pairs].

BL_DEVICE uint32_t fp8_to_f16_by_hand(uint32_t pair) {
    return as<uint32_t>(__nv_cvt_fp8x2_to_halfraw2((uint16_t)pair, __NV_E4M3));
}

PAIR(f16_pair, uint32_t, float2, to_f16_pair(&x.x), as<uint32_t>(__float22half2_rn(x)))
PAIR(bf16_pair, uint32_t, float2, to_bf16_pair(&x.x), as<uint32_t>(__float22bfloat162_rn(x)))
PAIR(four_to_e4m3, uint32_t, float4, to_fp8x4(&x.x), __nv_fp8x4_e4m3(x).__x)
PAIR(four_from_e4m3, float4, uint32_t, filled<float4>(from_fp8x4, x),
     (float4)as<__nv_fp8x4_e4m3>(x))
PAIR(e4m3_to_f16, uint2, uint32_t, filled<uint2>(fp8x4_to_f16, x),
     make_uint2(fp8_to_f16_by_hand(x), fp8_to_f16_by_hand(x >> 16)))
#if CUDART_VERSION >= 12080
PAIR(two_to_e2m1, uint8_t, float2, to_fp4x2(x.x, x.y), __nv_fp4x2_e2m1(x).__x)
PAIR(two_from_e2m1, float2, uint8_t, filled<float2>(from_fp4x2, x), (float2)as<__nv_fp4x2_e2m1>(x))
#endif

// Chapter 9, across lanes: [group-sum], [group-absmax] and [swizzle-vectors].

KERNEL rival_sums(float *of_eight, float *of_warp, const float *x) {
    const float mine = x[threadIdx.x];
    of_eight[threadIdx.x] = butterfly_sum(mine, 8);
    of_warp[threadIdx.x] = butterfly_sum(mine, 32);
}

KERNEL rival_group_absmax(float *largest, const float4 *src, size_t groups) {
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const float4 x = i / 8 < groups ? src[i] : float4();
    float most = fmaxf(fmaxf(fabsf(x.x), fabsf(x.y)), fmaxf(fabsf(x.z), fabsf(x.w)));
    for (int flip = 4; flip > 0; flip /= 2)
        most = fmaxf(most, __shfl_xor_sync(~0U, most, flip));
    if (i / 8 < groups && i % 8 == 0)
        largest[i / 8] = most;
}

KERNEL rival_row_sums(int32_t *sums, const int4 *rows) {
    __shared__ int4 tile[32][8];
    for (unsigned i = threadIdx.x; i < 32 * 8; i += 32)
        tile[i / 8][i % 8 ^ i / 8 % 8] = rows[i];
    __syncwarp();
    const int ones = 0x01010101;
    int sum = 0;
    for (unsigned column = 0; column < 8; column++) {
        const int4 x = tile[threadIdx.x][column ^ threadIdx.x % 8];
        sum = __dp4a(x.w, ones, __dp4a(x.z, ones, __dp4a(x.y, ones, __dp4a(x.x, ones, sum))));
    }
    sums[threadIdx.x] = sum;
}

// Chapter 10: [mma-holder], [mma-int8] and [mma-ldmatrix].

BL_DEVICE place place_by_hand(unsigned row, unsigned col) {
    return {(int)(row % 8 * 4 + col % 16 / 4), (int)(row / 8 + col / 16 * 2), (int)(col % 4 * 8)};
}

PAIR(mma_holder, place, uchar2, place_in_a(x.x, x.y, 8), place_by_hand(x.x, x.y))

template <typename T> BL_DEVICE void store_sums(T *d, const T *sums) {
    d += 2 * (threadIdx.x % 32);
    d[0] = sums[0], d[1] = sums[1], d[64] = sums[2], d[65] = sums[3];
}

KERNEL rival_multiply_bytes(int32_t *d, const uint32_t *a, const uint32_t *b) {
    const unsigned at = threadIdx.x % 32 / 4 * 8 + threadIdx.x % 4;
    a += at, b += at;
    int32_t s[4] = {0};
    asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+r"(s[0]), "+r"(s[1]), "+r"(s[2]), "+r"(s[3])
        : "r"(a[0]), "r"(a[64]), "r"(a[4]), "r"(a[68]), "r"(b[0]), "r"(b[4]));
    store_sums(d, s);
}

KERNEL rival_multiply_halves(float *d, const uint4 *a, const uint4 *b) {
    __shared__ uint4 a_rows[16][3], b_rows[16];
    const unsigned lane = threadIdx.x % 32;
    a_rows[lane / 2][lane % 2] = a[lane];
    if (lane < 16)
        b_rows[lane] = b[lane];
    __syncwarp();
    uint32_t w[6];
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(w[0]), "=r"(w[1]), "=r"(w[2]), "=r"(w[3])
                 : "r"((unsigned)__cvta_generic_to_shared(&a_rows[lane % 16][lane / 16]))
                 : "memory");
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
                 : "=r"(w[4]), "=r"(w[5])
                 : "r"((unsigned)__cvta_generic_to_shared(&b_rows[lane % 16]))
                 : "memory");
    float s[4] = {0};
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(s[0]), "+f"(s[1]), "+f"(s[2]), "+f"(s[3])
        : "r"(w[0]), "r"(w[1]), "r"(w[2]), "r"(w[3]), "r"(w[4]), "r"(w[5]));
    store_sums(d, s);
}
