// The plan of bl_encode_scaled(), which every path shares.
#ifndef BITLANE_CPU_SCALED_H
#define BITLANE_CPU_SCALED_H

#include "task.h"

// As bl_run(), for a task of BL_OP_ENCODE_SCALED whose scales are still to be found.
void bl_run_encode_scaled(bl_task *task);

// The loop for BL_OP_ENCODE_BY_CHUNKS.
void bl_encode_by_chunks(const bl_task *task);

#endif
