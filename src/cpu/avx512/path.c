// The AVX-512 path. It has a loop only where AVX2 falls behind a peer: floats to int8 in cache, and
// the Q4_0 product. Everything else goes to the AVX2 path.
#include "loops.h"

void bl_avx512_run(const bl_task *task) {
    if (task->op == BL_OP_MATVEC && task->format == BL_Q4_0 && bl_avx512_matvec_q4_0(task))
        return;
    const bool is_to_int8 =
        task->op == BL_OP_TO_FIXED && task->format == BL_I8 && !task->divide && !task->streaming;
    const size_t done = is_to_int8 ? bl_avx512_to_int8(task) : 0;
    const bl_task rest = bl_task_part(task, done / BL_GROUP, task->n - done);
    if (rest.n > 0)
        bl_avx2_run(&rest);
}
