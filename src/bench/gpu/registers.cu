// The primitives alone, on values that never leave the registers. Each rival must give the same
// checksums.
#include "harness.h"
#include "results.h"

#include <steps/grid.h>

#include <cuda_fp8.h>
#if CUDART_VERSION >= 12080
#include <cuda_fp4.h>
#endif

enum { BLOCKS = 4096, ROUNDS = 256, CHAINS = 8 };

// Each thread runs independent chains, so that it is throughput that counts and not latency.
template <typename T, T (*step)(T)>
static __global__ void chain_kernel(T *checksums, const T *seeds) {
    T values[CHAINS];
    for (int c = 0; c < CHAINS; c++)
        values[c] = seeds[thread_number() * CHAINS + c];
#pragma unroll 16
    for (int round = 0; round < ROUNDS; round++)
        for (int c = 0; c < CHAINS; c++)
            values[c] = step(values[c]);
    T checksum = 0;
    for (int c = 0; c < CHAINS; c++)
        checksum += values[c];
    checksums[thread_number()] = checksum;
}

// `agreed` is empty for an operation's first row, which fills it in for the rest. Each of a
// thread's ROUNDS * CHAINS steps deals with `elements`.
template <typename T>
static void report_kernel(void (*kernel)(T *, const T *), const char *name,
                          std::vector<uint8_t> *agreed, int elements) {
    const auto run = [=] {
        require(BL_LAUNCH(kernel, BLOCKS, THREADS, 0, (T *)destination, (const T *)source));
    };
    run();
    const std::vector<uint8_t> checksums = download(destination, sizeof(T) * BLOCKS * THREADS);
    require(agreed->empty() || *agreed == checksums, "the next result differs from the row above");
    *agreed = checksums;
    const double steps = (double)BLOCKS * THREADS * ROUNDS * CHAINS;
    bench_row(name, steps * elements / seconds_for(run) * 1e-9, 0);
}

template <typename T, T (*step)(T)>
static void report(const char *name, std::vector<uint8_t> *agreed, int elements = 1) {
    report_kernel(chain_kernel<T, step>, name, agreed, elements);
}

// Each result's bits, added to its input's, make the next input. That keeps it near the last one.
template <int32_t (*convert)(float)> static __device__ uint32_t feed_back(uint32_t bits) {
    return bits + (uint32_t)convert(bl_f32_from_bits(bits));
}

// What bl_narrow_encode() does for a format that has no instruction.
static __device__ int32_t e4m3_definition(float x) {
    const bl_narrow e4m3 = bl_narrow_format(BL_E4M3);
    return (int32_t)bl_internal_finish(x, bl_internal_nearest(x, e4m3), e4m3, true);
}

static __device__ int32_t e4m3_described(float x) {
    return (int32_t)bl_narrow_encode(x, bl_narrow_format(BL_E4M3));
}

static __device__ int32_t e4m3_magic(float x) {
    return (int32_t)bl_narrow_encode_magic(x, bl_narrow_format(BL_E4M3));
}

static __device__ int32_t e4m3_cuda(float x) {
    return __nv_cvt_float_to_fp8(x, __NV_SATFINITE, __NV_E4M3);
}

static __device__ double shuffle_split(double x) {
    return bl_shuffle_down(BL_ALL_LANES, x, 1, BL_WARP_SIZE);
}

static __device__ double shuffle_built_in(double x) {
    return __shfl_down_sync(BL_ALL_LANES, x, 1);
}

static __device__ uint32_t fold_in(uint32_t word, const uint32_t *pairs) {
    return word + pairs[0] + (pairs[1] ^ pairs[2] ^ pairs[3]);
}

static __device__ uint32_t nibbles_packed(uint32_t word) {
    uint32_t pairs[4];
    bl_u4_to_f16x2(pairs, word, 8);
    return fold_in(word, pairs);
}

template <uint32_t (*convert)(int, int)> static __device__ uint32_t nibbles_by(uint32_t word) {
    uint32_t pairs[4];
    for (int k = 0; k < 4; k++)
        pairs[k] = convert((int)(word >> 4 * k & 15) - 8, (int)(word >> (4 * k + 16) & 15) - 8);
    return fold_in(word, pairs);
}

static __device__ uint32_t halves_through_floats(int low, int high) {
    return bl_f16x2_from_f32(bl_int_to_f32(low), bl_int_to_f32(high));
}

static __device__ uint32_t halves_cuda(int low, int high) {
    const __half2 pair = __halves2half2(__int2half_rn(low), __int2half_rn(high));
    uint32_t bits;
    bl_lyse(&bits, &pair, sizeof pair);
    return bits;
}

static __device__ const uint8_t table_bytes[16] = {3,  1,  4,  15, 9,  26, 5,  35,
                                                   89, 79, 32, 38, 46, 27, 43, 83};

static __device__ uint32_t look_up_in_registers(uint32_t word) {
    const uint32_t table[4] = {0x0F040103, 0x23051A09, 0x26204F59, 0x532B1B2E};
    return word + bl_lookup_nibbles(table, word) + bl_lookup_nibbles(table, word >> 16);
}

static __device__ uint32_t look_up_in_memory(uint32_t word) {
    uint32_t sum = word;
    for (int i = 0; i < 8; i++)
        sum += (uint32_t)table_bytes[word >> 4 * i & 15] << i % 4 * 8;
    return sum;
}

// As feed_back(), with a second float that has the first one's mantissa partly flipped.
template <uint32_t (*encode)(float, float)> static __device__ uint32_t feed_pair(uint32_t bits) {
    return bits + encode(bl_f32_from_bits(bits), bl_f32_from_bits(bits ^ 0x00555555));
}

template <bl_format format> static __device__ uint32_t pair_packed(float low, float high) {
    return bl_narrow_encode_pair(low, high, bl_narrow_format(format));
}

template <bl_format format, int bits> static __device__ uint32_t pair_magic(float low, float high) {
    return bl_narrow_encode_magic(high, bl_narrow_format(format)) << bits |
           bl_narrow_encode_magic(low, bl_narrow_format(format));
}

static __device__ uint32_t e4m3_pair_cuda(float low, float high) {
    return __nv_cvt_float2_to_fp8x2(make_float2(low, high), __NV_SATFINITE, __NV_E4M3);
}

#if CUDART_VERSION >= 12080
static __device__ uint32_t e2m1_pair_cuda(float low, float high) {
    return __nv_cvt_float2_to_fp4x2(make_float2(low, high), __NV_E2M1, cudaRoundNearest);
}
#endif

enum { SIDE = BL_WARP_SIZE };

static __device__ uint32_t place_swizzled(uint32_t row, uint32_t column) {
    return bl_swizzle(SIDE * row + column, 5, 0, 5);
}

template <int pitch> static __device__ uint32_t place_in_rows(uint32_t row, uint32_t column) {
    return pitch * row + column;
}

// Each warp loads one column of a tile after another. `volatile` keeps every load, one word wide.
template <uint32_t (*place)(uint32_t, uint32_t)>
static __global__ void column_kernel(uint32_t *checksums, const uint32_t *seeds) {
    __shared__ volatile uint32_t tile[SIDE * (SIDE + 1)];
    for (uint32_t i = threadIdx.x; i < SIDE * SIDE; i += THREADS)
        tile[place(i / SIDE, i % SIDE)] = seeds[i];
    __syncthreads();
    uint32_t checksum = 0;
#pragma unroll SIDE
    for (uint32_t step = 0; step < ROUNDS * CHAINS; step++)
        checksum = 3 * checksum + tile[place(threadIdx.x % SIDE, step % SIDE)];
    checksums[thread_number()] = checksum;
}

static void bench_packed(void) {
    std::vector<uint8_t> agreed;
    const auto begin = [&](const char *operation) {
        agreed.clear();
        bench_operation(gpu_name, "09-packed", operation, "elements/ns");
    };
    fill_with_bytes();
    begin("int4 to f16 in registers");
    report<uint32_t, nibbles_packed>("bl_u4_to_f16x2", &agreed, 8);
    report<uint32_t, nibbles_by<halves_through_floats>>("bl_int_to_f32", &agreed, 8);
    report<uint32_t, nibbles_by<halves_cuda>>("__int2half_rn", &agreed, 8);

    begin("look up nibbles");
    report<uint32_t, look_up_in_registers>("bl_lookup_nibbles", &agreed, 8);
    report<uint32_t, look_up_in_memory>("a table in memory", &agreed, 8);

    begin("load a column of a tile");
    report_kernel(column_kernel<place_swizzled>, "bl_swizzle", &agreed, 1);
    report_kernel(column_kernel<place_in_rows<SIDE + 1>>, "rows of 33", &agreed, 1);
    report_kernel(column_kernel<place_in_rows<SIDE>>, "rows of 32", &agreed, 1);

    fill_with_floats();
    begin("pairs to e4m3 in registers");
    report<uint32_t, feed_pair<pair_packed<BL_E4M3>>>("bl_narrow_encode_pair", &agreed, 2);
    report<uint32_t, feed_pair<e4m3_pair_cuda>>("cuda_fp8.h", &agreed, 2);
    report<uint32_t, feed_pair<pair_magic<BL_E4M3, 8>>>("bl_narrow_encode_magic", &agreed, 2);

    begin("pairs to e2m1 in registers");
    report<uint32_t, feed_pair<pair_packed<BL_E2M1>>>("bl_narrow_encode_pair", &agreed, 2);
#if CUDART_VERSION >= 12080
    report<uint32_t, feed_pair<e2m1_pair_cuda>>("cuda_fp4.h", &agreed, 2);
#endif
    report<uint32_t, feed_pair<pair_magic<BL_E2M1, 4>>>("bl_narrow_encode_magic", &agreed, 2);
}

void bench_registers(void) {
    std::vector<uint8_t> agreed;
    fill_with_floats();
    bench_operation(gpu_name, "04-round", "round in registers", "elements/ns");
    report<uint32_t, feed_back<bl_round_f32>>("magic", &agreed);
    report<uint32_t, feed_back<bl_round_hardware_f32>>("cvt.rni", &agreed);

    agreed.clear();
    bench_operation(gpu_name, "08-narrow", "f32 to e4m3 in registers", "elements/ns");
    report<uint32_t, feed_back<e4m3_magic>>("bl_narrow_encode_magic", &agreed);
    report<uint32_t, feed_back<e4m3_definition>>("the definition", &agreed);
    report<uint32_t, feed_back<e4m3_described>>("bl_narrow_encode", &agreed);
    report<uint32_t, feed_back<e4m3_cuda>>("cuda_fp8.h", &agreed);

    agreed.clear();
    fill_with_doubles();
    bench_operation(gpu_name, "06-shuffle", "shuffle a double", "elements/ns");
    report<double, shuffle_split>("bl_shuffle_down", &agreed);
    report<double, shuffle_built_in>("__shfl_down_sync", &agreed);

    bench_packed();
}
