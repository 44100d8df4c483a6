// Counts and traces, against figures worked out from the access patterns.
#include "check.h"
#include "ranking.h"

#define EXPECT_TRAFFIC(traffic, count, width, sector_count, byte_count)                            \
    do {                                                                                           \
        const bl_sim_traffic seen = bl_sim_last_counts().traffic;                                  \
        EXPECT_EQUAL(seen.requests, count);                                                        \
        EXPECT_EQUAL(seen.by_width[__builtin_ctz(width)], count);                                  \
        EXPECT_EQUAL(seen.sectors, sector_count);                                                  \
        EXPECT_EQUAL(seen.bytes, byte_count);                                                      \
    } while (0)

template <typename T> static __global__ void gather(T *dst, const T *src, unsigned stride) {
    dst[threadIdx.x] = src[(size_t)threadIdx.x * stride];
}

template <typename T> static void run_gather(unsigned threads, unsigned stride, unsigned skip = 0) {
    expect_ok(BL_LAUNCH(gather<T>, 1, threads, nullptr, device_array<T>(threads),
                        device_array<T>(threads * stride + skip + 1) + skip, stride));
}

template <typename T> static void expect_contiguous() {
    run_gather<T>(64, 1);
    EXPECT_TRAFFIC(loads, 2, sizeof(T), 2 * sizeof(T), 64 * sizeof(T));
    EXPECT_TRAFFIC(stores, 2, sizeof(T), 2 * sizeof(T), 64 * sizeof(T));
}

CASE(counting, plain_assignments_of_every_width) {
    expect_contiguous<char>();
    expect_contiguous<short>();
    expect_contiguous<float>();
    expect_contiguous<uchar4>();
    expect_contiguous<double>();
    expect_contiguous<float2>();
    expect_contiguous<uint4>();
}

CASE(counting, sectors_follow_the_addresses) {
    run_gather<float>(32, 0);
    EXPECT_TRAFFIC(loads, 1, 4, 1, 4);
    run_gather<float>(32, 1, 1);
    EXPECT_TRAFFIC(loads, 1, 4, 5, 128);
    run_gather<float>(32, 2);
    EXPECT_TRAFFIC(loads, 1, 4, 8, 128);
    run_gather<float>(37, 100);
    EXPECT_TRAFFIC(loads, 2, 4, 37, 148);
    run_gather<float3>(32, 1);
    EXPECT_TRAFFIC(loads, 3, 4, 36, 384);
}

static __global__ void three_spellings(float4 *dst, const float4 *src, int spelling) {
    float4 value;
    if (spelling == 0)
        bl_vector_load(&value, src + threadIdx.x, sizeof value);
    else if (spelling == 1)
        value = __ldg(src + threadIdx.x);
    else
        memcpy(&value, (const char *)src + sizeof value * threadIdx.x, sizeof value);
    dst[threadIdx.x] = make_float4(value.w, value.z, value.y, value.x);
}

CASE(counting, no_spelling_hides_an_access) {
    float4 *const dst = device_array<float4>(32);
    const float4 *const src = device_array<float4>(32);
    for (int spelling = 0; spelling < 2; spelling++) {
        expect_ok(BL_LAUNCH(three_spellings, 1, 32, nullptr, dst, src, spelling));
        EXPECT_TRAFFIC(loads, 1, 16, 16, 512);
        EXPECT_TRAFFIC(stores, 1, 16, 16, 512);
    }
    expect_ok(BL_LAUNCH(three_spellings, 1, 32, nullptr, dst, src, 2));
    EXPECT_TRAFFIC(loads, 16, 1, 256, 512);
}

static __global__ void copy_32_bytes(float4 *dst, const float4 *src) {
    float x[8];
    bl_vector_load(x, src + 2 * (size_t)threadIdx.x, sizeof x);
    bl_vector_store(dst + 2 * (size_t)threadIdx.x, x, sizeof x);
}

CASE(counting, a_vector_of_32_bytes_is_two_requests) {
    expect_ok(BL_LAUNCH(copy_32_bytes, 1, 32, nullptr, device_array<float4>(64),
                        device_array<float4>(64)));
    EXPECT_TRAFFIC(loads, 2, 16, 64, 1024);
    EXPECT_TRAFFIC(stores, 2, 16, 64, 1024);
}

struct large {
    int words[3000];
};

CASE(counting, a_large_struct_counts_once) {
    run_gather<large>(1, 1);
    EXPECT_TRAFFIC(loads, 3000, 4, 3000, 12000);
    EXPECT_TRAFFIC(stores, 3000, 4, 3000, 12000);
}

// Templates are placed after their callers, and other functions before them.
template <typename T> static __device__ T fetch_later(const T *address) {
    return *address;
}

static __device__ int fetch(const int *address) {
    return *address;
}

// Each pass loads with a quarter of the lanes, which are neighbours only if passes stay apart.
static __global__ void diverge(int *dst, const int *src) {
    const unsigned lane = threadIdx.x % 32;
    int sum = 0;
    for (unsigned pass = 0; pass < 4; pass++)
        if (lane % 4 == pass)
            sum += fetch(&src[8 * pass + lane / 4]);
    for (unsigned pass = 0; pass < lane / 16; pass++)
        sum += fetch_later(src);
    if (lane % 2)
        sum += fetch_later(&sum);
    dst[threadIdx.x] = sum;
}

CASE(counting, lanes_diverge_and_meet_again_whatever_the_seed) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        bl_sim_set_seed(seed);
        expect_ok(BL_LAUNCH(diverge, 1, 64, nullptr, device_array<int>(64), device_zeros<int>(32)));
        EXPECT_TRAFFIC(loads, 2 * 5, 4, 2 * 5, 2 * (128 + 4));
        EXPECT_TRAFFIC(stores, 2, 4, 8, 256);
    }
}

static __global__ void a_bit_of_everything(int *sum) {
    __shared__ double staged[64];
    staged[threadIdx.x] = __shfl_xor_sync(~0U, 1.0, 1);
    __syncthreads();
    if (__any_sync(~0U, staged[0] > 0))
        atomicAdd(sum, 1);
}

CASE(counting, shuffles_votes_atomics_and_totals) {
    int *const sum = device_zeros<int>(1);
    for (int i = 0; i < 2; i++)
        expect_ok(BL_LAUNCH(a_bit_of_everything, 3, 64, nullptr, sum));
    const bl_sim_counts last = bl_sim_last_counts();
    EXPECT(last.shuffles == 12 && last.votes == 6 && last.atomics == 6 && last.barriers == 3);
    EXPECT(last.launches == 1 && last.untraced == 0);
    EXPECT_EQUAL(last.loads.requests + last.stores.requests, 0);
    EXPECT(bl_sim_total_counts().launches == 2 && bl_sim_total_counts().shuffles == 24);
    bl_sim_reset();
    EXPECT_EQUAL(bl_sim_total_counts().launches, 0);
}

CASE(counting, three_layouts_rank_as_on_the_gpu) {
    const uint64_t sectors_a_warp[] = {4 + 4, 16 + 4, 32 + 4};
    for (int which = CONTIGUOUS; which <= STRIDED; which++) {
        expect_ok(run_layout_on_sim((layout)which, 1024, nullptr));
        const bl_sim_counts counts = bl_sim_last_counts();
        EXPECT_EQUAL(counts.loads.sectors + counts.stores.sectors, 32 * sectors_a_warp[which]);
    }
}

static __global__ void load_shuffle_store(int *data) {
    int *const mine = &data[blockIdx.x * blockDim.x + threadIdx.x];
    *mine = __shfl_up_sync(~0U, *mine, 2, 8);
}

CASE(counting, a_trace_follows_one_warp) {
    int *const data = device_array<int>(80);
    for (int i = 0; i < 80; i++)
        data[i] = i;
    bl_sim_event events[2];
    bl_sim_trace(events, 2, 1, 1);
    expect_ok(BL_LAUNCH(load_shuffle_store, 2, 40, nullptr, data));
    EXPECT_EQUAL(bl_sim_trace_length(), 2);
    EXPECT(events[0].action == BL_SIM_LOAD && events[0].lanes == 0xFF && events[0].width == 4);
    EXPECT(events[1].action == BL_SIM_SHUFFLE_UP && events[1].operand == 2 && events[1].width == 8);
    for (int lane = 0; lane < 8; lane++) {
        EXPECT_EQUAL(events[0].offset[lane], 4 * (72 + lane));
        EXPECT_EQUAL(events[1].word[lane], 72 + lane);
        EXPECT_EQUAL(events[1].source[lane], lane < 2 ? lane : lane - 2);
    }
    bl_sim_trace(nullptr, 0, 0, 0);
}
