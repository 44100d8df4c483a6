/**
 * @file
 * @brief The few macros that let one function compile as C, as C++ and as CUDA device code.
 */
#ifndef BITLANE_BASE_H
#define BITLANE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "bitlane needs a little-endian machine"
#endif

/**
 * @defgroup base Basics
 * @brief Version, status codes, formats and the macros that every header uses.
 * @{
 */

/** The version of these headers, as text. */
#define BL_VERSION "0.1.0"

/** @def BL_INLINE
 *  Marks a primitive that runs on the host and on the device. */
/** @def BL_DEVICE
 *  Marks a function that only a kernel may call, on the GPU or on the simulator. */
#ifdef __CUDACC__
#define BL_INLINE static __host__ __device__ __forceinline__
#define BL_DEVICE static __device__ __forceinline__
#else
#define BL_INLINE static inline
#define BL_DEVICE static inline
#endif

/** @def BL_UNROLL
 *  Unrolls the next loop on the device, where an array stays in registers only if every index is a
 *  constant. */
#ifdef __CUDA_ARCH__
#define BL_UNROLL _Pragma("unroll")
#else
#define BL_UNROLL
#endif

/** @def BL_API
 *  Marks a function that a compiled library exports, with C linkage. */
#ifdef __cplusplus
#define BL_API extern "C" __attribute__((visibility("default")))
#else
#define BL_API __attribute__((visibility("default")))
#endif

/** @} */

#endif
