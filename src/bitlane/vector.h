/**
 * @file
 * @brief Chapter 3: wide loads and stores.
 */
#ifndef BITLANE_VECTOR_H
#define BITLANE_VECTOR_H

#include <bitlane/lyse.h>

/**
 * @defgroup vector 3. Sixteen bytes at a time
 * @brief Move up to 32 bytes with one instruction, and cope with addresses that do not allow it.
 *
 * A vector is any local variable of 1, 2, 4, 8, 16 or 32 bytes, such as `float x[4]`. Give every
 * `size` as a constant, such as `sizeof x`, and the choices made here vanish at compile time.
 *
 * The idea comes from `vector_type` in OpenCV's cuda4dnn.
 * @{
 */

//! [types]
// `aligned` lets the compiler use one wide instruction. `may_alias` lets it point at any type.

/** 16 bits that move as one. */
typedef struct __attribute__((aligned(2), may_alias)) bl_vec16 {
    uint16_t half; /**< The bits. */
} bl_vec16;

/** 32 bits that move as one. */
typedef struct __attribute__((aligned(4), may_alias)) bl_vec32 {
    uint32_t word; /**< The bits. */
} bl_vec32;

/** 64 bits that move as one. */
typedef struct __attribute__((aligned(8), may_alias)) bl_vec64 {
    uint32_t word[2]; /**< The bits, lowest address first. */
} bl_vec64;

//! [vec128]
/** 128 bits that move as one. */
typedef struct __attribute__((aligned(16), may_alias)) bl_vec128 {
    uint32_t word[4]; /**< The bits, lowest address first. */
} bl_vec128;
//! [vec128]

/** 256 bits that move as one from sm_100 on, and as two halves before it. */
typedef struct __attribute__((aligned(32), may_alias)) bl_vec256 {
    uint32_t word[8]; /**< The bits, lowest address first. */
} bl_vec256;
//! [types]

/** Whether @p address is a multiple of @p size, which is a power of two. */
BL_INLINE bool bl_is_aligned(const void *address, size_t size) {
    return ((uintptr_t)address & (size - 1)) == 0;
}

//! [cast]
/** @p elements as a pointer to vectors of @p size bytes, or null if it is not aligned for them. */
BL_INLINE void *bl_vector_cast(void *elements, size_t size) {
    return bl_is_aligned(elements, size) ? elements : NULL;
}
//! [cast]

/** As bl_vector_cast(), for read-only elements. */
BL_INLINE const void *bl_const_vector_cast(const void *elements, size_t size) {
    return bl_is_aligned(elements, size) ? elements : NULL;
}

//! [widest]
/** The widest access, up to 16 bytes, that is aligned at @p address and tiles @p size bytes. */
BL_INLINE size_t bl_widest_access(const void *address, size_t size) {
    return bl_word_size(size, (uintptr_t)address);
}
//! [widest]

//! [load]
/**
 * Loads @p size bytes into the local variable at @p value, with one access.
 * @p size is 1, 2, 4, 8, 16 or 32, and @p src must be aligned to it. Other sizes may lie anywhere,
 * and go by bytes unless both they and @p src are multiples of 16: bl_load_words() does better.
 */
BL_INLINE void bl_vector_load(void *value, const void *src, size_t size) {
    if (size == 32) {
#ifdef __CUDA_ARCH__
        const bl_vec256 vector = *(const bl_vec256 *)src;
        bl_fuse_as(value, &vector, size);
#else // In halves, as a GPU before sm_100 does it, so that the simulator counts the same.
        const bl_vec128 halves[2] = {((const bl_vec128 *)src)[0], ((const bl_vec128 *)src)[1]};
        bl_fuse_as(value, halves, size);
#endif
    } else if (size == 16) {
        const bl_vec128 vector = *(const bl_vec128 *)src;
        bl_fuse_as(value, &vector, size);
    } else if (size == 8) {
        const bl_vec64 vector = *(const bl_vec64 *)src;
        bl_fuse_as(value, &vector, size);
    } else if (size == 4) {
        const bl_vec32 vector = *(const bl_vec32 *)src;
        bl_fuse_as(value, &vector, size);
    } else if (size == 2) {
        const bl_vec16 vector = *(const bl_vec16 *)src;
        bl_fuse_as(value, &vector, size);
    } else if (bl_is_aligned(src, 16) && size % 16 == 0) {
        BL_UNROLL
        for (size_t i = 0; i < size / 16; i++) {
            const bl_vec128 piece = ((const bl_vec128 *)src)[i];
            bl_fuse_as((uint8_t *)value + 16 * i, &piece, 16);
        }
    } else {
        memcpy(value, src, size);
    }
}
//! [load]

//! [store]
/**
 * Stores @p size bytes from the local variable at @p value, with one access.
 * @p size is 1, 2, 4, 8, 16 or 32, and @p dst must be aligned to it. Other sizes may lie anywhere,
 * and go by bytes unless both they and @p dst are multiples of 16: bl_store_words() does better.
 */
BL_INLINE void bl_vector_store(void *dst, const void *value, size_t size) {
    if (size == 32) {
#ifdef __CUDA_ARCH__
        bl_vec256 vector;
        bl_lyse_as(&vector, size, value, size);
        *(bl_vec256 *)dst = vector;
#else
        bl_vec128 halves[2];
        bl_lyse_as(halves, size, value, size);
        ((bl_vec128 *)dst)[0] = halves[0];
        ((bl_vec128 *)dst)[1] = halves[1];
#endif
    } else if (size == 16) {
        bl_vec128 vector;
        bl_lyse_as(&vector, size, value, size);
        *(bl_vec128 *)dst = vector;
    } else if (size == 8) {
        bl_vec64 vector;
        bl_lyse_as(&vector, size, value, size);
        *(bl_vec64 *)dst = vector;
    } else if (size == 4) {
        bl_vec32 vector;
        bl_lyse_as(&vector, size, value, size);
        *(bl_vec32 *)dst = vector;
    } else if (size == 2) {
        bl_vec16 vector;
        bl_lyse_as(&vector, size, value, size);
        *(bl_vec16 *)dst = vector;
    } else if (bl_is_aligned(dst, 16) && size % 16 == 0) {
        BL_UNROLL
        for (size_t i = 0; i < size / 16; i++) {
            bl_vec128 piece;
            bl_lyse_as(&piece, 16, (const uint8_t *)value + 16 * i, 16);
            ((bl_vec128 *)dst)[i] = piece;
        }
    } else {
        memcpy(dst, value, size);
    }
}
//! [store]

//! [load_readonly]
/**
 * As bl_vector_load(), through the GPU's read-only cache, in at most 16 bytes an access. @p src
 * must be global memory that nothing writes while the kernel runs.
 */
BL_INLINE void bl_vector_load_readonly(void *value, const void *src, size_t size) {
#ifdef __CUDA_ARCH__
    if (size == 16 || size == 32 || (bl_is_aligned(src, 16) && size % 16 == 0)) {
        BL_UNROLL
        for (size_t i = 0; i < size / 16; i++) {
            const uint4 piece = __ldg((const uint4 *)src + i);
            bl_fuse_as((uint8_t *)value + 16 * i, &piece, 16);
        }
    } else if (size == 8) {
        const uint2 vector = __ldg((const uint2 *)src);
        bl_fuse_as(value, &vector, size);
    } else if (size == 4) {
        const uint32_t vector = __ldg((const uint32_t *)src);
        bl_fuse_as(value, &vector, size);
    } else if (size == 2) {
        const uint16_t vector = __ldg((const uint16_t *)src);
        bl_fuse_as(value, &vector, size);
    } else {
        for (size_t at = 0; at < size; at++)
            ((uint8_t *)value)[at] = __ldg((const uint8_t *)src + at);
    }
#else
    bl_vector_load(value, src, size);
#endif
}
//! [load_readonly]

/**
 * Lyses @p size bytes of memory into `BL_WORDS(size)` words, @p width bytes at a time. @p width is
 * a constant, up to 16, that divides both @p src and @p size.
 */
BL_INLINE void bl_load_words_by(uint32_t *words, const void *src, size_t size, size_t width) {
    BL_UNROLL
    for (size_t at = 0; at < size; at += width) {
        const uint8_t *const piece = (const uint8_t *)src + at;
        if (width >= 4) {
            bl_vector_load(&words[at / 4], piece, width);
        } else {
            const uint32_t bits =
                width == 2 ? ((const bl_vec16 *)(const void *)piece)->half : *piece;
            words[at / 4] = at % 4 == 0 ? bits : words[at / 4] | bits << at % 4 * 8;
        }
    }
}

/** Undoes bl_load_words_by(): stores exactly @p size bytes, @p width at a time. */
BL_INLINE void bl_store_words_by(void *dst, const uint32_t *words, size_t size, size_t width) {
    BL_UNROLL
    for (size_t at = 0; at < size; at += width) {
        uint8_t *const piece = (uint8_t *)dst + at;
        if (width >= 4)
            bl_vector_store(piece, &words[at / 4], width);
        else if (width == 2)
            ((bl_vec16 *)(void *)piece)->half = (uint16_t)(words[at / 4] >> at % 4 * 8);
        else
            *piece = (uint8_t)(words[at / 4] >> at % 4 * 8);
    }
}

//! [load_words]
/**
 * Lyses @p size bytes at any address into `BL_WORDS(size)` words, with the widest accesses that the
 * address allows. It reads no other byte, and pads the last word with zeros.
 */
BL_INLINE void bl_load_words(uint32_t *words, const void *src, size_t size) {
    // Each branch has a constant width, so its loop unrolls and the words stay in registers.
    if (size % 16 == 0 && bl_is_aligned(src, 16))
        bl_load_words_by(words, src, size, 16);
    else if (size % 8 == 0 && bl_is_aligned(src, 8))
        bl_load_words_by(words, src, size, 8);
    else if (size % 4 == 0 && bl_is_aligned(src, 4))
        bl_load_words_by(words, src, size, 4);
    else if (size % 2 == 0 && bl_is_aligned(src, 2))
        bl_load_words_by(words, src, size, 2);
    else
        bl_load_words_by(words, src, size, 1);
}
//! [load_words]

//! [store_words]
/** Undoes bl_load_words(): stores exactly @p size bytes at any address. */
BL_INLINE void bl_store_words(void *dst, const uint32_t *words, size_t size) {
    if (size % 16 == 0 && bl_is_aligned(dst, 16))
        bl_store_words_by(dst, words, size, 16);
    else if (size % 8 == 0 && bl_is_aligned(dst, 8))
        bl_store_words_by(dst, words, size, 8);
    else if (size % 4 == 0 && bl_is_aligned(dst, 4))
        bl_store_words_by(dst, words, size, 4);
    else if (size % 2 == 0 && bl_is_aligned(dst, 2))
        bl_store_words_by(dst, words, size, 2);
    else
        bl_store_words_by(dst, words, size, 1);
}
//! [store_words]

//! [split]
/** An array cut in three, so that its middle can move in aligned vectors. Sizes are in bytes. */
typedef struct bl_split {
    size_t head; /**< Before the first aligned address: less than one vector. */
    size_t body; /**< Whole, aligned vectors. */
    size_t tail; /**< What remains: less than one vector. */
} bl_split;

/** Cuts @p size bytes at @p address for vectors of @p width bytes, a power of two. */
BL_INLINE bl_split bl_split_for(const void *address, size_t size, size_t width) {
    const size_t to_boundary = (width - (uintptr_t)address % width) % width;
    bl_split split;
    split.head = to_boundary < size ? to_boundary : size;
    split.tail = (size - split.head) % width;
    split.body = size - split.head - split.tail;
    return split;
}
//! [split]

//! [funnel]
/**
 * The word that starts at byte @p offset (0 to 3) of @p low and runs on into @p high: a misaligned
 * word made from two aligned ones. It is one instruction on the GPU.
 */
BL_INLINE uint32_t bl_funnel(uint32_t low, uint32_t high, unsigned offset) {
#ifdef __CUDA_ARCH__
    return __funnelshift_r(low, high, 8 * offset);
#else
    return (uint32_t)(((uint64_t)high << 32 | low) >> 8 * offset);
#endif
}
//! [funnel]

/** @} */

#endif
