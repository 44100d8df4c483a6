// Correct CUDA runs and gives the right answer, traced or plain, whatever the seed.
#include "check.h"

#include <cuda_runtime.h>
#include <fenv.h>
#include <pthread.h>
#include <sys/resource.h>

static __global__ void shuffle_lane_numbers(int *out, bl_shuffle_mode mode, int operand,
                                            int width) {
    const int lane = (int)threadIdx.x;
    out[lane] = mode == BL_SHUFFLE_UP     ? __shfl_up_sync(~0U, lane, (unsigned)operand, width)
                : mode == BL_SHUFFLE_DOWN ? __shfl_down_sync(~0U, lane, (unsigned)operand, width)
                : mode == BL_SHUFFLE_XOR  ? __shfl_xor_sync(~0U, lane, operand, width)
                                          : __shfl_sync(~0U, lane, operand, width);
    out[32 + lane] = (int)bl_shuffle_word(mode, ~0U, (uint32_t)lane, operand, width);
}

CASE(running, every_shuffle_recorded_on_an_h100) {
    FILE *const table = fopen(VECTORS "/shuffle.txt", "r");
    EXPECT(table);
    int *const out = device_array<int>(64);
    int rows = 0;
    for (char line[256]; fgets(line, sizeof line, table);) {
        if (line[0] == '#')
            continue;
        const bl_shuffle_mode mode = line[0] == 'u'   ? BL_SHUFFLE_UP
                                     : line[0] == 'd' ? BL_SHUFFLE_DOWN
                                     : line[0] == 'x' ? BL_SHUFFLE_XOR
                                                      : BL_SHUFFLE_INDEX;
        char *next = strchr(line, ' ');
        const int width = (int)strtol(next, &next, 10);
        const int operand = (int)strtol(next, &next, 10);
        expect_ok(BL_LAUNCH(shuffle_lane_numbers, 1, 32, nullptr, out, mode, operand, width));
        for (int lane = 0; lane < 32; lane++) {
            const long source = strtol(next + 1, &next, 10);
            expect_equal(line, __LINE__, (uint64_t)out[lane], (uint64_t)source);
            expect_equal(line, __LINE__, (uint64_t)out[32 + lane], (uint64_t)source);
        }
        rows++;
    }
    fclose(table);
    EXPECT_EQUAL(rows, 816);
}

static __global__ void number_threads(unsigned *out) {
    const unsigned block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
    const unsigned thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    const unsigned lanes = (unsigned)__popc(__ballot_sync(~0U, 1));
    out[block * blockDim.x * blockDim.y * blockDim.z + thread] += 100 * lanes + (unsigned)bl_lane();
}

CASE(running, three_dimensions_and_a_partial_warp) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        unsigned *const out = device_zeros<unsigned>(24 * 42);
        bl_sim_set_seed(seed);
        expect_ok(BL_LAUNCH(number_threads, dim3(2, 3, 4), dim3(7, 3, 2), nullptr, out));
        for (int i = 0; i < 24 * 42; i++)
            EXPECT_EQUAL(out[i], (i % 42 < 32 ? 3200 : 1000) + i % 42 % 32);
    }
}

template <int THREADS, typename T> static __global__ void reverse(T *data, int *votes) {
    static __shared__ T tile[THREADS];
    T *const mine = &data[blockIdx.x * THREADS + threadIdx.x];
    tile[threadIdx.x] = *mine;
    const int thirds = __syncthreads_count(threadIdx.x % 3 == 0);
    *mine = tile[THREADS - 1 - threadIdx.x];
    const int one = __syncthreads_or(threadIdx.x == 77);
    const int every = __syncthreads_and(threadIdx.x != 77);
    *votes = 100 * thirds + 10 * one + every;
}

CASE(running, the_largest_block_shares_memory_across_barriers) {
    int *const votes = device_array<int>(1);
    double *const data = device_array<double>(2048);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        for (int i = 0; i < 2048; i++)
            data[i] = i;
        bl_sim_set_seed(seed);
        expect_ok(BL_LAUNCH(reverse<1024, double>, 2, 1024, nullptr, data, votes));
        for (int i = 0; i < 2048; i++)
            EXPECT_EQUAL(data[i], i ^ 1023);
        EXPECT_EQUAL(*votes, 34210);
    }
}

template <int N> static __global__ void read_then_clear_shared(uint8_t *out) {
    __shared__ uint8_t tile[N];
    out[blockIdx.x * N + threadIdx.x] = ((volatile uint8_t *)tile)[threadIdx.x];
    tile[threadIdx.x] = 0;
}

CASE(running, fresh_memory_holds_junk) {
    enum { BLOCKS = BL_SIM_TRACED ? 3 : 1 }; // A later plain block finds the last one's leavings.
    uint8_t *fresh = nullptr;
    EXPECT_EQUAL(cudaMalloc(&fresh, 37), cudaSuccess);
    EXPECT(bl_is_aligned(fresh, 256));
    EXPECT(!memchr(fresh, 0, 37));
    for (int launch = 0; launch < 2; launch++) {
        uint8_t *const out = device_zeros<uint8_t>(BLOCKS * 37);
        expect_ok(BL_LAUNCH(read_then_clear_shared<37>, BLOCKS, 37, nullptr, out));
        EXPECT(!memchr(out, 0, BLOCKS * 37));
    }
}

static __global__ void sum_of_the_living(uint32_t *out, unsigned n, bool drop_junk) {
    if (threadIdx.x >= n)
        return;
    uint32_t sum = threadIdx.x + 1;
    for (unsigned delta = 16; delta > 0; delta /= 2) {
        const uint32_t above = __shfl_down_sync(~0U, sum, delta); // reads an exited lane
        sum += drop_junk && threadIdx.x + delta >= n ? 0 : above;
    }
    out[threadIdx.x] = sum;
}

CASE(running, an_exited_lane_may_be_named_and_gives_poison) {
    uint32_t *const out = device_array<uint32_t>(32);
    expect_ok(BL_LAUNCH(sum_of_the_living, 1, 32, nullptr, out, 32, true));
    EXPECT_EQUAL(out[0], 528);
    EXPECT_EQUAL(strlen(bl_sim_note()), 0);

    expect_ok(BL_LAUNCH(sum_of_the_living, 1, 32, nullptr, out, 21, true));
    EXPECT_EQUAL(out[0], 231);
    expect_blame(bl_sim_note(), "reads an exited lane");
    expect_text(bl_sim_note(), "lane 5: __shfl_down_sync read lane 21");

    expect_ok(BL_LAUNCH(sum_of_the_living, 1, 32, nullptr, out, 1, false));
    EXPECT_EQUAL(out[0], 1 + 5 * BL_SIM_POISON);
    bl_sim_reset();
    EXPECT_EQUAL(strlen(bl_sim_note()), 0);
}

struct tallies {
    int sum, difference, least, most, any, all, flips;
    unsigned up, down;
    unsigned long long wide;
    float halves;
    double quarters;
};

static __global__ void tally(tallies *out) {
    const int i = (int)(blockIdx.x * blockDim.x + threadIdx.x);
    atomicAdd(&out->sum, i);
    atomicSub(&out->difference, i);
    atomicMin(&out->least, 5 - i);
    atomicMax(&out->most, i - 5);
    atomicOr(&out->any, i);
    atomicAnd(&out->all, ~i);
    atomicXor(&out->flips, i + 1);
    atomicInc(&out->up, 6);
    atomicDec(&out->down, 6);
    atomicAdd(&out->wide, 1ULL << 33);
    atomicAdd(&out->halves, 0.5F);
    atomicAdd(&out->quarters, 0.25);
}

CASE(running, atomics) {
    tallies *const out = device_zeros<tallies>(1);
    out->all = -1;
    expect_ok(BL_LAUNCH(tally, 2, 50, nullptr, out));
    EXPECT(out->sum == 4950 && out->difference == -4950 && out->least == -94 && out->most == 94);
    EXPECT(out->any == 127 && out->all == ~127 && out->flips == 100);
    EXPECT(out->up == 100 % 7 && out->down == 7 - 100 % 7);
    EXPECT(out->wide == 100ULL << 33 && out->halves == 50 && out->quarters == 25);
}

static __global__ void count_under_a_lock(int *lock, volatile int *count) {
    while (atomicCAS(lock, 0, 1) != 0) {
    }
    *count = *count + 1;
    __threadfence();
    atomicExch(lock, 0);
}

static __global__ void wait_for_the_last_thread(int *flag) {
    if (threadIdx.x == blockDim.x - 1)
        atomicExch(flag, 1);
    while (atomicAdd(flag, 0) == 0) {
    }
}

CASE(running, a_spinning_thread_does_not_starve_the_others) {
    for (uint64_t seed = 0; seed < 2; seed++) {
        int *const words = device_zeros<int>(3);
        bl_sim_set_seed(seed);
        expect_ok(BL_LAUNCH(count_under_a_lock, 2, 34, nullptr, words, words + 1));
        EXPECT_EQUAL(words[1], 68);
        expect_ok(BL_LAUNCH(wait_for_the_last_thread, 1, 1024, nullptr, words + 2));
    }
}

#if BL_SIM_TRACED
static __global__ void watch_for_lane_one(volatile int *flag) {
    while (threadIdx.x != 1 && *flag == 0) {
    }
    *flag = 1;
}

CASE(running, nor_does_one_that_spins_on_a_plain_load) {
    expect_ok(BL_LAUNCH(watch_for_lane_one, 1, 2, nullptr, device_zeros<int>(1)));
}
#endif

static __global__ void take_tickets(unsigned *tickets, unsigned *next) {
    tickets[blockIdx.x * blockDim.x + threadIdx.x] = atomicAdd(next, 1);
}

static const unsigned *order_for(uint64_t seed) {
    unsigned *const tickets = device_array<unsigned>(256);
    bl_sim_set_seed(seed);
    expect_ok(BL_LAUNCH(take_tickets, 4, 64, nullptr, tickets, device_zeros<unsigned>(1)));
    return tickets;
}

CASE(running, a_seed_picks_an_order_and_repeats_it) {
    const unsigned *const rising = order_for(0);
    for (unsigned i = 0; i < 256; i++)
        EXPECT_EQUAL(rising[i], i);
    for (uint64_t seed = 1; seed < SEEDS; seed++) {
        const unsigned *const order = order_for(seed);
        EXPECT(memcmp(order, order_for(seed - 1), 256 * sizeof *order) != 0);
        EXPECT(memcmp(order, order_for(seed), 256 * sizeof *order) == 0);
    }
}

static __global__ void active_lanes(unsigned *out) {
    if (threadIdx.x % 4 == 1)
        out[threadIdx.x] = __activemask();
}

CASE(running, the_active_mask_names_the_lanes_in_a_branch) {
    unsigned *const out = device_zeros<unsigned>(32);
    expect_ok(BL_LAUNCH(active_lanes, 1, 32, nullptr, out));
    for (int lane = 1; lane < 32; lane += 4)
        EXPECT_EQUAL(out[lane], 0x22222222);
}

static __global__ void divide(float *x, float by) {
    x[threadIdx.x] /= by;
}

CASE(running, arguments_are_evaluated_once_and_the_callers_rounding_stays_outside) {
    float *const x = device_array<float>(2);
    x[0] = x[1] = 25;
    void (*const kernel)(float *, float) = divide;
    short by = 3;
    fesetround(FE_UPWARD);
    expect_ok(BL_LAUNCH(kernel, 1, 2, nullptr, x, by++));
    EXPECT_EQUAL(fegetround(), FE_UPWARD);
    EXPECT_EQUAL(by, 4);
    EXPECT_EQUAL(__float_as_uint(x[1]), 0x41055555);
}

CASE(running, copies_stay_inside_their_buffers) {
    const char text[] = "eight by";
    char back[9] = "";
    char *device = nullptr;
    EXPECT_EQUAL(cudaMalloc((void **)&device, 8), cudaSuccess);
    EXPECT_EQUAL(cudaMemcpy(device, text, 8, cudaMemcpyHostToDevice), cudaSuccess);
    EXPECT_EQUAL(cudaMemsetAsync(device + 5, '-', 1), cudaSuccess);
    EXPECT_EQUAL(cudaMemcpy(device, text, 9, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
    EXPECT_EQUAL(cudaMemset(device + 8, 0, 1), cudaErrorInvalidValue);
    EXPECT_EQUAL(cudaMemcpy(back, device, 8, cudaMemcpyDeviceToHost), cudaSuccess);
    expect_text(back, "eight-by");
    EXPECT_EQUAL(cudaMemcpy(back, device, 8, cudaMemcpyHostToDevice),
                 BL_SIM_TRACED ? cudaErrorInvalidValue : cudaSuccess);
    EXPECT(!bl_sim_register(device, 9, "too long") && !bl_sim_register(device + 1, 2, "inside"));
    EXPECT_EQUAL(cudaFree(device + 1), cudaErrorInvalidValue);
    EXPECT_EQUAL(cudaFree(device), cudaSuccess);
    EXPECT_EQUAL(cudaFree(device), cudaErrorInvalidValue);
    EXPECT_EQUAL(cudaMalloc(&device, SIZE_MAX), cudaErrorMemoryAllocation);
}

CASE(running, a_failed_call_is_the_last_error) {
    char *const device = device_array<char>(8);
    EXPECT_EQUAL(cudaMemset(device, 0, 9), cudaErrorInvalidValue);
    EXPECT_EQUAL(cudaMemset(device, 0, 8), cudaSuccess);
    EXPECT_EQUAL(cudaStreamSynchronize(nullptr), cudaSuccess);
    EXPECT_EQUAL(cudaPeekAtLastError(), cudaErrorInvalidValue);
    EXPECT_EQUAL(cudaGetLastError(), cudaErrorInvalidValue);
    EXPECT_EQUAL(cudaGetLastError(), cudaSuccess);
    EXPECT_EQUAL(cudaSetDevice(1), cudaErrorInvalidDevice);
    EXPECT_EQUAL(cudaGetLastError(), cudaErrorInvalidDevice);
}

static void *reverse_thrice(void *data) {
    int *const votes = device_array<int>(1);
    for (int i = 0; i < 3; i++)
        if (BL_LAUNCH(reverse<64, int>, 4, 64, nullptr, (int *)data, votes) != BL_OK)
            return nullptr;
    return data;
}

CASE(running, host_threads_take_turns) {
    pthread_t threads[4];
    for (pthread_t &thread : threads) {
        int *const data = device_array<int>(256);
        for (int i = 0; i < 256; i++)
            data[i] = i;
        EXPECT_EQUAL(pthread_create(&thread, nullptr, reverse_thrice, data), 0);
    }
    for (const pthread_t thread : threads) {
        void *data = nullptr;
        EXPECT(pthread_join(thread, &data) == 0 && data);
        for (int i = 0; i < 256; i++)
            EXPECT_EQUAL(((int *)data)[i], i ^ 63);
    }
}

static __global__ void meet_and_store(int *out) {
    __syncthreads();
    out[threadIdx.x] = __shfl_xor_sync(~0U, 1, 1);
}

static long peak_kilobytes_after(unsigned blocks, int *out) {
    expect_ok(BL_LAUNCH(meet_and_store, blocks, 64, nullptr, out));
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

CASE(running, memory_does_not_grow_with_the_grid) {
    int *const out = device_array<int>(64);
    const long small = peak_kilobytes_after(2, out);
    // Even four bytes for each of these threads would pass the limit.
    EXPECT(peak_kilobytes_after(8192, out) - small < 2048);
}
