// The operations that memory limits, in GB/s read plus written.
#include "harness.h"
#include "results.h"

#include <steps/grid.h>
#include <steps/steps.h>

#include <cmath>
#include <string>

// Starts an operation's rows with ours, then cudaMemcpy's with the share of it that we aim for.
static void report(const char *group, const std::string &name, const conversion &ours,
                   double target) {
    bench_operation(gpu_name, group, name.c_str(), "GB/s");
    bench_row("bitlane", measure(ours.job, ours.on_gpu), 0);
    bench_row("cudaMemcpy", copy_rate, target);
}

// Adds a row to those.
static void beside(const char *name, const stream_job &job, const operation &other,
                   double target = 0) {
    if (other)
        bench_row(name, measure(job, other), target);
}

static void bench_packing(bl_field field) {
    const bool is_nibble = field.bits == 4 && !field.msb_first;
    const char *const group = is_nibble ? "01-subbyte" : "widths";
    const std::string name =
        "int" + std::to_string(field.bits) + (field.msb_first ? ", msb first" : "");

    const conversion pack = packing(field);
    report(group, "pack " + name, pack, is_nibble ? 0.97 : 0.85);
    if (is_nibble) {
        beside("1: an atomic set a thread", pack.job, pack_1_atomic_set);
        beside("2: a word a thread", pack.job, pack_2_word_per_thread);
    }

    const conversion unpack = unpacking(field);
    report(group, "unpack " + name, unpack, is_nibble ? 0.92 : 0.85);
    if (is_nibble) {
        beside("1: a reference a thread", unpack.job, unpack_1_reference);
        beside("2: a word a thread", unpack.job, unpack_2_word_per_thread);
    }
}

// A copy of elements of `size` bytes, by a function that counts bytes.
static operation by_bytes(size_t size, const operation &copy) {
    return [=](void *d, const void *s, size_t n) { return copy(d, s, n * size); };
}

static stream_job copy_job(size_t size, size_t dst_offset = 0, size_t src_offset = 0) {
    return {32 * size, 32 * size, by_bytes(size, bl_copy), dst_offset, src_offset};
}

static void bench_copy(const char *name, size_t dst_offset, size_t src_offset) {
    const stream_job job = copy_job(4, dst_offset, src_offset);
    const bool aligned = dst_offset == 0 && src_offset == 0;
    const operation copy = [](void *d, const void *s, size_t n) {
        return bl_cuda_copy(d, s, n, 0);
    };
    report("03-vector", name, {job, by_bytes(4, copy)}, aligned ? 0 : 0.92);
    beside("1: a byte a thread", job, by_bytes(4, copy_1_byte_per_thread));
    if (aligned) {
        beside("2: a word a thread", job, by_bytes(4, copy_2_word_per_thread));
        beside("3: a vector a thread", job, by_bytes(4, copy_3_vector_per_thread));
    }
    beside("4: the widest access allowed", job, by_bytes(4, copy_4_widest_allowed));
    if (!aligned)
        bench_row("cudaMemcpy, as misaligned", memcpy_rate(dst_offset, src_offset), 0);
}

// Moves 16 bytes a thread through words, lysing them straight from global memory or loading first.
template <bool LOADS_FIRST> static __global__ void lyse_kernel(uint8_t *dst, const uint8_t *src) {
    const size_t at = thread_number() * 16;
    uint32_t words[4];
    if (LOADS_FIRST)
        bl_load_words(words, src + at, sizeof words);
    else
        bl_lyse(words, src + at, sizeof words);
    bl_vector_store(dst + at, words, sizeof words);
}

template <bool LOADS_FIRST> static bl_status lyse_values(void *dst, const void *src, size_t n) {
    return BL_LAUNCH(lyse_kernel<LOADS_FIRST>, blocks_for(n), THREADS, 0, (uint8_t *)dst,
                     (const uint8_t *)src);
}

static void bench_lyse(void) {
    bench_operation(gpu_name, "02-lyse", "lyse 16-byte values", "GB/s");
    beside("load, then lyse", copy_job(16), lyse_values<true>);
    beside("memcpy from global memory", copy_job(16), lyse_values<false>);
    bench_row("cudaMemcpy", copy_rate, 0);
}

template <typename Word, int WORDS> struct record { Word word[WORDS]; };

template <typename T> static __global__ void assign_kernel(T *dst, const T *src, size_t n) {
    const size_t i = thread_number();
    if (i < n)
        dst[i] = src[i];
}

template <typename T> static void bench_structs(void) {
    const conversion ours = copying_structs(sizeof(T));
    report("06-shuffle", "copy " + std::to_string(sizeof(T)) + "-byte structs", ours, 0.9);
    beside("dst[i] = src[i]", ours.job, [](void *d, const void *s, size_t n) {
        return BL_LAUNCH(assign_kernel<T>, blocks_for(n), THREADS, 0, (T *)d, (const T *)s, n);
    });
}

static const char *chapter_of(bl_format format) {
    if (bl_describe(format)->kind == BL_KIND_INTEGER)
        return "05-fixed";
    return format == BL_Q4_0 || format == BL_Q8_0 || format == BL_F16 || format == BL_BF16
               ? "07-matvec"
               : "08-narrow";
}

static double encode_target(bl_format format) {
    if (bl_describe(format)->kind == BL_KIND_BLOCK)
        return 0.95;
    return format == BL_I8 || format == BL_I16 || format == BL_BF16 || format == BL_E4M3 ||
                   format == BL_E5M2
               ? 1
               : 0;
}

// Four floats a thread to int8, rounded by the magic number or by the conversion instruction.
template <bool MAGIC> static __global__ void round_kernel(int8_t *dst, const float *src) {
    float x[4];
    int8_t q[4];
    bl_vector_load(x, src + thread_number() * 4, sizeof x);
    for (int j = 0; j < 4; j++) {
        const float scaled = bl_clamp_f32(bl_mul_f32(x[j], PEER_GAIN), INT8_MIN, INT8_MAX);
        q[j] = (int8_t)(MAGIC ? bl_round_f32(scaled) : bl_round_hardware_f32(scaled));
    }
    bl_vector_store(dst + thread_number() * 4, q, sizeof q);
}

template <bool MAGIC> static bl_status round_floats(void *dst, const void *src, size_t n) {
    return BL_LAUNCH(round_kernel<MAGIC>, blocks_for(n / 4), THREADS, 0, (int8_t *)dst,
                     (const float *)src);
}

static void bench_encode(bl_format format) {
    const conversion ours = encoding(format);
    const stream_job &job = ours.job;
    report(chapter_of(format), std::string("f32 to ") + bl_describe(format)->name, ours,
           encode_target(format));
    beside("CUB", job, cub_encoder(format), 1);
    if (format == BL_Q8_0) {
        beside("1: a block a thread", job, [](void *d, const void *s, size_t n) {
            return q8_0_1_block_per_thread(d, (const float *)s, n);
        });
        beside("2: a block a warp", job, [](void *d, const void *s, size_t n) {
            return q8_0_2_block_per_warp(d, (const float *)s, n);
        });
    }
    if (format == BL_I8) {
        beside("1: an element a thread", job, [](void *d, const void *s, size_t n) {
            return to_int8_1_element_per_thread(d, (const float *)s, n, PEER_GAIN);
        });
        beside("2: a vector a thread", job, [](void *d, const void *s, size_t n) {
            return to_int8_2_vector_per_thread(d, (const float *)s, n, PEER_GAIN);
        });
        bench_operation(gpu_name, "04-round", "round in a copy from f32 to i8", "GB/s");
        beside("magic", job, round_floats<true>);
        beside("cvt.rni", job, round_floats<false>);
    }
}

static void bench_decode(bl_format format) {
    const conversion ours = decoding(format);
    report(chapter_of(format), bl_describe(format)->name + std::string(" to f32"), ours, 0.92);
    if (format == BL_I8)
        beside("CUB", ours.job, cub_int8_decoder(), 1);
}

static void bench_linear(bl_format format) {
    report("05-fixed", std::string("QuantizeLinear to ") + bl_describe(format)->name,
           quantizing(format), 0);
}

static void bench_doubles(void) {
    report("05-fixed", "f64 to i16", encoding_doubles(BL_I16), 0);

    double *const sums = (double *)destination;
    const double *const values = (const double *)source;
    const double gigabytes = ELEMENTS * sizeof(double) * 1e-9;
    const auto ours = [&] {
        require(bl_cuda_sum_f64(&sums[0], values, ELEMENTS, destination + 256, 0));
    };
    const auto theirs = [&] { cub_sum(&sums[1], values, ELEMENTS); };
    ours();
    theirs();
    double results[2];
    require(cudaMemcpy(results, sums, sizeof results, cudaMemcpyDeviceToHost));
    require(fabs(results[0] - results[1]) < 1e-6, "the sum differs from CUB's");
    bench_operation(gpu_name, "06-shuffle", "sum of doubles", "GB/s");
    bench_row("bitlane", gigabytes / seconds_for(ours), 0);
    bench_row("cudaMemcpy", copy_rate, 0);
    bench_row("CUB", gigabytes / seconds_for(theirs), 1);
}

void bench_streams(void) {
    const std::vector<bl_format> formats = formats_to_measure();
    fill_with_bytes();
    for (int bits = 1; bits <= 8; bits++) {
        bench_packing(bl_int(bits));
        bench_packing(bl_msb_first(bl_int(bits)));
    }
    bench_lyse();
    bench_copy("copy, aligned", 0, 0);
    bench_copy("copy, source off by 1", 0, 1);
    bench_copy("copy, destination off by 1", 1, 0);
    bench_structs<record<uint32_t, 3>>();
    bench_structs<record<uint32_t, 7>>();
    bench_structs<record<uint32_t, 16>>();
    bench_structs<record<uint8_t, 7>>();
    for (const bl_format format : formats)
        bench_decode(format);
    fill_with_floats();
    for (const bl_format format : formats)
        bench_encode(format);
    bench_linear(BL_U8);
    bench_linear(BL_I16);
    fill_with_doubles();
    bench_doubles();
    bench_scaled();
}
