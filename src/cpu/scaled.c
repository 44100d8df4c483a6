// bl_encode_scaled() as two passes: one finds the scales, and the other writes the codes.
//
// Where it can, it makes both passes over one chunk of groups before the next, so that the second
// finds the chunk in the cache. That second pass also prefetches the next chunk.
#include "scaled.h"

#include "path.h"

#include <core/float_state.h>
#include <core/scaled.h>

enum {
    CHUNK_BYTES = 32 << 10,
    LONG_GROUP_BYTES = 8 << 20, // No cache holds a longer group, and threads can share it.
    PIECES = 256,               // What such a group is cut into.
};

// A task that finds the largest finite magnitude in each of `count` groups of reals.
static bl_task maxima(float *dst, const uint8_t *src, bl_real type, size_t group, size_t count) {
    return (bl_task){.op = BL_OP_GROUP_MAXIMA,
                     .dst = (uint8_t *)dst,
                     .src = src,
                     .n = count * group,
                     .group = group,
                     .dst_group = sizeof *dst,
                     .src_group = group * real_size(type),
                     .type = type};
}

static void maxima_to_scales(float *scales, size_t count, bl_format format) {
    const float largest = format_largest(format);
    for (size_t i = 0; i < count; i++)
        scales[i] = group_scale(scales[i], largest);
}

void bl_encode_by_chunks(const bl_task *task) {
    const size_t group = task->scale_group, groups = task->n / group;
    const size_t group_bytes = group * real_size(task->type);
    const size_t chunk = (CHUNK_BYTES + group_bytes - 1) / group_bytes;
    float *const scales = task->new_scales + task->first / group;

    bl_task rest = *task;
    rest.op = BL_OP_ENCODE_SCALED;
    rest.group = BL_GROUP;
    rest.dst_group = BL_GROUP * (size_t)task->field.bits / 8;
    rest.src_group = BL_GROUP * real_size(task->type);
    rest.fetching.far = (uint32_t)(chunk * group_bytes);

    for (size_t done = 0; done < groups; done += chunk) {
        const size_t count = bl_smaller(chunk, groups - done);
        const bl_task search =
            maxima(scales + done, task->src + done * group_bytes, task->type, group, count);
        bl_drive(bl_chosen_path(), &search);
        maxima_to_scales(scales + done, count, task->format);

        // The last few codes may share a byte with the next chunk's, so they wait for it.
        bl_task codes = rest;
        if (done + count < groups)
            codes.n = (task->first + (done + count) * group - rest.first) / BL_GROUP * BL_GROUP;
        bl_drive(bl_chosen_path(), &codes);
        rest = bl_task_part(&rest, codes.n / BL_GROUP, rest.n - codes.n);
    }
}

static float maximum_of_long_group(const uint8_t *src, bl_real type, size_t length) {
    const size_t piece = length / PIECES, spare = length % PIECES;
    float found[PIECES + 1] = {0}, largest = 0;
    bl_task steps[] = {
        maxima(found, src, type, piece, PIECES),
        maxima(found + PIECES, src + PIECES * piece * real_size(type), type, spare, 1),
        maxima(&largest, (const uint8_t *)found, BL_REAL_F32, PIECES + 1, 1)};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        bl_run(&steps[i]);
    return largest;
}

void bl_run_encode_scaled(bl_task *task) {
    const size_t group = task->scale_group, group_bytes = group * real_size(task->type);
    if (group_bytes >= LONG_GROUP_BYTES) {
        for (size_t i = 0; i < task->n / group; i++)
            task->new_scales[i] =
                maximum_of_long_group(task->src + i * group_bytes, task->type, group);
        const bl_float_state saved = bl_float_state_reset();
        maxima_to_scales(task->new_scales, task->n / group, task->format);
        bl_float_state_restore(saved);
    } else {
        // Threads must part where a group and a byte end together.
        const size_t bits = (size_t)task->field.bits;
        task->op = BL_OP_ENCODE_BY_CHUNKS;
        task->group = group;
        while (task->group * bits % 8 != 0)
            task->group *= 2;
        task->dst_group = task->group * bits / 8;
        task->src_group = task->group * real_size(task->type);
    }
    bl_run(task);
}
