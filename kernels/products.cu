// Chooses the kernel for a matrix of blocks times one vector, or several.
#include "products.h"

#include "blocks.h"

#include <core/check.h>

static bl_status multiply_one(product job, machine gpu) {
    bl_status status;
    // Rows too long for a thread a span are still quick on the tensor cores.
    if (bl_internal_try_matvec(&status, job, gpu) || bl_internal_try_matmul(&status, job, gpu))
        return status;
    return bl_internal_generic_launchers(job.format)
        .multiply(job.y, job.matrix, job.x, job.rows, job.spans * BL_BLOCK, job.stream);
}

bl_status bl_internal_multiply(product job, machine gpu) {
    bl_status status = BL_OK;
    if (job.batch > 1 && bl_internal_try_matmul(&status, job, gpu))
        return status;
    for (size_t v = 0; v < job.batch && status == BL_OK; v++) {
        product one = job;
        one.y += v * job.rows;
        if (job.spans > 0) // Or x may be null.
            one.x += v * job.spans * sizeof(bl_q8_0);
        one.batch = 1;
        status = multiply_one(one, gpu);
    }
    return status;
}

bl_status bl_cuda_matmul(float *y, const void *matrix, bl_format format, const void *x_q8_0,
                         size_t rows, size_t cols, size_t batch, bl_stream stream) {
    bl_status status = check_matmul(y, matrix, format, x_q8_0, rows, cols, batch);
    if (status != BL_OK || rows == 0 || batch == 0)
        return status;
    machine gpu;
    status = describe_machine(&gpu);
    if (status != BL_OK)
        return status;
    return bl_internal_multiply({y, (const uint8_t *)matrix, format, (const uint8_t *)x_q8_0, rows,
                                 cols / BL_BLOCK, batch, stream},
                                gpu);
}

bl_status bl_cuda_matvec(float *y, const void *matrix, bl_format format, const void *x_q8_0,
                         size_t rows, size_t cols, bl_stream stream) {
    return bl_cuda_matmul(y, matrix, format, x_q8_0, rows, cols, 1, stream);
}
