/**
 * @file
 * @brief The number formats that the array functions take, and their sizes.
 */
#ifndef BITLANE_FORMAT_H
#define BITLANE_FORMAT_H

#include <bitlane/base.h>

/** @addtogroup base
 *  @{ */

/** A way to store numbers. Formats under 8 bits are packed as by bl_pack(), low bits first. */
typedef enum bl_format {
    BL_I4 = 0,    /**< Integers from -8 to 7. */
    BL_U4 = 1,    /**< Integers from 0 to 15. */
    BL_I8 = 2,    /**< Integers from -128 to 127. */
    BL_U8 = 3,    /**< Integers from 0 to 255. */
    BL_I16 = 4,   /**< Integers from -32768 to 32767. */
    BL_U16 = 5,   /**< Integers from 0 to 65535. */
    BL_Q4_0 = 6,  /**< Blocks of 32 four-bit integers that share an f16 scale. */
    BL_Q8_0 = 7,  /**< Blocks of 32 eight-bit integers that share an f16 scale. */
    BL_MXFP4 = 8, /**< Blocks of 32 e2m1 floats that share an e8m0 scale. */
    BL_F16 = 9,   /**< IEEE 754 half precision, up to 65504. */
    BL_BF16 = 10, /**< The top half of a float. */
    BL_E4M3 = 11, /**< An 8-bit float up to 448, with NaN but no infinity (the "fn" kind). */
    BL_E5M2 = 12, /**< An 8-bit float up to 57344, with NaN and infinity. */
    BL_E2M3 = 13, /**< A 6-bit float up to 7.5. */
    BL_E3M2 = 14, /**< A 6-bit float up to 28. */
    BL_E2M1 = 15, /**< A 4-bit float up to 6. */
    BL_E8M0 = 16, /**< A power of two from 2^-127 to 2^127, with no sign and no zero. */
    BL_NVFP4 = 17 /**< Blocks of 64 e2m1 floats, with an e4m3 scale for each 16. */
} bl_format;

/** The family of a format, which decides the functions that take it. */
typedef enum bl_kind {
    BL_KIND_NONE = 0,    /**< Not a format. */
    BL_KIND_INTEGER = 1, /**< For bl_to_fixed() and its relatives. */
    BL_KIND_BLOCK = 2,   /**< For bl_encode(), bl_decode(), bl_matvec() and bl_matmul(). */
    BL_KIND_FLOAT = 3    /**< For bl_encode(), its variants and bl_decode(). */
} bl_kind;

/** The type of the real numbers that a scaled copy reads or writes. */
typedef enum bl_real {
    BL_REAL_F32 = 0, /**< `float`. */
    BL_REAL_F16 = 1, /**< IEEE 754 half precision, in two bytes. */
    BL_REAL_BF16 = 2 /**< The top two bytes of a float. */
} bl_real;

/** The facts about a format. */
typedef struct bl_format_info {
    const char *name;   /**< Its name in lower case, such as "q4_0". */
    bl_kind kind;       /**< Its family. */
    int bits;           /**< The bits in one element, a block's scale aside. */
    bool is_signed;     /**< Whether it holds negative values. */
    int block_elements; /**< The elements in one block, or 1. A length is a multiple of it. */
    int block_bytes;    /**< The bytes in one block, or 0 if the format has no blocks. */
} bl_format_info;

/**
 * Describes @p format. Formats are numbered from 0 with no gaps, so a loop may count up until this
 * returns null.
 *
 * @return A static description, or null if there is no such format.
 */
BL_API const bl_format_info *bl_describe(bl_format format);

/**
 * The bytes that @p n elements take in @p format, which may be of any kind.
 *
 * @return 0 if the format is unknown, @p n is no whole number of blocks, or the size overflows.
 */
BL_API size_t bl_encoded_size(size_t n, bl_format format);

/** @} */

#endif
