// The launchers of the fast products, among which products.cu chooses.
#ifndef BITLANE_KERNELS_PRODUCTS_H
#define BITLANE_KERNELS_PRODUCTS_H

#include "machine.h"

#include <bitlane/cuda.h>

// The arguments of bl_cuda_matmul(), checked. There is at least one row and one vector.
typedef struct product {
    float *y;
    const uint8_t *matrix;
    bl_format format;
    const uint8_t *x;
    size_t rows, spans, batch; // A row has `spans` times 32 columns.
    bl_stream stream;
} product;

// Each launches the product and sets `status`, or returns false if its kernel cannot take it.
bool bl_internal_try_matvec(bl_status *status, product job, machine gpu); // For one vector.
bool bl_internal_try_matmul(bl_status *status, product job, machine gpu);

// Launches the fastest kernels that can take the product.
bl_status bl_internal_multiply(product job, machine gpu);

#endif
