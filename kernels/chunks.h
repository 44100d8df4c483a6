// Moves a chunk of eight elements between a stage and floats. Eight codes fill whole bytes in any
// format. The type and the format are chosen at run time, so that one kernel serves them all: every
// thread takes the same branch, and pays for it once a chunk.
#ifndef BITLANE_KERNELS_CHUNKS_H
#define BITLANE_KERNELS_CHUNKS_H

#include "checked_formats.h"
#include "stage.h"

#include <core/scaled.h>

enum { CHUNK = 8, PAIRS = CHUNK / 2 };

// What a kernel is told of the codes and the reals.
typedef struct coding {
    bl_real type;
    bl_format format;
    unsigned bits;
    float largest;
} coding;

BL_DEVICE void halves_to_floats(float *x, const uint32_t *words, bl_real type) {
    if (type == BL_REAL_F16) {
        BL_UNROLL
        for (int j = 0; j < CHUNK; j++)
            x[j] = bl_f16_to_f32((uint16_t)(words[j / 2] >> j % 2 * 16));
    } else {
        BL_UNROLL
        for (int k = 0; k < PAIRS; k++) {
            x[2 * k] = bl_f32_from_bits(words[k] << 16);
            x[2 * k + 1] = bl_f32_from_bits(words[k] & 0xFFFF0000);
        }
    }
}

// Chunk c of the reals that begin at offset `start` in a stage.
BL_DEVICE void read_reals(float *x, const uint8_t *stage, unsigned start, unsigned c,
                          bl_real type) {
    uint32_t words[CHUNK];
    if (type == BL_REAL_F32) {
        stage_read_piece<CHUNK * 4>(words, stage, start, c);
        bl_fuse(x, words, sizeof words);
        return;
    }
    stage_read_piece<CHUNK * 2>(words, stage, start, c);
    halves_to_floats(x, words, type);
}

BL_DEVICE void write_reals(uint8_t *stage, unsigned c, const float *x, bl_real type) {
    if (type == BL_REAL_F32) {
        bl_vector_store(stage + 2 * c * VECTOR, x, VECTOR);
        bl_vector_store(stage + (2 * c + 1) * VECTOR, x + CHUNK / 2, VECTOR);
        return;
    }
    uint32_t pairs[PAIRS];
    BL_UNROLL
    for (int k = 0; k < PAIRS; k++)
        pairs[k] = type == BL_REAL_F16 ? bl_f16x2_from_f32(x[2 * k], x[2 * k + 1])
                                       : bl_bf16x2_from_f32(x[2 * k], x[2 * k + 1]);
    bl_vector_store(stage + c * VECTOR, pairs, VECTOR);
}

// bl_saturate_f32() of two floats, side by side as signed integers. The instruction that rounds is
// slow, but it has a unit to itself and takes NaN to 0. The one that packs also saturates.
BL_DEVICE uint32_t integer_pair(float low, float high, int bits) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 750
    const int32_t a = __float2int_rn(high), b = __float2int_rn(low);
    uint32_t pair;
    if (bits == 4)
        asm("cvt.pack.sat.s4.s32.b32 %0, %1, %2, 0;" : "=r"(pair) : "r"(a), "r"(b));
    else if (bits == 8)
        asm("cvt.pack.sat.s8.s32.b32 %0, %1, %2, 0;" : "=r"(pair) : "r"(a), "r"(b));
    else
        asm("cvt.pack.sat.s16.s32 %0, %1, %2;" : "=r"(pair) : "r"(a), "r"(b));
    return pair;
#else
    const bl_range range = bl_int_range(bits);
    return ((uint32_t)bl_saturate_f32(high, range) & bl_low_mask(bits)) << bits |
           ((uint32_t)bl_saturate_f32(low, range) & bl_low_mask(bits));
#endif
}

// The codes of two floats that are already scaled. `format` is a constant, so one line is left.
BL_DEVICE uint32_t encode_pair(const float *x, bl_format format) {
    return has_integer_codes(format) ? integer_pair(x[0], x[1], code_bits(format))
                                     : bl_narrow_encode_pair(x[0], x[1], bl_narrow_format(format));
}

// Undoes encode_pair(). Bits above the two codes are ignored.
BL_DEVICE void decode_pair(float *x, uint32_t pair, bl_format format) {
    const int bits = code_bits(format);
    if (has_integer_codes(format)) {
        x[0] = bl_int_to_f32(bl_sign_extend(pair, bits));
        x[1] = bl_int_to_f32(bl_sign_extend(pair >> bits, bits));
    } else {
        bl_narrow_decode_pair(x, pair, bl_narrow_format(format));
    }
}

// Whether a scaled copy takes the format in a row of the list.
static constexpr __host__ __device__ bool is_scalable(bl_format_info info) {
    return info.kind == BL_KIND_FLOAT || (info.kind == BL_KIND_INTEGER && info.is_signed);
}

// Encodes x as chunk c of a stage. It looks for `format` from row ROW of the list on.
template <int ROW = 0>
BL_DEVICE void write_codes(uint8_t *stage, unsigned c, const float *x, bl_format format) {
    constexpr format_row row = format_rows[ROW];
    if constexpr (is_scalable(row.info)) {
        constexpr unsigned BITS = (unsigned)row.info.bits; // And so the bytes in a chunk.
        if (format == row.format) {
            uint32_t words[PAIRS] = {0};
            BL_UNROLL
            for (unsigned k = 0; k < PAIRS; k++) {
                const uint32_t pair = encode_pair(x + 2 * k, row.format);
                const unsigned at = 2 * k * BITS;
                words[at / 32] |= pair << at % 32;
                if (at % 32 + 2 * BITS > 32)
                    words[at / 32 + 1] = pair >> (32 - at % 32);
            }
            bl_store_words_by(stage + c * BITS, words, BITS, bl_word_size(BITS, VECTOR));
            return;
        }
    }
    if constexpr (ROW + 1 < FORMAT_COUNT)
        write_codes<ROW + 1>(stage, c, x, format);
}

// Whether write_byte_codes() takes a format.
BL_INLINE bool has_byte_codes(bl_format format) {
    return format == BL_I8 || format == BL_E4M3 || format == BL_E5M2;
}

// write_codes() for the formats that activations use, and so in far less code.
BL_DEVICE void write_byte_codes(uint8_t *dst, const float *x, bl_format format) {
    if (format == BL_I8)
        write_codes<BL_I8>(dst, 0, x, BL_I8);
    else if (format == BL_E4M3)
        write_codes<BL_E4M3>(dst, 0, x, BL_E4M3);
    else
        write_codes<BL_E5M2>(dst, 0, x, BL_E5M2);
}

// Undoes write_codes(), for codes that begin at offset `start`.
template <int ROW = 0>
BL_DEVICE void read_codes(float *x, const uint8_t *stage, unsigned start, unsigned c,
                          bl_format format) {
    constexpr format_row row = format_rows[ROW];
    if constexpr (is_scalable(row.info)) {
        constexpr unsigned BITS = (unsigned)row.info.bits;
        if (format == row.format) {
            uint32_t words[PAIRS + 1] = {0};
            stage_read_piece<BITS>(words, stage, start, c);
            BL_UNROLL
            for (unsigned k = 0; k < PAIRS; k++) {
                const unsigned at = 2 * k * BITS;
                const uint32_t pair = __funnelshift_r(words[at / 32], words[at / 32 + 1], at % 32);
                decode_pair(x + 2 * k, pair, row.format);
            }
            return;
        }
    }
    if constexpr (ROW + 1 < FORMAT_COUNT)
        read_codes<ROW + 1>(x, stage, start, c, format);
}

#endif
