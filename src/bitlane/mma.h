/**
 * @file
 * @brief Chapter 10: tiles that are spread over a warp's registers, and their product.
 */
#ifndef BITLANE_MMA_H
#define BITLANE_MMA_H

#include <bitlane/half.h>
#include <bitlane/shuffle.h>

/** @cond INTERNAL */
#if !defined(__CUDACC__) || defined(BL_INTERNAL_PROGRAM)
#define BL_INTERNAL_SIMULATED_MMA
#include <bitlane/sim/internal/tensor.h>
#endif
/** @endcond */

/**
 * @defgroup mma 10. Tensor cores
 * @brief Multiply tiles as a warp, load them from shared memory, and find each element's lane.
 *
 * One instruction computes D = A B + C. A has 16 rows of 32 bytes, B has 8 columns of 32 bytes, and
 * C and D have 16 rows of 8 words. A lane's share of each is its *fragment*: four words of A, two
 * of B, and four of C or D. The elements of a fragment are numbered as in PTX, from the low bits of
 * its first word.
 *
 * The functions that find elements work on the host too. The rest are for kernels: include
 * `<bitlane/kernel.h>` in a `.cu` file. All 32 lanes of a warp must make the same call together, so
 * none may have exited or taken another branch. Before sm_75 there are no such instructions, and
 * shuffles do the work slowly.
 *
 * The layouts are those of NVIDIA's PTX ISA, for `mma.m16n8k32` and `mma.m16n8k16`.
 * @{
 */

//! [types]
/** An element of a tile. */
typedef struct bl_mma_element {
    int row; /**< From 0, at the top. */
    int col; /**< From 0, at the left. */
} bl_mma_element;

/** Where a warp keeps an element. */
typedef struct bl_mma_holder {
    int lane;  /**< From 0 to 31. */
    int index; /**< The element's number in that lane's fragment. */
} bl_mma_holder;
//! [types]

//! [a_element]
/** The element of A that is number @p index in @p lane. Each has 8 or 16 @p bits. */
BL_INLINE bl_mma_element bl_mma_a_element(int lane, int index, int bits) {
    const int per_word = 32 / bits, word = index / per_word;
    const int word_in_row = lane % 4 + 4 * (word / 2);
    const bl_mma_element element = {lane / 4 + 8 * (word % 2),
                                    word_in_row * per_word + index % per_word};
    return element;
}
//! [a_element]

//! [b_element]
/** The element of B that is number @p index in @p lane. Each has 8 or 16 @p bits. */
BL_INLINE bl_mma_element bl_mma_b_element(int lane, int index, int bits) {
    const int per_word = 32 / bits, word = index / per_word;
    const int word_in_column = lane % 4 + 4 * word;
    const bl_mma_element element = {word_in_column * per_word + index % per_word, lane / 4};
    return element;
}
//! [b_element]

//! [c_element]
/** The element of C or D that is number @p index, from 0 to 3, in @p lane. */
BL_INLINE bl_mma_element bl_mma_c_element(int lane, int index) {
    const bl_mma_element element = {lane / 4 + 8 * (index / 2), 2 * (lane % 4) + index % 2};
    return element;
}
//! [c_element]

//! [a_holder]
/** Who holds the element of A at @p row and @p col: the inverse of bl_mma_a_element(). */
BL_INLINE bl_mma_holder bl_mma_a_holder(int row, int col, int bits) {
    const int per_word = 32 / bits, word_in_row = col / per_word;
    const int word = row / 8 + 2 * (word_in_row / 4);
    const bl_mma_holder holder = {4 * (row % 8) + word_in_row % 4,
                                  word * per_word + col % per_word};
    return holder;
}
//! [a_holder]

/** Who holds the element of B at @p row and @p col: the inverse of bl_mma_b_element(). */
BL_INLINE bl_mma_holder bl_mma_b_holder(int row, int col, int bits) {
    const int per_word = 32 / bits, word_in_column = row / per_word;
    const bl_mma_holder holder = {4 * col + word_in_column % 4,
                                  word_in_column / 4 * per_word + row % per_word};
    return holder;
}

/** Who holds the element of C or D at @p row and @p col: the inverse of bl_mma_c_element(). */
BL_INLINE bl_mma_holder bl_mma_c_holder(int row, int col) {
    const bl_mma_holder holder = {4 * (row % 8) + col / 2, 2 * (row / 8) + col % 2};
    return holder;
}

/** @cond INTERNAL */

// What the instructions mean, for a GPU that lacks them.

//! [by_shuffles]
// Fetches the row of A and the column of B that meet in element `index` of the caller's D.
BL_DEVICE void bl_internal_gather(uint32_t row[8], uint32_t column[8], const uint32_t a[4],
                                  const uint32_t b[2], int index) {
    const bl_mma_element own = bl_mma_c_element(bl_lane(), index);
    BL_UNROLL
    for (int word = 0; word < 8; word++) {
        row[word] = bl_shuffle_word(BL_SHUFFLE_INDEX, BL_ALL_LANES, a[index / 2 + 2 * (word / 4)],
                                    4 * (own.row % 8) + word % 4, BL_WARP_SIZE);
        column[word] = bl_shuffle_word(BL_SHUFFLE_INDEX, BL_ALL_LANES, b[word / 4],
                                       4 * own.col + word % 4, BL_WARP_SIZE);
    }
}

BL_DEVICE void bl_internal_mma_i8_by_shuffles(int32_t d[4], const uint32_t a[4],
                                              const uint32_t b[2], const int32_t c[4]) {
    BL_UNROLL
    for (int i = 0; i < 4; i++) {
        uint32_t row[8], column[8], sum = (uint32_t)c[i]; // Unsigned, so that it may wrap.
        bl_internal_gather(row, column, a, b, i);
        BL_UNROLL
        for (int k = 0; k < 32; k++)
            sum += (uint32_t)((int8_t)(row[k / 4] >> 8 * (k % 4)) *
                              (int8_t)(column[k / 4] >> 8 * (k % 4)));
        d[i] = (int32_t)sum;
    }
}
//! [by_shuffles]

BL_DEVICE void bl_internal_mma_f16_by_shuffles(float d[4], const uint32_t a[4], const uint32_t b[2],
                                               const float c[4]) {
    BL_UNROLL
    for (int i = 0; i < 4; i++) {
        uint32_t row[8], column[8];
        float sum = c[i];
        bl_internal_gather(row, column, a, b, i);
        BL_UNROLL
        for (int k = 0; k < 16; k++)
            sum += bl_f16_to_f32((uint16_t)(row[k / 2] >> 16 * (k % 2))) *
                   bl_f16_to_f32((uint16_t)(column[k / 2] >> 16 * (k % 2)));
        d[i] = sum;
    }
}

BL_DEVICE void bl_internal_ldmatrix_by_shuffles(uint32_t *words, int count, const void *row,
                                                bool transposed) {
    BL_UNROLL
    for (int i = 0; i < 2 * count; i++) {
        const int down = bl_lane() / 4, along = 2 * (bl_lane() % 4) + i % 2;
        const uint8_t *source = (const uint8_t *)row;
        bl_shuffle_bytes(BL_SHUFFLE_INDEX, BL_ALL_LANES, (void *)&source, sizeof source,
                         8 * (i / 2) + (transposed ? along : down), BL_WARP_SIZE);
        uint16_t half;
        bl_vector_load(&half, source + sizeof half * (size_t)(transposed ? down : along),
                       sizeof half);
        words[i / 2] = i % 2 ? words[i / 2] | (uint32_t)half << 16 : half;
    }
}

#if !defined(BL_INTERNAL_SIMULATED_MMA) && __CUDA_ARCH__ >= 750

// sm_75 has smaller shapes. Each of these adds the products of half the columns of A to `d`.

BL_DEVICE void bl_internal_m8n8k16(int32_t d[2], uint32_t a, uint32_t b) {
    asm("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+r"(d[0]), "+r"(d[1])
        : "r"(a), "r"(b));
}

BL_DEVICE void bl_internal_m16n8k8(float d[4], const uint32_t a[2], uint32_t b) {
    asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
        : "r"(a[0]), "r"(a[1]), "r"(b));
}

#endif

/** @endcond */

//! [mma_i8]
/**
 * D = A B + C, where A is 16 by 32 signed bytes and B is 32 by 8. The result is exact, but for
 * wrapping round at 32 bits. @p d may be @p c. It is one instruction from sm_80, and four on sm_75.
 */
BL_DEVICE void bl_mma_i8(int32_t d[4], const uint32_t a[4], const uint32_t b[2],
                         const int32_t c[4]) {
#if defined(BL_INTERNAL_SIMULATED_MMA)
    bl_sim_mma_i8(d, a, b, c);
#elif __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%10, %11, %12, %13};"
        : "=r"(d[0]), "=r"(d[1]), "=r"(d[2]), "=r"(d[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]), "r"(c[0]), "r"(c[1]),
          "r"(c[2]), "r"(c[3]));
#elif __CUDA_ARCH__ >= 750
    int32_t sum[4] = {c[0], c[1], c[2], c[3]};
    BL_UNROLL
    for (int word = 0; word < 4; word++)
        bl_internal_m8n8k16(&sum[2 * (word % 2)], a[word], b[word / 2]);
    d[0] = sum[0], d[1] = sum[1], d[2] = sum[2], d[3] = sum[3];
#else
    bl_internal_mma_i8_by_shuffles(d, a, b, c);
#endif
}
//! [mma_i8]

//! [mma_f16]
/**
 * D = A B + C, where A is 16 by 16 f16 and B is 16 by 8. @p d may be @p c. It is one instruction
 * from sm_80, and two on sm_75.
 *
 * The products are exact, but GPUs differ in how they cut the sum. A result is within 2^-19 of the
 * sum of its 17 terms' magnitudes, where a subnormal input counts as the least normal number.
 */
BL_DEVICE void bl_mma_f16(float d[4], const uint32_t a[4], const uint32_t b[2], const float c[4]) {
#if defined(BL_INTERNAL_SIMULATED_MMA)
    bl_sim_mma_f16(d, a, b, c);
#elif __CUDA_ARCH__ >= 800
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%10, %11, %12, %13};"
        : "=f"(d[0]), "=f"(d[1]), "=f"(d[2]), "=f"(d[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]), "f"(c[0]), "f"(c[1]),
          "f"(c[2]), "f"(c[3]));
#elif __CUDA_ARCH__ >= 750
    float sum[4] = {c[0], c[1], c[2], c[3]};
    bl_internal_m16n8k8(sum, &a[0], b[0]);
    bl_internal_m16n8k8(sum, &a[2], b[1]);
    d[0] = sum[0], d[1] = sum[1], d[2] = sum[2], d[3] = sum[3];
#else
    bl_internal_mma_f16_by_shuffles(d, a, b, c);
#endif
}
//! [mma_f16]

//! [ldmatrix]
/**
 * Loads @p count matrices, each of 8 rows of 16 bytes, from shared memory with one instruction.
 *
 * @param words Gets a word of each matrix: word `lane % 4` of its row `lane / 4`.
 * @param count 1, 2 or 4, as a constant.
 * @param row   In lane `8 * m + r`, row r of matrix m, aligned to 16 bytes. The lanes past the last
 *              matrix are ignored, but on sm_75 they too must give some row's address.
 */
BL_DEVICE void bl_ldmatrix(uint32_t *words, int count, const void *row) {
#if defined(BL_INTERNAL_SIMULATED_MMA)
    bl_sim_ldmatrix(words, count, row, false);
#elif __CUDA_ARCH__ >= 750
    const uint32_t address = (uint32_t)__cvta_generic_to_shared(row);
    if (count == 1)
        asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
                     : "=r"(words[0])
                     : "r"(address)
                     : "memory");
    else if (count == 2)
        asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];"
                     : "=r"(words[0]), "=r"(words[1])
                     : "r"(address)
                     : "memory");
    else
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                     : "r"(address)
                     : "memory");
#else
    bl_internal_ldmatrix_by_shuffles(words, count, row, false);
#endif
}
//! [ldmatrix]

/**
 * As bl_ldmatrix(), but each matrix is 8 by 8 elements of 16 bits, and is transposed. A lane gets
 * column `lane / 4` of row `2 * (lane % 4)` in its low half, and of the next row in its high half.
 */
BL_DEVICE void bl_ldmatrix_transposed(uint32_t *words, int count, const void *row) {
#if defined(BL_INTERNAL_SIMULATED_MMA)
    bl_sim_ldmatrix(words, count, row, true);
#elif __CUDA_ARCH__ >= 750
    const uint32_t address = (uint32_t)__cvta_generic_to_shared(row);
    if (count == 1)
        asm volatile("ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%0}, [%1];"
                     : "=r"(words[0])
                     : "r"(address)
                     : "memory");
    else if (count == 2)
        asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
                     : "=r"(words[0]), "=r"(words[1])
                     : "r"(address)
                     : "memory");
    else
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                     : "r"(address)
                     : "memory");
#else
    bl_internal_ldmatrix_by_shuffles(words, count, row, true);
#endif
}

/** @} */

#endif
