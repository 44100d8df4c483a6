/**
 * @file
 * @brief The few macros that let one function compile as C, as C++ and as CUDA device code.
 */
#ifndef BITLANE_BASE_H
#define BITLANE_BASE_H

#ifndef __CUDACC_RTC__
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#else
// NVRTC has no C library. These are the types that libcu++ gives it, so the two can be mixed.
typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned uint32_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
typedef uint64_t uintptr_t;
#ifndef INT32_C
#define INT32_C(X) ((int32_t)(X))
#define UINT32_C(X) ((uint32_t)(X))
#define UINT64_C(X) ((uint64_t)(X))
#endif
#ifndef UINT32_MAX
#define UINT32_MAX 0xffffffff
#define INT64_MAX 0x7fffffffffffffffLL
#endif
#endif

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
#if defined(__CUDACC_RTC__) // It would warn of each unused function that is static.
#define BL_INLINE __device__ __forceinline__
#define BL_DEVICE __device__ __forceinline__
#elif defined(__CUDACC__)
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
#if defined(__CUDACC_RTC__) // It refuses even the declaration of a host function.
#define BL_API extern "C" __device__
#elif defined(__cplusplus)
#define BL_API extern "C" __attribute__((visibility("default")))
#else
#define BL_API __attribute__((visibility("default")))
#endif

/** @} */

#endif
