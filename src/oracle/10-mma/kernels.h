/* Launchers of kernels that use mma.h. They take host arrays, indexed by thread. */
#ifndef BITLANE_ORACLE_MMA_KERNELS_H
#define BITLANE_ORACLE_MMA_KERNELS_H

#include <bitlane/base.h>

enum { OPERAND_WORDS = 10, RESULT_WORDS = 4, SHARED_ROWS = 64 };

/*
 * An even number of `warps` each multiply elements of 8 or 16 `bits`. A thread's `operands` are its
 * words of A, B and C. Every other warp writes D over C.
 */
BL_API const char *multiply_tiles(uint32_t *results, const void *operands, unsigned warps,
                                  int bits);

/*
 * One warp copies SHARED_ROWS `rows` of 16 bytes to shared memory, and loads `count` matrices. Each
 * lane gives the row that `picks` names. The words that it does not load stay as they are.
 */
BL_API const char *load_matrices(uint32_t *results, const void *rows, const int *picks, int count,
                                 bool transposed);

#endif
