/**
 * @file
 * @brief What an array function returns.
 */
#ifndef BITLANE_STATUS_H
#define BITLANE_STATUS_H

#include <bitlane/base.h>

/** @addtogroup base
 *  @{ */

/** The outcome of an array function. One that refuses its arguments has written nothing. */
typedef enum bl_status {
    BL_OK = 0,               /**< It worked. */
    BL_ERROR_NULL = 1,       /**< A pointer is null, though there are elements to move. */
    BL_ERROR_WIDTH = 2,      /**< A field is not 1 to 8 bits wide. */
    BL_ERROR_FORMAT = 3,     /**< A format or type is unknown, or not one for this function. */
    BL_ERROR_BLOCKS = 4,     /**< The length is no whole number of blocks or groups. */
    BL_ERROR_OVERFLOW = 5,   /**< An array would be larger than PTRDIFF_MAX bytes. */
    BL_ERROR_OVERLAP = 6,    /**< The destination overlaps a source. */
    BL_ERROR_SCALE = 7,      /**< A gain, step or scale is not finite, or a divisor is zero. */
    BL_ERROR_ZERO_POINT = 8, /**< The zero point lies outside the format's range. */
    BL_ERROR_ALIGNMENT = 9,  /**< A typed pointer or a workspace is not aligned as it must be. */
    BL_ERROR_NO_DEVICE = 10, /**< There is no CUDA driver, or no GPU that can run the kernels. */
    BL_ERROR_LAUNCH = 11     /**< CUDA, or the simulator, refused or stopped the kernel. */
} bl_status;

/** Explains @p status in one sentence. The text is static, and never null. */
BL_API const char *bl_status_text(bl_status status);

/** @} */

#endif
