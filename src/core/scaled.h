// The arithmetic of bl_encode_scaled() and bl_decode_scaled(). Every back end gives the bytes that
// these functions give. `format` is a signed integer format or a narrow float.
#ifndef BITLANE_CORE_SCALED_H
#define BITLANE_CORE_SCALED_H

#include <bitlane/fixed.h>
#include <bitlane/half.h>
#include <bitlane/narrow.h>

// The reals

BL_INLINE size_t real_size(bl_real type) {
    return type == BL_REAL_F32 ? sizeof(float) : sizeof(uint16_t);
}

// Element i of an array at any address.
BL_INLINE float load_real(const void *reals, bl_real type, size_t i) {
    if (type == BL_REAL_F32) {
        float x;
        memcpy(&x, (const uint8_t *)reals + i * sizeof x, sizeof x);
        return x;
    }
    uint16_t half;
    memcpy(&half, (const uint8_t *)reals + i * sizeof half, sizeof half);
    return type == BL_REAL_F16 ? bl_f16_to_f32(half) : bl_bf16_to_f32(half);
}

BL_INLINE void store_real(void *reals, bl_real type, size_t i, float x) {
    if (type == BL_REAL_F32) {
        memcpy((uint8_t *)reals + i * sizeof x, &x, sizeof x);
        return;
    }
    const uint16_t half = type == BL_REAL_F16 ? bl_f16_from_f32(x) : bl_bf16_from_f32(x);
    memcpy((uint8_t *)reals + i * sizeof half, &half, sizeof half);
}

// The formats. These fold away where `format` is a constant, on the device too.

BL_INLINE bool has_integer_codes(bl_format format) {
    return format == BL_I4 || format == BL_I8 || format == BL_I16;
}

BL_INLINE int code_bits(bl_format format) {
    if (has_integer_codes(format))
        return format == BL_I4 ? 4 : format == BL_I8 ? 8 : 16;
    const bl_narrow narrow = bl_narrow_format(format);
    return !narrow.is_scale + narrow.exponent_bits + narrow.mantissa_bits;
}

BL_INLINE float format_largest(bl_format format) {
    if (has_integer_codes(format))
        return (float)bl_int_range(code_bits(format)).max;
    const bl_narrow narrow = bl_narrow_format(format);
    return bl_narrow_decode(bl_narrow_max_code(narrow), narrow);
}

// A group

//! [scale]
// The bits of |x|, or 0 for NaN and infinity. They sort as the magnitudes do.
BL_INLINE uint32_t finite_magnitude(float x) {
    const uint32_t bits = bl_f32_bits(x) & 0x7FFFFFFF;
    return bits < 0x7F800000 ? bits : 0;
}

// The scale that takes a group's largest finite `magnitude` to a format's `largest` value.
BL_INLINE float group_scale(float magnitude, float largest) {
    const float scale = bl_div_f32(magnitude, largest);
    // From 2^-128 down, the inverse would overflow.
    return scale > 0x1p-128f || magnitude == 0.0f ? scale : 0x1p-127f;
}

// What the group's elements are multiplied by. Zeros need no scaling, and 0 * infinity is NaN.
BL_INLINE float scale_inverse(float scale) {
    return scale == 0.0f ? 1.0f : bl_div_f32(1.0f, scale);
}
//! [scale]

// An element

// The code of x, with no bits above the format's.
BL_INLINE uint32_t scaled_code(float x, float inverse, bl_format format) {
    if (!has_integer_codes(format))
        return bl_narrow_encode(bl_mul_f32(x, inverse), bl_narrow_format(format));
    const int bits = code_bits(format);
    return (uint32_t)bl_fixed_from_f32(x, inverse, bl_int_range(bits)) & bl_low_mask(bits);
}

// What a code stands for. Bits above the format's are ignored.
BL_INLINE float scaled_value(uint32_t code, float scale, bl_format format) {
    if (!has_integer_codes(format))
        return bl_mul_f32(bl_narrow_decode(code, bl_narrow_format(format)), scale);
    return bl_fixed_to_f32(bl_field_value(code, bl_int(code_bits(format))), scale);
}

#endif
