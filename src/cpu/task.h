// One array operation, described so that it can be cut into parts and given to any CPU path.
//
// array.c checks a call's arguments and fills in a task. run.c shares it among threads. On each,
// drive.c hands it to the loops of a path: portable/, avx2/ or avx512/.
#ifndef BITLANE_CPU_TASK_H
#define BITLANE_CPU_TASK_H

#include <bitlane/fixed.h>
#include <bitlane/format.h>
#include <bitlane/subbyte.h>
#include <core/sizes.h>

// Marks a piece of an inner loop. It is always inlined, so that constant arguments fold away.
#define BL_HOT static inline __attribute__((always_inline))

// Tasks are cut between groups of elements, which fill whole bytes. A group has this many, unless
// the format's blocks are longer.
enum { BL_GROUP = 32 };

enum { BL_INFINITY_BITS = 0x7F800000 };

typedef enum bl_op {
    BL_OP_COPY,
    BL_OP_PACK,
    BL_OP_UNPACK,
    BL_OP_TO_FIXED,
    BL_OP_TO_FIXED_F64,
    BL_OP_FROM_FIXED,
    BL_OP_FROM_FIXED_F64,
    BL_OP_SUM_F32,
    BL_OP_SUM_F64,
    BL_OP_SUM_I64,
    BL_OP_ABSMAX_F32,
    BL_OP_ABSMAX_F64,
    BL_OP_ABSMAX_I64,
    BL_OP_ENCODE_BLOCKS,
    BL_OP_DECODE_BLOCKS,
    BL_OP_ENCODE_NARROW,
    BL_OP_ENCODE_STOCHASTIC,
    BL_OP_DECODE_NARROW,
    BL_OP_GROUP_MAXIMA,     // Each group's largest finite magnitude. A group may have any length.
    BL_OP_ENCODE_SCALED,    // With scales that are already known.
    BL_OP_ENCODE_BY_CHUNKS, // Those two in turn: see scaled.c.
    BL_OP_DECODE_SCALED,
    BL_OP_MATVEC,
    BL_OP_MATMUL,
    BL_OP_COUNT
} bl_op;

// How a core best reads from memory: see route.h.
typedef struct bl_fetching {
    uint16_t runs;        // The places to read from at once, when streaming.
    uint16_t near;        // The bytes to prefetch ahead in a loop that does little but read,
    uint32_t far;         // and in any other.
    bool spare_the_reads; // Whether even a scaled copy's few codes should go past the cache.
} bl_fetching;

enum { BL_MOST_RUNS = 6 };

typedef struct bl_task {
    bl_op op;
    uint8_t *dst; // A reduction combines its elements with the value that is already here.
    const uint8_t *src;
    size_t n;         // Elements; for a product, rows.
    size_t first;     // How many of the whole call's come before them.
    size_t group;     // How many are a group.
    size_t dst_group; // The bytes that a group takes in dst; 0 for a reduction.
    size_t src_group; // The bytes that a group takes in src.
    bool streaming;   // Whether the whole call moves more bytes than the cache holds.
    bl_fetching fetching;

    // Each operation reads only those of the following that it needs.
    bl_field field; // An element on the packed side; up to 16 bits for an integer format.
    bl_format format;
    float scale;
    double scale_f64;
    int zero_point;
    bl_range range;
    bool divide; // Whether to divide by the scale, and not multiply.
    bool saturate;
    const uint32_t *random;
    const uint8_t *vector;
    size_t cols;
    size_t batch;
    size_t
        all_rows; // Of the whole call, and so the distance from one vector's results to the next.
    bl_real type;
    const float *scales; // Of the whole call.
    float *new_scales;   // The same array, if the call writes it.
    size_t scale_group;  // The elements that share a scale.
} bl_task;

static inline size_t bl_smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// The part of a task that starts at group `first` and has `n` elements.
static inline bl_task bl_task_part(const bl_task *task, size_t first, size_t n) {
    bl_task part = *task;
    part.dst += first * task->dst_group;
    part.src += first * task->src_group;
    if (task->random)
        part.random += first * task->group;
    part.first += first * task->group;
    part.n = n;
    return part;
}

// A task from elements of `size` bytes to a format that has passed its check.
static inline bl_task bl_encoding(bl_op op, void *dst, const void *src, size_t size, size_t n,
                                  bl_format format) {
    const bl_format_info *const info = bl_describe(format);
    bl_task task = {.op = op, .dst = dst, .src = src, .n = n, .format = format};
    task.group = format_group(info);
    task.dst_group = format_bytes(task.group, info);
    task.src_group = task.group * size;
    task.field = bl_uint(info->bits);
    if (info->kind == BL_KIND_INTEGER) {
        task.field.is_signed = info->is_signed;
        task.range = format_range(info);
    }
    return task;
}

// The same, in the other direction.
static inline bl_task bl_decoding(bl_op op, void *dst, size_t size, const void *src, size_t n,
                                  bl_format format) {
    bl_task task = bl_encoding(op, dst, src, size, n, format);
    task.src_group = task.dst_group;
    task.dst_group = task.group * size;
    return task;
}

// Does a whole task, on as many threads as pay. A reduction's dst starts as zero.
void bl_run(bl_task *task);

bl_fetching bl_best_fetching(bool streaming);

#endif
