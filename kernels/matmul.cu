// A matrix in a block format times a batch of vectors, one vector at a time.
#include <bitlane/cuda.h>
#include <core/check.h>

bl_status bl_cuda_matmul(float *y, const void *matrix, bl_format format, const void *x_q8_0,
                         size_t rows, size_t cols, size_t batch, bl_stream stream) {
    bl_status status = check_matmul(y, matrix, format, x_q8_0, rows, cols, batch);
    for (size_t v = 0; status == BL_OK && rows > 0 && v < batch; v++)
        status =
            bl_cuda_matvec(y + v * rows, matrix, format,
                           (const bl_q8_0 *)x_q8_0 + v * (cols / BL_BLOCK), rows, cols, stream);
    return status;
}
