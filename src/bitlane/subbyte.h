/**
 * @file
 * @brief Chapter 1: a reference to an element smaller than a byte.
 */
#ifndef BITLANE_SUBBYTE_H
#define BITLANE_SUBBYTE_H

#include <bitlane/base.h>

/**
 * @defgroup subbyte 1. Smaller than a byte
 * @brief Read and write elements of 1 to 8 bits in one continuous bit stream.
 *
 * Element i of a b-bit array holds bits `i * b` to `i * b + b - 1` of the stream, so elements of
 * 3, 5, 6 and 7 bits may straddle two bytes. Like a pointer, a reference checks no bounds, and its
 * field must be 1 to 8 bits wide. Each function costs a handful of integer operations unless it
 * says otherwise, and with a constant field the generality here compiles away.
 *
 * The idea comes from CUTLASS's `SubbyteReference`.
 * @{
 */

//! [field]
/** What one element looks like. Make one with bl_int() or bl_uint(). */
typedef struct bl_field {
    int bits;       /**< The width, from 1 to 8. */
    bool is_signed; /**< Whether the top bit counts as negative, as in two's complement. */
    bool msb_first; /**< Whether bytes fill from bit 7 down, and not from bit 0 up. */
} bl_field;
//! [field]

/** A signed field of @p bits bits, least significant first. */
BL_INLINE bl_field bl_int(int bits) {
    const bl_field field = {bits, true, false};
    return field;
}

/** An unsigned field of @p bits bits, least significant first. */
BL_INLINE bl_field bl_uint(int bits) {
    const bl_field field = {bits, false, false};
    return field;
}

/** The same field, stored most significant bit first. */
BL_INLINE bl_field bl_msb_first(bl_field field) {
    field.msb_first = true;
    return field;
}

//! [packed_size]
/** The bytes that @p n elements take. It never overflows; a width outside 1..8 gives 0. */
BL_INLINE size_t bl_packed_size(size_t n, bl_field field) {
    if (field.bits < 1 || field.bits > 8)
        return 0;
    // Eight elements fill exactly `bits` bytes. Counting those groups avoids n * bits.
    const size_t bits = (size_t)field.bits;
    return n / 8 * bits + (n % 8 * bits + 7) / 8;
}
//! [packed_size]

/**
 * The bytes to allocate for @p n elements that bl_ref_set_atomic() will write: bl_packed_size()
 * rounded up to a multiple of 4. It gives 0 if that overflows.
 */
BL_INLINE size_t bl_atomic_size(size_t n, bl_field field) {
    return (bl_packed_size(n, field) + 3) / 4 * 4;
}

//! [low_mask]
/** A word whose low @p bits bits are set, for 0 to 31 bits. */
BL_INLINE uint32_t bl_low_mask(int bits) {
    return (UINT32_C(1) << bits) - 1;
}
//! [low_mask]

//! [sign_extend]
/** Reads the low @p bits bits of @p raw as two's complement, for 1 to 31 bits. */
BL_INLINE int32_t bl_sign_extend(uint32_t raw, int bits) {
    // The top bit should weigh -sign. Flip it, then subtract its weight.
    const uint32_t sign = UINT32_C(1) << (bits - 1);
    return (int32_t)((raw & bl_low_mask(bits)) ^ sign) - (int32_t)sign;
}
//! [sign_extend]

//! [field_value]
/** The value of the element whose bits are the low bits of @p raw. */
BL_INLINE int bl_field_value(uint32_t raw, bl_field field) {
    return field.is_signed ? bl_sign_extend(raw, field.bits) : (int)(raw & bl_low_mask(field.bits));
}
//! [field_value]

//! [ref]
/** A writable reference to one element. Make one with bl_ref_at(). */
typedef struct bl_ref {
    uint8_t *byte;  /**< The byte in which the element starts. */
    int bit;        /**< How many bits of that byte come before it in the stream: 0 to 7. */
    bl_field field; /**< What the element looks like. */
} bl_ref;
//! [ref]

/** A read-only reference to one element. Make one with bl_const_ref_at() or bl_ref_const(). */
typedef struct bl_const_ref {
    const uint8_t *byte; /**< The byte in which the element starts. */
    int bit;             /**< How many bits of that byte come before it in the stream: 0 to 7. */
    bl_field field;      /**< What the element looks like. */
} bl_const_ref;

/** The read-only view of @p ref. */
BL_INLINE bl_const_ref bl_ref_const(bl_ref ref) {
    const bl_const_ref view = {ref.byte, ref.bit, ref.field};
    return view;
}

//! [add]
/** The element @p offset places after @p ref, or before it if negative. It must be in the array. */
BL_INLINE bl_const_ref bl_const_ref_add(bl_const_ref ref, int64_t offset) {
    const int64_t bits = ref.bit + offset * ref.field.bits;
    // C's / and % round toward zero, but bit -1 is bit 7 of byte -1. The mask rounds down.
    ref.bit = (int)(bits & 7);
    ref.byte += (bits & ~7) / 8;
    return ref;
}
//! [add]

/** As bl_const_ref_add(), for a writable reference. */
BL_INLINE bl_ref bl_ref_add(bl_ref ref, int64_t offset) {
    const bl_const_ref moved = bl_const_ref_add(bl_ref_const(ref), offset);
    ref.byte += moved.byte - ref.byte;
    ref.bit = moved.bit;
    return ref;
}

/** Element @p index of the array that starts at @p storage, which may have any alignment. */
BL_INLINE bl_const_ref bl_const_ref_at(const void *storage, int64_t index, bl_field field) {
    const bl_const_ref first = {(const uint8_t *)storage, 0, field};
    return bl_const_ref_add(first, index);
}

/** As bl_const_ref_at(), for a writable reference. */
BL_INLINE bl_ref bl_ref_at(void *storage, int64_t index, bl_field field) {
    const bl_ref first = {(uint8_t *)storage, 0, field};
    return bl_ref_add(first, index);
}

//! [distance]
/** The offset that leads from @p from to @p to, two references into one array. */
BL_INLINE int64_t bl_const_ref_distance(bl_const_ref from, bl_const_ref to) {
    return ((int64_t)(to.byte - from.byte) * 8 + (to.bit - from.bit)) / from.field.bits;
}
//! [distance]

/** As bl_const_ref_distance(), for writable references. */
BL_INLINE int64_t bl_ref_distance(bl_ref from, bl_ref to) {
    return bl_const_ref_distance(bl_ref_const(from), bl_ref_const(to));
}

/**
 * The storage unit in which the element starts.
 *
 * @param ref  The element.
 * @param unit The unit's size in bytes: 1, 2, 4 or 8. The array must be aligned to it.
 */
BL_INLINE const void *bl_const_ref_unit(bl_const_ref ref, size_t unit) {
    return ref.byte - (uintptr_t)ref.byte % unit;
}

/** As bl_const_ref_unit(), for a writable reference. */
BL_INLINE void *bl_ref_unit(bl_ref ref, size_t unit) {
    return ref.byte - (uintptr_t)ref.byte % unit;
}

/**
 * How many bits of the stream lie between the start of bl_const_ref_unit() and the element. For
 * widths of 1, 2, 4 and 8, dividing by the width gives the element's index in the unit.
 */
BL_INLINE int bl_const_ref_bit_offset(bl_const_ref ref, size_t unit) {
    return (int)((uintptr_t)ref.byte % unit) * 8 + ref.bit;
}

/** As bl_const_ref_bit_offset(), for a writable reference. */
BL_INLINE int bl_ref_bit_offset(bl_ref ref, size_t unit) {
    return bl_const_ref_bit_offset(bl_ref_const(ref), unit);
}

//! [straddles]
/** Whether the element continues into the next byte. */
BL_INLINE bool bl_const_ref_straddles(bl_const_ref ref) {
    return ref.bit > 8 - ref.field.bits;
}
//! [straddles]

//! [get]
/**
 * The element's value, from -128 to 255, so it converts exactly to any wider integer, to float and
 * to double. Reads only the one or two bytes that hold the element.
 */
BL_INLINE int bl_const_ref_get(bl_const_ref ref) {
    const uint32_t first = ref.byte[0];
    const uint32_t second = bl_const_ref_straddles(ref) ? ref.byte[1] : 0;
    // Side by side in the stream's order, the two bytes show the element as one run of bits.
    const uint32_t raw = ref.field.msb_first
                             ? (first << 8 | second) >> (16 - ref.bit - ref.field.bits)
                             : (second << 8 | first) >> ref.bit;
    return bl_field_value(raw, ref.field);
}
//! [get]

/** As bl_const_ref_get(), for a writable reference. */
BL_INLINE int bl_ref_get(bl_ref ref) {
    return bl_const_ref_get(bl_ref_const(ref));
}

//! [place]
/**
 * Moves the low bits of @p raw to where the element lies. Bits 0..7 of the result belong in its
 * first byte and bits 8..15 in the next; all others are zero.
 */
BL_INLINE uint32_t bl_ref_place(bl_ref ref, uint32_t raw) {
    raw &= bl_low_mask(ref.field.bits);
    if (!ref.field.msb_first)
        return raw << ref.bit;
    const uint32_t window = raw << (16 - ref.bit - ref.field.bits);
    return window >> 8 | (window & 0xFF) << 8;
}
//! [place]

//! [set]
/**
 * Stores the low bits of @p value, leaving the neighbours as they were.
 *
 * It reads and rewrites whole bytes, so no other thread may use those bytes meanwhile. Threads that
 * share a byte need bl_ref_set_atomic().
 */
BL_INLINE void bl_ref_set(bl_ref ref, int value) {
    const uint32_t mask = bl_ref_place(ref, UINT32_MAX);
    const uint32_t bits = bl_ref_place(ref, (uint32_t)value);
    ref.byte[0] = (uint8_t)((ref.byte[0] & ~mask) | bits);
    if (bl_const_ref_straddles(bl_ref_const(ref)))
        ref.byte[1] = (uint8_t)((ref.byte[1] & ~(mask >> 8)) | bits >> 8);
}
//! [set]

//! [atomic_replace]
/**
 * Replaces the bits of @p mask in an aligned 32-bit word with @p bits, in one atomic step with
 * relaxed ordering. It tries again each time another thread changes the word first.
 */
BL_INLINE void bl_atomic_replace(void *word, uint32_t mask, uint32_t bits) {
    uint32_t seen = 0; // A guess: a failed exchange tells us what is really there.
#ifdef __CUDA_ARCH__
    uint32_t expected;
    do {
        expected = seen;
        seen = atomicCAS((unsigned *)word, expected, (expected & ~mask) | bits);
    } while (seen != expected);
#else
    typedef uint32_t __attribute__((may_alias)) any_word;
    while (!__atomic_compare_exchange_n((any_word *)word, &seen, (seen & ~mask) | bits, false,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
#endif
}
//! [atomic_replace]

//! [set_atomic]
/**
 * As bl_ref_set(), but it never harms a neighbour that another thread is setting atomically.
 *
 * The GPU has no byte-wide atomic, so the storage must be 4-byte aligned and bl_atomic_size() bytes
 * long. An element that straddles two words is updated in two steps: a thread that reads or sets
 * that same element meanwhile may get half of each value.
 */
BL_INLINE void bl_ref_set_atomic(bl_ref ref, int value) {
    uint8_t *const word = (uint8_t *)bl_ref_unit(ref, 4);
    const int shift = (int)(ref.byte - word) * 8;
    const uint64_t mask = (uint64_t)bl_ref_place(ref, UINT32_MAX) << shift;
    const uint64_t bits = (uint64_t)bl_ref_place(ref, (uint32_t)value) << shift;
    bl_atomic_replace(word, (uint32_t)mask, (uint32_t)bits);
    if (mask >> 32)
        bl_atomic_replace(word + 4, (uint32_t)(mask >> 32), (uint32_t)(bits >> 32));
}
//! [set_atomic]

/** The eight bytes of @p word in reverse order. */
BL_INLINE uint64_t bl_reverse_bytes(uint64_t word) {
#ifdef __CUDA_ARCH__
    return (uint64_t)__byte_perm((uint32_t)word, 0, 0x0123) << 32 |
           __byte_perm((uint32_t)(word >> 32), 0, 0x0123);
#else
    return __builtin_bswap64(word);
#endif
}

//! [pack8]
/**
 * Packs eight elements at once, in about a dozen operations.
 *
 * @param bytes One element in the low bits of each byte, the first in the lowest byte.
 * @param field What an element looks like.
 * @return The `field.bits` bytes of the stream, the first in the lowest byte. The rest is zero.
 */
BL_INLINE uint64_t bl_pack8(uint64_t bytes, bl_field field) {
    const int gap = 8 - field.bits;
    // A stream that starts at its most significant bit is one big-endian number.
    uint64_t x = field.msb_first ? bl_reverse_bytes(bytes) : bytes;
    x &= UINT64_C(0x0101010101010101) * bl_low_mask(field.bits);
    // Close the gap within each pair of elements, then each four, then all eight.
    x = (x & UINT64_C(0x00FF00FF00FF00FF)) | (x & UINT64_C(0xFF00FF00FF00FF00)) >> gap;
    x = (x & UINT64_C(0x0000FFFF0000FFFF)) | (x & UINT64_C(0xFFFF0000FFFF0000)) >> 2 * gap;
    x = (x & UINT64_C(0x00000000FFFFFFFF)) | (x & UINT64_C(0xFFFFFFFF00000000)) >> 4 * gap;
    return field.msb_first ? bl_reverse_bytes(x << 8 * gap) : x;
}
//! [pack8]

//! [unpack8]
/**
 * Undoes bl_pack8(), extending each sign through its byte if the field is signed. Only the low
 * `field.bits` bytes of @p packed matter.
 */
BL_INLINE uint64_t bl_unpack8(uint64_t packed, bl_field field) {
    const int gap = 8 - field.bits;
    const uint64_t each_byte = UINT64_C(0x0101010101010101);
    const uint64_t four = (UINT64_C(1) << 4 * field.bits) - 1;
    const uint64_t two = UINT64_C(0x0000000100000001) * bl_low_mask(2 * field.bits);
    const uint64_t one = UINT64_C(0x0001000100010001) * bl_low_mask(field.bits);
    uint64_t x = field.msb_first ? bl_reverse_bytes(packed) >> 8 * gap : packed;
    // Open the gaps again, the widest first.
    x = (x & four) | (x << 4 * gap & four << 32);
    x = (x & two) | (x << 2 * gap & two << 16);
    x = (x & one) | (x << gap & one << 8);
    // Multiplying a sign bit by a run of ones copies it up to the top of its byte.
    if (field.is_signed)
        x |= (x & each_byte << (field.bits - 1)) * bl_low_mask(gap + 1);
    return field.msb_first ? bl_reverse_bytes(x) : x;
}
//! [unpack8]

/** @} */

#endif
