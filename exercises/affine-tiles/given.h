#include <bitlane/status.h>

enum { BATCH = 8 };

// 32 weights. A weight is nibble * step + least.
typedef struct __attribute__((aligned(4))) q4_1 {
    uint16_t step, least; // f16
    uint8_t q[16];        // Byte j has weight j in its low nibble, and j + 16 in its high one.
} q4_1;

// 32 elements of a vector. An element is q * step.
typedef struct x_block {
    float step;
    int8_t q[32];
} x_block;

BL_API bl_status multiply(float *y, const q4_1 *matrix, const x_block *x, unsigned rows,
                          unsigned columns);
