#include "call.h"

#include "model_stream.h"

#include <stdio.h>

enum {
    INTEGERS = 1 << BL_KIND_INTEGER,
    BLOCKS = 1 << BL_KIND_BLOCK,
    NARROW = 1 << BL_KIND_FLOAT,
};

static const struct {
    const char *name;
    content holds[ROLE_COUNT];
    unsigned kinds;
} signatures[OPERATION_COUNT] = {
    [PACK] = {"pack", {FIELDS, BYTES}, 0},
    [UNPACK] = {"unpack", {BYTES, FIELDS}, 0},
    [COPY] = {"copy", {BYTES, BYTES}, 0},
    [COPY_STRUCTS] = {"copy_structs", {STRUCTS, STRUCTS}, 0},
    [TO_FIXED] = {"to_fixed", {FORMATTED, FLOATS}, INTEGERS},
    [TO_FIXED_F64] = {"to_fixed_f64", {FORMATTED, DOUBLES}, INTEGERS},
    [FROM_FIXED] = {"from_fixed", {FLOATS, FORMATTED}, INTEGERS},
    [FROM_FIXED_F64] = {"from_fixed_f64", {DOUBLES, FORMATTED}, INTEGERS},
    [TO_NORMALIZED] = {"to_normalized", {FORMATTED, FLOATS}, INTEGERS},
    [FROM_NORMALIZED] = {"from_normalized", {FLOATS, FORMATTED}, INTEGERS},
    [QUANTIZE_LINEAR] = {"quantize_linear", {FORMATTED, FLOATS}, INTEGERS},
    [DEQUANTIZE_LINEAR] = {"dequantize_linear", {FLOATS, FORMATTED}, INTEGERS},
    [SUM_F32] = {"sum_f32", {FLOATS, FLOATS}, 0},
    [SUM_F64] = {"sum_f64", {DOUBLES, DOUBLES}, 0},
    [SUM_I64] = {"sum_i64", {INT64S, INT64S}, 0},
    [ABSMAX_F32] = {"absmax_f32", {FLOATS, FLOATS}, 0},
    [ABSMAX_F64] = {"absmax_f64", {DOUBLES, DOUBLES}, 0},
    [ABSMAX_I64] = {"absmax_i64", {INT64S, INT64S}, 0},
    [ENCODE] = {"encode", {FORMATTED, FLOATS}, BLOCKS | NARROW},
    [ENCODE_NONSATURATING] = {"encode_nonsaturating", {FORMATTED, FLOATS}, NARROW},
    [ENCODE_STOCHASTIC] = {"encode_stochastic", {FORMATTED, FLOATS, WORDS}, NARROW},
    [DECODE] = {"decode", {FLOATS, FORMATTED}, BLOCKS | NARROW},
    [ENCODE_SCALED] = {"encode_scaled", {FORMATTED, REALS, SCALES}, INTEGERS | NARROW},
    [DECODE_SCALED] = {"decode_scaled", {REALS, FORMATTED, SCALES}, INTEGERS | NARROW},
    [MATVEC] = {"matvec", {FLOATS, FORMATTED, VECTOR}, BLOCKS},
    [MATMUL] = {"matmul", {FLOATS, FORMATTED, VECTOR}, BLOCKS},
};

content content_of(call c, role r) {
    return signatures[c.op].holds[r];
}

unsigned kinds_taken(call c) {
    return signatures[c.op].kinds;
}

bool is_reduction(call c) {
    return c.op >= SUM_F32 && c.op <= ABSMAX_I64;
}

bool is_scaled(call c) {
    return c.op == ENCODE_SCALED || c.op == DECODE_SCALED;
}

bool is_product(call c) {
    return c.op == MATVEC || c.op == MATMUL;
}

bool is_written(call c, role r) {
    return r == DST || (r == EXTRA && c.op == ENCODE_SCALED);
}

bool takes_format(call c, bl_format format) {
    const bl_format_info *const facts = facts_of(format);
    if (is_scaled(c) && facts->kind == BL_KIND_INTEGER)
        return facts->is_signed;
    return kinds_taken(c) >> facts->kind & 1;
}

size_t group_of(call c) {
    return c.row == WHOLE_ARRAY ? c.n : c.row;
}

size_t batch_of(call c) {
    return c.op == MATMUL ? c.batch : 1;
}

size_t granule_of(call c) {
    if (is_scaled(c))
        return c.row == WHOLE_ARRAY ? 1 : c.row;
    return kinds_taken(c) && !is_product(c) ? (size_t)facts_of(c.format)->block_elements : 1;
}

size_t alignment_of(call c, role r) {
    switch (content_of(c, r)) {
    case WORDS:
    case SCALES:
    case FLOATS: return 4;
    case DOUBLES:
    case INT64S: return 8;
    default: return 1;
    }
}

size_t width_of(call c, role r) {
    if (content_of(c, r) == REALS)
        return c.type == BL_REAL_F32 ? 4 : 2;
    return alignment_of(c, r);
}

static size_t formatted_size(size_t n, bl_format format) {
    const bl_format_info *const facts = facts_of(format);
    if (facts->kind == BL_KIND_BLOCK)
        return n / block_length(format) * (size_t)facts->block_bytes;
    return (n * (size_t)facts->bits + 7) / 8;
}

size_t size_of(call c, role r) {
    switch (content_of(c, r)) {
    case NOTHING: return 0;
    case STRUCTS: return c.n * c.row;
    case FIELDS: return (c.n * (size_t)c.field.bits + 7) / 8;
    case FORMATTED: return formatted_size(is_product(c) ? c.n * c.row : c.n, c.format);
    case VECTOR: return batch_of(c) * formatted_size(c.row, BL_Q8_0);
    case SCALES: return c.n ? c.n / group_of(c) * sizeof(float) : 0;
    default: return (r == DST && is_reduction(c) ? 1 : c.n * batch_of(c)) * width_of(c, r);
    }
}

call typical_call(operation op) {
    call c = {op, .n = 64, .row = 64, .field = {4, true, false}, .scale = 3, .scale_f64 = 3};
    if (kinds_taken(c) & BLOCKS)
        c.format = BL_Q4_0;
    else if (kinds_taken(c) & NARROW)
        c.format = BL_E4M3;
    if (is_scaled(c)) {
        c.row = 16;
        c.type = BL_REAL_BF16;
    }
    c.batch = 3;
    return c;
}

const char *describe(call c) {
    char detail[100] = "";
    if (c.op == PACK || c.op == UNPACK)
        snprintf(detail, sizeof detail, ", " FIELD, FIELD_ARGS(c.field));
    else if (c.op == COPY_STRUCTS || c.op == MATVEC)
        snprintf(detail, sizeof detail, " by %zu", c.row);
    else if (c.op == MATMUL)
        snprintf(detail, sizeof detail, " by %zu, batch %zu", c.row, c.batch);
    else if (is_scaled(c))
        snprintf(detail, sizeof detail, ", group %zu, %s", group_of(c),
                 c.type == BL_REAL_F32   ? "f32"
                 : c.type == BL_REAL_F16 ? "f16"
                                         : "bf16");
    else if (kinds_taken(c) == INTEGERS)
        snprintf(detail, sizeof detail, ", scale %.9g (f64 %.17g), zero point %d", c.scale,
                 c.scale_f64, c.zero_point);

    const char *format = "";
    if (kinds_taken(c))
        format = (unsigned)c.format < FORMAT_COUNT ? facts_of(c.format)->name : "unknown format";
    static char text[200];
    snprintf(text, sizeof text, "%s(%s%sn = %zu%s)", signatures[c.op].name, format,
             *format ? ", " : "", c.n, detail);
    return text;
}
