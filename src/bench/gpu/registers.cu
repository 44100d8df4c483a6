// The primitives alone, on values that never leave the registers. Each rival must give the same
// checksums.
#include "harness.h"
#include "results.h"

#include <steps/grid.h>

#include <cuda_fp8.h>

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

// `agreed` is empty for an operation's first row, which fills it in for the rest.
template <typename T, T (*step)(T)>
static void report(const char *name, std::vector<uint8_t> *agreed) {
    const auto run = [] {
        require(BL_LAUNCH((chain_kernel<T, step>), BLOCKS, THREADS, 0, (T *)destination,
                          (const T *)source));
    };
    run();
    const std::vector<uint8_t> checksums = download(destination, sizeof(T) * BLOCKS * THREADS);
    require(agreed->empty() || *agreed == checksums, "the next result differs from the row above");
    *agreed = checksums;
    bench_row(name, (double)BLOCKS * THREADS * ROUNDS * CHAINS / seconds_for(run) * 1e-9, 0);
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
}
