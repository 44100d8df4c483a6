// The library's conversions, each with the CPU's call that gives the right answer.
#include "harness.h"

static bool is_integer(bl_format format) {
    return bl_describe(format)->kind == BL_KIND_INTEGER;
}

// The bytes for each 32 elements, though a block may be longer.
static size_t bytes_for_32(bl_format format) {
    return bl_encoded_size(ELEMENTS, format) / (ELEMENTS / 32);
}

conversion packing(bl_field field) {
    return {{32, bl_packed_size(32, field),
             [=](void *d, const void *s, size_t n) { return bl_pack(d, s, n, field); }},
            [=](void *d, const void *s, size_t n) { return bl_cuda_pack(d, s, n, field, 0); }};
}

conversion unpacking(bl_field field) {
    return {{bl_packed_size(32, field), 32,
             [=](void *d, const void *s, size_t n) { return bl_unpack(d, s, n, field); }},
            [=](void *d, const void *s, size_t n) { return bl_cuda_unpack(d, s, n, field, 0); }};
}

conversion encoding(bl_format format) {
    const operation on_cpu = [=](void *d, const void *s, size_t n) {
        return is_integer(format) ? bl_to_fixed(d, (const float *)s, n, format, PEER_GAIN)
                                  : bl_encode(d, (const float *)s, n, format);
    };
    const operation on_gpu = [=](void *d, const void *s, size_t n) {
        return is_integer(format) ? bl_cuda_to_fixed(d, (const float *)s, n, format, PEER_GAIN, 0)
                                  : bl_cuda_encode(d, (const float *)s, n, format, 0);
    };
    return {{32 * sizeof(float), bytes_for_32(format), on_cpu}, on_gpu};
}

conversion decoding(bl_format format) {
    const float step = 1 / PEER_GAIN;
    const operation on_cpu = [=](void *d, const void *s, size_t n) {
        return is_integer(format) ? bl_from_fixed((float *)d, s, n, format, step)
                                  : bl_decode((float *)d, s, n, format);
    };
    const operation on_gpu = [=](void *d, const void *s, size_t n) {
        return is_integer(format) ? bl_cuda_from_fixed((float *)d, s, n, format, step, 0)
                                  : bl_cuda_decode((float *)d, s, n, format, 0);
    };
    return {{bytes_for_32(format), 32 * sizeof(float), on_cpu}, on_gpu};
}

conversion encoding_nonsaturating(bl_format format) {
    const operation on_cpu = [=](void *d, const void *s, size_t n) {
        return bl_encode_nonsaturating(d, (const float *)s, n, format);
    };
    const operation on_gpu = [=](void *d, const void *s, size_t n) {
        return bl_cuda_encode_nonsaturating(d, (const float *)s, n, format, 0);
    };
    return {{32 * sizeof(float), bytes_for_32(format), on_cpu}, on_gpu};
}

conversion quantizing(bl_format format) {
    const int zero_point = bl_describe(format)->bits == 4 ? 3 : 100;
    const operation on_cpu = [=](void *d, const void *s, size_t n) {
        return bl_quantize_linear(d, (const float *)s, n, format, 0.03f, zero_point);
    };
    const operation on_gpu = [=](void *d, const void *s, size_t n) {
        return bl_cuda_quantize_linear(d, (const float *)s, n, format, 0.03f, zero_point, 0);
    };
    return {{32 * sizeof(float), bytes_for_32(format), on_cpu}, on_gpu};
}

conversion encoding_doubles(bl_format format) {
    const operation on_cpu = [=](void *d, const void *s, size_t n) {
        return bl_to_fixed_f64(d, (const double *)s, n, format, PEER_GAIN);
    };
    const operation on_gpu = [=](void *d, const void *s, size_t n) {
        return bl_cuda_to_fixed_f64(d, (const double *)s, n, format, PEER_GAIN, 0);
    };
    return {{32 * sizeof(double), bytes_for_32(format), on_cpu}, on_gpu};
}

conversion decoding_doubles(bl_format format) {
    const operation on_cpu = [=](void *d, const void *s, size_t n) {
        return bl_from_fixed_f64((double *)d, s, n, format, 1 / PEER_GAIN);
    };
    const operation on_gpu = [=](void *d, const void *s, size_t n) {
        return bl_cuda_from_fixed_f64((double *)d, s, n, format, 1 / PEER_GAIN, 0);
    };
    return {{bytes_for_32(format), 32 * sizeof(double), on_cpu}, on_gpu};
}

conversion copying_structs(size_t size) {
    return {
        {32 * size, 32 * size,
         [=](void *d, const void *s, size_t n) { return bl_copy(d, s, n * size); }},
        [=](void *d, const void *s, size_t n) { return bl_cuda_copy_structs(d, s, n, size, 0); }};
}

std::vector<bl_format> formats_to_measure(void) {
    std::vector<bl_format> formats; // An unsigned integer runs the same kernel as a signed one.
    for (int i = 0; const bl_format_info *info = bl_describe((bl_format)i); i++)
        if (info->kind != BL_KIND_INTEGER || info->is_signed)
            formats.push_back((bl_format)i);
    return formats;
}
