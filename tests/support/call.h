/* A call of any array function as plain data, so that one check can serve them all. */
#ifndef TESTS_CALL_H
#define TESTS_CALL_H

#include "formats.h"

#include <bitlane/array.h>

typedef enum operation {
    PACK,
    UNPACK,
    COPY,
    COPY_STRUCTS,
    TO_FIXED,
    TO_FIXED_F64,
    FROM_FIXED,
    FROM_FIXED_F64,
    TO_NORMALIZED,
    FROM_NORMALIZED,
    QUANTIZE_LINEAR,
    DEQUANTIZE_LINEAR,
    SUM_F32,
    SUM_F64,
    SUM_I64,
    ABSMAX_F32,
    ABSMAX_F64,
    ABSMAX_I64,
    ENCODE,
    ENCODE_NONSATURATING,
    ENCODE_STOCHASTIC,
    DECODE,
    ENCODE_SCALED,
    DECODE_SCALED,
    MATVEC,
    MATMUL,
    OPERATION_COUNT
} operation;

/* Every argument but the pointers. An operation ignores those that it does not take. */
typedef struct call {
    operation op;
    size_t n;   /* elements, structs or rows */
    size_t row; /* the bytes in a struct, a matrix's columns, or the elements that share a scale */
    bl_field field;
    bl_format format;
    float scale; /* the gain, step or scale */
    double scale_f64;
    int zero_point;
    bl_real type;
    size_t batch;
} call;

/* As the `row` of a scaled copy: one group, whatever n is. */
#define WHOLE_ARRAY SIZE_MAX

/* The arrays of a call. EXTRA is the random words, the scales or the vectors, if any. */
typedef enum role { DST, SRC, EXTRA, ROLE_COUNT } role;

/* What an array holds. */
typedef enum content {
    NOTHING,
    BYTES,
    STRUCTS,
    FIELDS,    /* packed as the call's field says */
    FORMATTED, /* encoded in the call's format */
    VECTOR,    /* a row in Q8_0 for each of the batch */
    REALS,     /* of the call's type, at any address */
    SCALES,    /* a float for each group */
    WORDS,
    FLOATS,
    DOUBLES,
    INT64S
} content;

content content_of(call c, role r);
size_t size_of(call c, role r);
size_t alignment_of(call c, role r);
bool is_reduction(call c);
bool is_scaled(call c);
bool is_product(call c);

/* DST is always written, and so are the scales of ENCODE_SCALED. */
bool is_written(call c, role r);

/* The elements that share a scale, and the vectors that a matrix meets. */
size_t group_of(call c);
size_t batch_of(call c);

/* The bytes of one element, in an array that is not packed. */
size_t width_of(call c, role r);

/* The kinds of format that the operation takes, as a set of `1 << kind`. */
unsigned kinds_taken(call c);
bool takes_format(call c, bl_format format);

/* What n must be a multiple of. */
size_t granule_of(call c);

/* A valid call of `op` on 64 elements, for checks that visit every operation. */
call typical_call(operation op);

/* The call in words, for a failure's message. The next use overwrites the text. */
const char *describe(call c);

#endif
