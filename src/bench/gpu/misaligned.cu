// Every conversion, and structs of awkward sizes, with both pointers off alignment.
#include "harness.h"
#include "results.h"

#include <algorithm>
#include <cstring>

// In elements for an array of floats or doubles, and in bytes for any other.
static const struct { size_t src, dst; } offsets[] = {{1, 1}, {3, 7}, {6, 13}};

// The H200 has the H100's multiprocessors and much faster memory.
static double target(void) {
    return strstr(gpu_name, "H200") ? 0.80 : 0.88;
}

// An offset in bytes that is no multiple of a vector.
static size_t off_alignment(size_t offset, size_t unit) {
    return offset * unit % 16 == 0 ? (offset + 1) * unit : offset * unit;
}

// One row for each pair of offsets. The slowest comes first, so the target is held against it.
static void report(const std::string &name, conversion ours, size_t src_unit, size_t dst_unit) {
    std::vector<std::pair<double, std::string>> rows;
    ours.job.samples = 5;
    for (const auto &pair : offsets) {
        ours.job.src_offset = off_alignment(pair.src, src_unit);
        ours.job.dst_offset = off_alignment(pair.dst, dst_unit);
        rows.emplace_back(measure(ours.job, ours.on_gpu),
                          "source +" + std::to_string(ours.job.src_offset) + ", destination +" +
                              std::to_string(ours.job.dst_offset));
    }
    std::sort(rows.begin(), rows.end());
    bench_operation(gpu_name, "misaligned", (name + ", misaligned").c_str(), "GB/s");
    for (const auto &row : rows)
        bench_row(row.second.c_str(), row.first, 0);
    bench_row("cudaMemcpy", copy_rate, target());
}

static std::string name_of(bl_format format) {
    return bl_describe(format)->name;
}

// The random words lie after the floats. All are alike, so that any part can be checked.
static conversion encoding_stochastic(bl_format format) {
    uint32_t *const random = (uint32_t *)source + ELEMENTS + 9;
    require(cudaMemset(random, 0x5B, ELEMENTS * sizeof *random));
    conversion ours = encoding(format);
    ours.job.other_bytes = 32 * sizeof *random;
    ours.job.on_cpu = [=](void *d, const void *s, size_t n) {
        const std::vector<uint32_t> same(n, 0x5B5B5B5B);
        return bl_encode_stochastic(d, (const float *)s, same.data(), n, format);
    };
    ours.on_gpu = [=](void *d, const void *s, size_t n) {
        return bl_cuda_encode_stochastic(d, (const float *)s, random, n, format, 0);
    };
    return ours;
}

static void bench_from_bytes(void) {
    fill_with_bytes();
    for (const size_t size : {1u, 3u, 5u, 7u, 9u, 13u, 16u, 17u, 30u, 43u, 63u, 64u})
        report("copy " + std::to_string(size) + "-byte structs", copying_structs(size), 1, 1);
    for (int bits = 1; bits <= 8; bits++) {
        report("pack int" + std::to_string(bits), packing(bl_int(bits)), 1, 1);
        report("unpack int" + std::to_string(bits), unpacking(bl_int(bits)), 1, 1);
    }
    for (const bl_format format : formats_to_measure()) {
        report(name_of(format) + " to f32", decoding(format), 1, sizeof(float));
        if (bl_describe(format)->kind == BL_KIND_INTEGER)
            report(name_of(format) + " to f64", decoding_doubles(format), 1, sizeof(double));
    }
}

static void bench_from_floats(void) {
    fill_with_floats();
    for (const bl_format format : formats_to_measure()) {
        const std::string name = "f32 to " + name_of(format);
        report(name, encoding(format), sizeof(float), 1);
        if (bl_describe(format)->kind == BL_KIND_INTEGER)
            report("QuantizeLinear to " + name_of(format), quantizing(format), sizeof(float), 1);
        if (bl_describe(format)->kind == BL_KIND_FLOAT) {
            report(name + ", nonsaturating", encoding_nonsaturating(format), sizeof(float), 1);
            report(name + ", stochastic", encoding_stochastic(format), sizeof(float), 1);
        }
    }
}

void bench_misaligned(void) {
    bench_from_bytes();
    bench_from_floats();
    fill_with_doubles();
    for (const bl_format format : {BL_I4, BL_I8, BL_I16})
        report("f64 to " + name_of(format), encoding_doubles(format), sizeof(double), 1);
}
