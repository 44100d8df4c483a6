// Chapter 8: encoding and decoding narrow floats. Block formats go on to blocks.cu.
#include "blocks.h"
#include "checked_formats.h"
#include "codes.h"

#include <core/check.h>

// An e8m0 is a float's exponent field, plus one if the mantissa is a half or more. The least is a
// subnormal float, so the first halfway point is a special case.
BL_DEVICE uint32_t e8m0_code(float x, bool saturate) {
    const uint32_t nearest = x < 0x1.8p-127f ? 0 : (bl_f32_bits(x) + (1u << 22)) >> 23;
    if (saturate)
        return x == x ? min(nearest, 254u) : 255;
    return x > 0.0f ? nearest : 255;
}

template <bl_format FORMAT> BL_DEVICE uint32_t saturating_pair(float low, float high) {
    if (FORMAT == BL_E8M0)
        return e8m0_code(high, true) << 8 | e8m0_code(low, true);
    return bl_narrow_encode_pair(low, high, bl_narrow_format(FORMAT));
}

// Whether x rounds to the code after the largest value, and that is infinity or NaN.
BL_DEVICE bool overflows(float x, bl_narrow format) {
    const uint32_t last = bl_narrow_max_code(format);
    const uint32_t halfway =
        bl_f32_bits(bl_narrow_decode(last, format)) + (1u << (22 - format.mantissa_bits));
    // A tie goes to the even code.
    return format.specials != BL_SPECIALS_NONE && fabsf(x) > bl_f32_from_bits(halfway - last % 2);
}

template <bl_format FORMAT, unsigned BITS>
BL_DEVICE uint32_t nonsaturating_pair(float low, float high) {
    if (FORMAT == BL_F16)
        return bl_f16x2_from_f32(low, high);
    if (FORMAT == BL_BF16)
        return bl_bf16x2_from_f32(low, high);
    if (FORMAT == BL_E8M0)
        return e8m0_code(high, false) << 8 | e8m0_code(low, false);
    const bl_narrow format = bl_narrow_format(FORMAT);
    return saturating_pair<FORMAT>(low, high) + ((uint32_t)overflows(high, format) << BITS) +
           overflows(low, format);
}

typedef enum rounding { SATURATING, NONSATURATING, STOCHASTIC } rounding;

template <bl_format FORMAT, unsigned BITS, rounding ROUNDING>
BL_DEVICE void encode_group(uint32_t *out, const uint32_t *in, element_group group,
                            conversion_settings how) {
    uint32_t codes[FLOATS] = {0};
    if constexpr (ROUNDING == STOCHASTIC) {
        BL_UNROLL
        for (unsigned j = 0; j < FLOATS; j++)
            if (j < group.count)
                codes[j] = bl_narrow_encode_stochastic(
                    bl_f32_from_bits(in[j]), bl_narrow_format(FORMAT), how.random[group.first + j]);
    } else {
        BL_UNROLL
        for (unsigned j = 0; j < FLOATS; j += 2) {
            const float low = bl_f32_from_bits(in[j]), high = bl_f32_from_bits(in[j + 1]);
            codes[j] = ROUNDING == SATURATING ? saturating_pair<FORMAT>(low, high)
                                              : nonsaturating_pair<FORMAT, BITS>(low, high);
            codes[j + 1] = codes[j] >> BITS;
        }
    }
    pack_codes(out, codes, FLOATS, BITS, group);
}

template <bl_format FORMAT, unsigned BITS>
BL_DEVICE void decode_group(uint32_t *out, const uint32_t *in, element_group, conversion_settings) {
    BL_UNROLL
    for (unsigned j = 0; j < FLOATS; j += 2) {
        float x[2];
        bl_narrow_decode_pair(x, code_at(in, j, BITS), bl_narrow_format(FORMAT));
        bl_lyse(&out[j], x, sizeof x);
    }
}

// The four kernels of one format.
typedef struct narrow_launchers {
    conversion_launcher *saturating, *nonsaturating, *stochastic, *decode;
} narrow_launchers;

// Looks for `format` from row ROW of the list on. So every narrow float in the list gets kernels.
template <int ROW = 0> static narrow_launchers launchers_for(bl_format format) {
    constexpr bl_format FORMAT = format_rows[ROW].format;
    constexpr unsigned BITS = (unsigned)format_rows[ROW].info.bits;
    if constexpr (format_rows[ROW].info.kind == BL_KIND_FLOAT) {
        if (format == FORMAT)
            return {launch_convert<32, BITS, encode_group<FORMAT, BITS, SATURATING>>,
                    launch_convert<32, BITS, encode_group<FORMAT, BITS, NONSATURATING>>,
                    launch_convert<32, BITS, encode_group<FORMAT, BITS, STOCHASTIC>>,
                    launch_convert<BITS, 32, decode_group<FORMAT, BITS>>};
    }
    if constexpr (ROW + 1 < FORMAT_COUNT)
        return launchers_for<ROW + 1>(format);
    else
        return {};
}

bl_status bl_cuda_encode(void *dst, const float *src, size_t n, bl_format format,
                         bl_stream stream) {
    const bl_status status = check_encoding(dst, src, n, format);
    if (status != BL_OK || n == 0)
        return status;
    if (bl_describe(format)->kind == BL_KIND_BLOCK)
        return bl_internal_block_encoder(format)(dst, src, n, stream);
    return launchers_for(format).saturating(dst, src, n, {}, stream);
}

bl_status bl_cuda_encode_nonsaturating(void *dst, const float *src, size_t n, bl_format format,
                                       bl_stream stream) {
    const bl_status status = check_narrow(dst, src, n, format);
    return status != BL_OK ? status : launchers_for(format).nonsaturating(dst, src, n, {}, stream);
}

bl_status bl_cuda_encode_stochastic(void *dst, const float *src, const uint32_t *random, size_t n,
                                    bl_format format, bl_stream stream) {
    const bl_status status = check_stochastic(dst, src, random, n, format);
    if (status != BL_OK)
        return status;
    conversion_settings how = {};
    how.random = random;
    return launchers_for(format).stochastic(dst, src, n, how, stream);
}

bl_status bl_cuda_decode(float *dst, const void *src, size_t n, bl_format format,
                         bl_stream stream) {
    const bl_status status = check_encoding(src, dst, n, format);
    if (status != BL_OK || n == 0)
        return status;
    if (bl_describe(format)->kind == BL_KIND_BLOCK)
        return bl_internal_block_decoder(format)(dst, src, n, stream);
    return launchers_for(format).decode(dst, src, n, {}, stream);
}
