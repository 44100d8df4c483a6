// Floats to int8 with AVX-512.
#include "bytes.h"
#include "loops.h"

BL_HOT bool store_quickly(uint8_t *dst, const float *src, __m512 gain, __m512i lowest) {
    __m512 x[4];
    for (size_t i = 0; i < 4; i++)
        x[i] = _mm512_mul_ps(_mm512_loadu_ps(src + 16 * i), gain);
    __m512i bytes;
    if (!round_to_int8(&bytes, x))
        return false;
    _mm512_storeu_si512(dst, _mm512_max_epi8(bytes, lowest));
    return true;
}

size_t bl_avx512_to_int8(const bl_task *task) {
    if (task->divide || task->streaming)
        return 0;
    const bl_task how = *task;
    const __m512 gain = _mm512_set1_ps(how.scale);
    const __m512i lowest = _mm512_set1_epi8((char)how.range.min);
    size_t done = 0;
    while (done + STEP <= how.n &&
           store_quickly(how.dst + done, (const float *)how.src + done, gain, lowest))
        done += STEP;
    return done;
}
