// A catalogue of the CPU's array operations, each with a plain model that gives the right answer.
#ifndef BITLANE_BENCH_OPERATIONS_H
#define BITLANE_BENCH_OPERATIONS_H

#include <core/formats.h>

// Sizes are counted in groups of this many elements, which are whole blocks in every format.
enum { GROUP = LONGEST_BLOCK };

// The arguments that the catalogue's calls use.
#define GAIN 32.0f
#define LINEAR_SCALE 0.03f
enum { ZERO_POINT = 3 };

typedef struct job job;
typedef void job_function(const job *work);

// What a source array holds.
typedef enum input {
    INPUT_BYTES,         // Any bits.
    INPUT_BITS,          // Bytes that are 0 or 1.
    INPUT_FLOATS,        // Bell-shaped round zero, like a model's weights.
    INPUT_DOUBLES,       // The same.
    INPUT_WHOLE_FLOATS,  // Small whole numbers, whose sum is exact in any order.
    INPUT_WHOLE_DOUBLES, // The same.
    INPUT_REALS,         // Such floats, in the operation's type.
    INPUT_CODES,         // Such floats, encoded in the operation's format.
    INPUT_MATRIX,        // Blocks of whole halves, so that a product is exact in any order.
} input;

typedef struct operation {
    char name[48];
    job_function *library;       // Calls libbitlane.
    job_function *model;         // Does the same one element, or one block, at a time.
    size_t src_group, dst_group; // The bytes that a group takes; no dst for a reduction or product.
    size_t result_size;          // The bytes of a reduction's result.
    size_t scale_group;          // The elements that share a scale, or 0 for all.
    input input;
    bool uses_random, has_scales;
    bool is_twin; // It runs the same instructions as another, so it need not be timed too.
    bl_format format;
    bl_field field;
    bl_real type;
} operation;

struct job {
    const operation *op;
    void *dst;
    const void *src;
    size_t n;
    const uint32_t *random; // For stochastic rounding.
    const bl_q8_0 *vector;  // For a product, which has n / cols rows.
    size_t cols;
    size_t batch;  // If not 0, the product is with this many vectors.
    float *scales; // For a scaled copy.
};

// Operation number `index`, or null after the last.
const operation *operation_at(size_t index);

// The operation with this name. It exits if there is none.
const operation *operation_named(const char *name);

// A scaled copy from `type` to `format`, or back. It is no part of the catalogue. A `group` of 0 is
// the whole array.
operation scaled_operation(bool encodes, bl_real type, bl_format format, size_t group);

// The part of a job that is for vector `v` of its batch.
job one_of_batch(const job *work, size_t v);

// The bytes of a job's scales.
size_t scales_size(const job *work);

// The bytes that a job writes, its scales aside.
size_t output_size(const job *work);

// Fills `groups` groups of `op`'s source with seeded values of its kind of input.
void fill_input(void *src, size_t groups, const operation *op);

// The next of a fixed sequence of random numbers.
uint32_t random_bits(void);

#endif
