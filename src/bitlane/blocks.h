/**
 * @file
 * @brief Chapter 7: blocks of 32 small integers that share one scale.
 */
#ifndef BITLANE_BLOCKS_H
#define BITLANE_BLOCKS_H

#include <bitlane/fixed.h>
#include <bitlane/half.h>
#include <bitlane/subbyte.h>
#include <bitlane/vector.h>

/**
 * @defgroup blocks 7. A 4-bit matrix-vector product
 * @brief Encode, decode and multiply one Q8_0 or Q4_0 block, byte for byte as ggml's reference.
 *
 * Where that reference leaves the result open, ours is this. NaN is read as 0. A scale too large
 * for f16 saturates, and so do the elements that it cannot reach, infinity among them. A scale too
 * small to have a reciprocal gives a block of zeros.
 *
 * Blocks are made of bytes, so they may lie at any address. Encoding one costs two passes over its
 * values and at most two divisions; decoding and multiplying cost one pass. The formats are ggml's.
 * @{
 */

/** The elements in a block. */
#define BL_BLOCK 32

//! [layout]
/** 32 values in 34 bytes. Element j is `q[j] * scale`. */
typedef struct bl_q8_0 {
    uint8_t scale[2];   /**< An f16, low byte first. */
    int8_t q[BL_BLOCK]; /**< The elements, from -127 to 127 when we encode them. */
} bl_q8_0;

/** 32 values in 18 bytes. An element is `(nibble - 8) * scale`. */
typedef struct bl_q4_0 {
    uint8_t scale[2];        /**< An f16, low byte first. */
    uint8_t q[BL_BLOCK / 2]; /**< Byte j holds element j in its low nibble, j + 16 in its high. */
} bl_q4_0;
//! [layout]

//! [scale]
/** A block's scale, in the two forms that an encoder needs. */
typedef struct bl_block_scale {
    uint16_t stored; /**< What the block keeps. */
    float inverse;   /**< What each element is multiplied by. */
} bl_block_scale;

/** The scale of a block whose integers count steps of @p step, which is not NaN. */
BL_INLINE bl_block_scale bl_block_scale_for(float step) {
    if (bl_abs_f32(step) >= 65520.0f) // From here on, f16 would round to infinity.
        step = step < 0.0f ? -BL_F16_MAX : BL_F16_MAX;
    bl_block_scale scale;
    scale.stored = bl_f16_from_f32(step);
    // As in ggml, this is the reciprocal of the step before it was rounded to f16.
    const uint32_t too_small = 0x00200000; // 2^-128, whose reciprocal overflows.
    scale.inverse = bl_f32_bits(bl_abs_f32(step)) > too_small ? bl_div_f32(1.0f, step) : 0.0f;
    return scale;
}
//! [scale]

/** The value of a block's two @p scale bytes. */
BL_INLINE float bl_block_step(const uint8_t *scale) {
    return bl_f16_to_f32((uint16_t)(scale[0] | scale[1] << 8));
}

//! [extreme]
/** Whichever has the larger magnitude: @p earlier if they tie, or if @p later is NaN. */
BL_INLINE float bl_extreme(float earlier, float later) {
    return bl_abs_f32(later) > bl_abs_f32(earlier) ? later : earlier;
}

/** The first of the 32 values at @p x with the largest magnitude, or +0 if all are 0 or NaN. */
BL_INLINE float bl_block_extreme(const float *x) {
    float extreme = 0.0f;
    BL_UNROLL
    for (int j = 0; j < BL_BLOCK; j++)
        extreme = bl_extreme(extreme, x[j]);
    return extreme;
}
//! [extreme]

//! [q8_0_steps]
/** The scale that takes a block's @p extreme value to +-127. */
BL_INLINE bl_block_scale bl_q8_0_scale(float extreme) {
    return bl_block_scale_for(bl_div_f32(bl_abs_f32(extreme), 127.0f));
}

/** The Q8_0 integer for @p x, given its scale's @p inverse. Ties go away from zero. */
BL_INLINE int32_t bl_q8_0_quantize(float x, float inverse) {
    return bl_round_away_f32(bl_clamp_f32(bl_mul_f32(x, inverse), -127.0f, 127.0f));
}
//! [q8_0_steps]

//! [q8_0_encode]
/** Encodes the 32 values at @p x. */
BL_INLINE void bl_q8_0_encode(bl_q8_0 *block, const float *x) {
    const bl_block_scale scale = bl_q8_0_scale(bl_block_extreme(x));
    memcpy(block->scale, &scale.stored, sizeof block->scale);
    for (int j = 0; j < BL_BLOCK; j++)
        block->q[j] = (int8_t)bl_q8_0_quantize(x[j], scale.inverse);
}
//! [q8_0_encode]

/** Decodes a block into 32 values at @p x. */
BL_INLINE void bl_q8_0_decode(float *x, const bl_q8_0 *block) {
    const float step = bl_block_step(block->scale);
    for (int j = 0; j < BL_BLOCK; j++)
        x[j] = bl_fixed_to_f32(block->q[j], step);
}

//! [q4_0_steps]
/** The scale that takes a block's @p extreme value to -8, the range's further end. */
BL_INLINE bl_block_scale bl_q4_0_scale(float extreme) {
    // Flipping the bit keeps the sign of a zero, which fast math would not.
    const float flipped = bl_f32_from_bits(bl_f32_bits(extreme) ^ 0x80000000);
    return bl_block_scale_for(bl_mul_f32(flipped, 0.125f));
}

/** The Q4_0 nibble for @p x, given its scale's @p inverse: add 8.5, unfused, and truncate. */
BL_INLINE uint32_t bl_q4_0_quantize(float x, float inverse) {
    return (uint32_t)(int32_t)bl_add_f32(bl_clamp_f32(bl_mul_f32(x, inverse), -8.0f, 7.0f), 8.5f);
}
//! [q4_0_steps]

//! [nibble]
/** The nibble of element @p j, from 0 to 31, among the 16 bytes @p q of a 4-bit block. */
BL_INLINE int bl_block_nibble(const uint8_t *q, int j) {
    return bl_const_ref_get(bl_const_ref_at(&q[j % 16], j / 16, bl_uint(4)));
}
//! [nibble]

//! [q4_0_encode]
/** Encodes the 32 values at @p x. */
BL_INLINE void bl_q4_0_encode(bl_q4_0 *block, const float *x) {
    const bl_block_scale scale = bl_q4_0_scale(bl_block_extreme(x));
    memcpy(block->scale, &scale.stored, sizeof block->scale);
    for (int j = 0; j < BL_BLOCK / 2; j++)
        block->q[j] = (uint8_t)(bl_q4_0_quantize(x[j], scale.inverse) |
                                bl_q4_0_quantize(x[j + BL_BLOCK / 2], scale.inverse) << 4);
}
//! [q4_0_encode]

//! [q4_0_decode]
/** Decodes a block into 32 values at @p x. */
BL_INLINE void bl_q4_0_decode(float *x, const bl_q4_0 *block) {
    const float step = bl_block_step(block->scale);
    for (int j = 0; j < BL_BLOCK; j++)
        x[j] = bl_fixed_to_f32(bl_block_nibble(block->q, j) - 8, step);
}
//! [q4_0_decode]

/** @cond INTERNAL */

// The dot products as a GPU does them, four bytes at a time.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 610
#define BL_INTERNAL_GPU_DOTS

// Loads a block's integers `q` as `count` words. The block may lie at any address, and no byte
// outside it is touched. Each word is funnelled from two aligned ones, but for the last.
BL_DEVICE void bl_internal_load_integers(uint32_t *words, const void *q, int count) {
    const uint8_t *const bytes = (const uint8_t *)q;
    const unsigned address = (unsigned)(uintptr_t)q;
    const bl_vec32 *const aligned = (const bl_vec32 *)(bytes - address % 4);
    // The scale's two bytes come before `q`, so the first aligned word may start two bytes early.
    uint32_t low = address % 4 <= 2 ? aligned[0].word : (uint32_t)bytes[0] << 24;
    BL_UNROLL
    for (int k = 0; k < count - 1; k++) {
        // This is bl_funnel(), by an instruction that finds the offset in the address itself.
        const uint32_t high = aligned[k + 1].word;
        asm("prmt.b32.f4e %0, %1, %2, %3;" : "=r"(words[k]) : "r"(low), "r"(high), "r"(address));
        low = high;
    }
    bl_load_words_by(&words[count - 1], bytes + 4 * (count - 1), 4, 1);
}

// `sum` times the scales of two blocks.
BL_DEVICE float bl_internal_times_scales(int32_t sum, const uint8_t *scale, const uint8_t *other) {
    return bl_mul_f32((float)sum, bl_mul_f32(bl_block_step(scale), bl_block_step(other)));
}

BL_DEVICE float bl_internal_q8_0_dot(const bl_q8_0 *weights, const bl_q8_0 *x) {
    uint32_t w[8], v[8];
    bl_internal_load_integers(w, weights->q, 8);
    bl_internal_load_integers(v, x->q, 8);
    int32_t sum = 0;
    BL_UNROLL
    for (int k = 0; k < 8; k++)
        sum = __dp4a((int)w[k], (int)v[k], sum);
    return bl_internal_times_scales(sum, weights->scale, x->scale);
}

BL_DEVICE float bl_internal_q4_0_dot(const bl_q4_0 *weights, const bl_q8_0 *x) {
    uint32_t w[4], v[8];
    bl_internal_load_integers(w, weights->q, 4);
    bl_internal_load_integers(v, x->q, 8);
    int32_t sum = 0;
    BL_UNROLL
    for (int k = 0; k < 4; k++) {
        // At the top of a byte, with its top bit flipped, a nibble is worth 16 * (nibble - 8).
        const uint32_t flipped = w[k] ^ 0x88888888;
        sum = __dp4a((int)(flipped << 4 & 0xF0F0F0F0), (int)v[k], sum);
        sum = __dp4a((int)(flipped & 0xF0F0F0F0), (int)v[k + 4], sum);
    }
    return bl_internal_times_scales(sum >> 4, weights->scale, x->scale);
}

#endif

/** @endcond */

/** The dot product of two Q8_0 blocks, rounded once. */
BL_INLINE float bl_q8_0_dot(const bl_q8_0 *weights, const bl_q8_0 *x) {
#ifdef BL_INTERNAL_GPU_DOTS
    return bl_internal_q8_0_dot(weights, x);
#else
    int32_t sum = 0;
    for (int j = 0; j < BL_BLOCK; j++)
        sum += weights->q[j] * x->q[j];
    return bl_fixed_to_f32(sum, bl_mul_f32(bl_block_step(weights->scale), bl_block_step(x->scale)));
#endif
}

//! [q4_0_dot]
/** The dot product of a Q4_0 block with a Q8_0 block, rounded once. */
BL_INLINE float bl_q4_0_dot(const bl_q4_0 *weights, const bl_q8_0 *x) {
#ifdef BL_INTERNAL_GPU_DOTS
    return bl_internal_q4_0_dot(weights, x); // The same sum, four products at a time.
#else
    // The scales factor out, leaving 32 products of small integers.
    int32_t sum = 0;
    for (int j = 0; j < BL_BLOCK; j++)
        sum += (bl_block_nibble(weights->q, j) - 8) * x->q[j];
    return bl_fixed_to_f32(sum, bl_mul_f32(bl_block_step(weights->scale), bl_block_step(x->scale)));
#endif
}
//! [q4_0_dot]

/** @} */

#endif
