// The catalogue of operations. Each function that calls the library is followed by its model.
#include "operations.h"

#include <core/scaled.h>

#include <stdio.h>
#include <stdlib.h>

static void require(bl_status status) {
    if (status != BL_OK) {
        fprintf(stderr, "bench: %s\n", bl_status_text(status));
        exit(EXIT_FAILURE);
    }
}

static bl_range range_of(const job *w) {
    return w->op->field.is_signed ? bl_int_range(w->op->field.bits)
                                  : bl_uint_range(w->op->field.bits);
}

static float float_at(const job *w, size_t i) {
    return ((const float *)w->src)[i];
}

// Element i of the source, of up to 16 bits.
static int32_t get(const job *w, size_t i) {
    if (w->op->field.bits <= 8)
        return bl_const_ref_get(bl_const_ref_at(w->src, (int64_t)i, w->op->field));
    const uint8_t *const bytes = (const uint8_t *)w->src + 2 * i;
    return bl_field_value((uint32_t)(bytes[0] | bytes[1] << 8), w->op->field);
}

// Sets element i of the destination, which starts as zeros.
static void put(const job *w, size_t i, int64_t value) {
    const uint16_t word = (uint16_t)value;
    if (w->op->field.bits <= 8)
        bl_ref_set(bl_ref_at(w->dst, (int64_t)i, w->op->field), word);
    else
        memcpy((uint8_t *)w->dst + 2 * i, &word, sizeof word);
}

static void copy(const job *w) {
    require(bl_copy(w->dst, w->src, w->n));
}

static void pack(const job *w) {
    require(bl_pack(w->dst, w->src, w->n, w->op->field));
}

static void pack_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        put(w, i, ((const uint8_t *)w->src)[i]);
}

static void unpack(const job *w) {
    require(bl_unpack(w->dst, w->src, w->n, w->op->field));
}

static void unpack_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        ((uint8_t *)w->dst)[i] = (uint8_t)get(w, i);
}

static void to_fixed(const job *w) {
    require(bl_to_fixed(w->dst, w->src, w->n, w->op->format, GAIN));
}

static void to_fixed_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        put(w, i, bl_fixed_from_f32(float_at(w, i), GAIN, range_of(w)));
}

static void from_fixed(const job *w) {
    require(bl_from_fixed(w->dst, w->src, w->n, w->op->format, 1 / GAIN));
}

static void from_fixed_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        ((float *)w->dst)[i] = bl_fixed_to_f32(get(w, i), 1 / GAIN);
}

static void to_fixed_f64(const job *w) {
    require(bl_to_fixed_f64(w->dst, w->src, w->n, w->op->format, GAIN));
}

static void to_fixed_f64_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        put(w, i, bl_fixed_from_f64(((const double *)w->src)[i], GAIN, range_of(w)));
}

static void from_fixed_f64(const job *w) {
    require(bl_from_fixed_f64(w->dst, w->src, w->n, w->op->format, 1 / GAIN));
}

static void from_fixed_f64_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        ((double *)w->dst)[i] = bl_fixed_to_f64(get(w, i), 1 / GAIN);
}

static void to_normalized(const job *w) {
    require(bl_to_normalized(w->dst, w->src, w->n, w->op->format));
}

static void to_normalized_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        put(w, i, bl_normalized_from_f32(float_at(w, i), range_of(w)));
}

static void quantize(const job *w) {
    require(bl_quantize_linear(w->dst, w->src, w->n, w->op->format, LINEAR_SCALE, ZERO_POINT));
}

static void quantize_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        put(w, i, bl_linear_from_f32(float_at(w, i), LINEAR_SCALE, ZERO_POINT, range_of(w)));
}

static void dequantize(const job *w) {
    require(bl_dequantize_linear(w->dst, w->src, w->n, w->op->format, LINEAR_SCALE, ZERO_POINT));
}

static void dequantize_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        ((float *)w->dst)[i] = bl_linear_to_f32(get(w, i), LINEAR_SCALE, ZERO_POINT);
}

static void sum(const job *w) {
    require(w->op->input == INPUT_WHOLE_FLOATS    ? bl_sum_f32(w->dst, w->src, w->n)
            : w->op->input == INPUT_WHOLE_DOUBLES ? bl_sum_f64(w->dst, w->src, w->n)
                                                  : bl_sum_i64(w->dst, w->src, w->n));
}

static void sum_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        if (w->op->input == INPUT_WHOLE_FLOATS)
            *(float *)w->dst += float_at(w, i);
        else if (w->op->input == INPUT_WHOLE_DOUBLES)
            *(double *)w->dst += ((const double *)w->src)[i];
        else
            *(uint64_t *)w->dst += ((const uint64_t *)w->src)[i];
}

static void absmax(const job *w) {
    require(w->op->input == INPUT_FLOATS    ? bl_absmax_f32(w->dst, w->src, w->n)
            : w->op->input == INPUT_DOUBLES ? bl_absmax_f64(w->dst, w->src, w->n)
                                            : bl_absmax_i64(w->dst, w->src, w->n));
}

static void absmax_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        if (w->op->input == INPUT_FLOATS) {
            *(float *)w->dst = bl_abs_f32(bl_extreme(*(float *)w->dst, float_at(w, i)));
        } else if (w->op->input == INPUT_DOUBLES) {
            const double size = bl_abs_f64(((const double *)w->src)[i]);
            *(double *)w->dst = size > *(double *)w->dst ? size : *(double *)w->dst;
        } else {
            const uint64_t bits = ((const uint64_t *)w->src)[i];
            const uint64_t size = bits >> 63 ? -bits : bits;
            *(uint64_t *)w->dst = size > *(uint64_t *)w->dst ? size : *(uint64_t *)w->dst;
        }
}

static void encode(const job *w) {
    require(bl_encode(w->dst, w->src, w->n, w->op->format));
}

static size_t block_length(const job *w) {
    return (size_t)bl_describe(w->op->format)->block_elements;
}

static size_t bytes_before(const job *w, size_t i) {
    return bl_encoded_size(i, w->op->format);
}

static void encode_blocks_model(const job *w) {
    for (size_t i = 0; i < w->n; i += block_length(w))
        format_rows[w->op->format].encode((uint8_t *)w->dst + bytes_before(w, i),
                                          (const float *)w->src + i);
}

static void encode_narrow_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        put(w, i, bl_narrow_encode(float_at(w, i), bl_narrow_format(w->op->format)));
}

static void nonsaturating(const job *w) {
    require(bl_encode_nonsaturating(w->dst, w->src, w->n, w->op->format));
}

static void nonsaturating_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        put(w, i, bl_narrow_encode_nonsaturating(float_at(w, i), bl_narrow_format(w->op->format)));
}

static void stochastic(const job *w) {
    require(bl_encode_stochastic(w->dst, w->src, w->random, w->n, w->op->format));
}

static void stochastic_model(const job *w) {
    const bl_narrow narrow = bl_narrow_format(w->op->format);
    for (size_t i = 0; i < w->n; i++)
        put(w, i, bl_narrow_encode_stochastic(float_at(w, i), narrow, w->random[i]));
}

static void decode(const job *w) {
    require(bl_decode(w->dst, w->src, w->n, w->op->format));
}

static void decode_blocks_model(const job *w) {
    for (size_t i = 0; i < w->n; i += block_length(w))
        format_rows[w->op->format].decode((float *)w->dst + i,
                                          (const uint8_t *)w->src + bytes_before(w, i));
}

static void decode_narrow_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        ((float *)w->dst)[i] =
            bl_narrow_decode((uint32_t)get(w, i), bl_narrow_format(w->op->format));
}

static size_t group_of(const job *w) {
    return w->op->scale_group ? w->op->scale_group : w->n;
}

size_t scales_size(const job *work) {
    return work->scales ? work->n / group_of(work) * sizeof(float) : 0;
}

static void encode_scaled(const job *w) {
    require(
        bl_encode_scaled(w->dst, w->scales, w->src, w->op->type, w->n, group_of(w), w->op->format));
}

static void encode_scaled_model(const job *w) {
    for (size_t first = 0; first < w->n; first += group_of(w)) {
        float largest = 0;
        for (size_t i = first; i < first + group_of(w); i++)
            largest = bl_abs_f32(bl_extreme(largest, load_real(w->src, w->op->type, i)));
        const float inverse = scale_inverse(group_scale(largest, format_largest(w->op->format)));
        for (size_t i = first; i < first + group_of(w); i++)
            put(w, i, scaled_code(load_real(w->src, w->op->type, i), inverse, w->op->format));
    }
}

static void decode_scaled(const job *w) {
    require(
        bl_decode_scaled(w->dst, w->op->type, w->src, w->scales, w->n, group_of(w), w->op->format));
}

static void decode_scaled_model(const job *w) {
    for (size_t i = 0; i < w->n; i++)
        store_real(w->dst, w->op->type, i,
                   scaled_value((uint32_t)get(w, i), w->scales[i / group_of(w)], w->op->format));
}

operation scaled_operation(bool encodes, bl_real type, bl_format format, size_t group) {
    const char *const real = type == BL_REAL_F32 ? "f32" : type == BL_REAL_F16 ? "f16" : "bf16";
    const char *const code = bl_describe(format)->name;
    const size_t reals = GROUP * real_size(type), codes = bl_encoded_size(GROUP, format);
    operation op = {.library = encodes ? encode_scaled : decode_scaled,
                    .model = encodes ? encode_scaled_model : decode_scaled_model,
                    .input = encodes                     ? INPUT_REALS
                             : has_integer_codes(format) ? INPUT_BYTES
                                                         : INPUT_CODES,
                    .src_group = encodes ? reals : codes,
                    .dst_group = encodes ? codes : reals,
                    .format = format,
                    .field = bl_int(code_bits(format)),
                    .type = type,
                    .has_scales = true,
                    .scale_group = group};
    snprintf(op.name, sizeof op.name, group ? "%s to %s, groups of %zu" : "%s to %s, one group",
             encodes ? real : code, encodes ? code : real, group);
    return op;
}

static void product(const job *w) {
    const size_t rows = w->n / w->cols;
    require(w->batch ? bl_matmul(w->dst, w->src, w->op->format, w->vector, rows, w->cols, w->batch)
                     : bl_matvec(w->dst, w->src, w->op->format, w->vector, rows, w->cols));
}

static void product_model(const job *w) {
    for (size_t i = 0; i < w->n; i += block_length(w)) {
        float weights[LONGEST_BLOCK];
        format_rows[w->op->format].decode(weights, (const uint8_t *)w->src + bytes_before(w, i));
        for (size_t j = 0; j < block_length(w); j++) {
            const size_t col = (i + j) % w->cols;
            const bl_q8_0 *const x = &w->vector[col / BL_BLOCK];
            ((float *)w->dst)[i / w->cols] +=
                weights[j] * (float)x->q[col % BL_BLOCK] * bl_block_step(x->scale);
        }
    }
}

enum {
    FLOATS = GROUP * sizeof(float),
    DOUBLES = GROUP * sizeof(double),
    MOST_OPERATIONS = 40 + 7 * FORMAT_COUNT
};

static operation catalogue[MOST_OPERATIONS];
static size_t catalogue_size;

// Adds an operation with the format and field of `like`, and its name between two others.
static operation *add(const operation *like, const char *before, const char *after,
                      job_function *library, job_function *model, input kind, size_t src_group,
                      size_t dst_group) {
    if (catalogue_size == MOST_OPERATIONS)
        require(BL_ERROR_OVERFLOW);
    operation *const op = &catalogue[catalogue_size++];
    *op = *like;
    snprintf(op->name, sizeof op->name, "%s%.8s%s", before, like->name, after);
    op->library = library;
    op->model = model;
    op->input = kind;
    op->src_group = src_group;
    op->dst_group = dst_group;
    return op;
}

static void add_packing(int bits, bool msb_first) {
    operation like = {.field = {bits, bits > 1, msb_first}};
    snprintf(like.name, sizeof like.name, "%d-bit", bits);
    const size_t packed = bl_packed_size(GROUP, like.field);
    add(&like, "", msb_first ? " pack, high bit first" : " pack", pack, pack_model,
        bits == 1 ? INPUT_BITS : INPUT_BYTES, GROUP, packed);
    add(&like, "", msb_first ? " unpack, high bit first" : " unpack", unpack, unpack_model,
        INPUT_BYTES, packed, GROUP);
}

static void add_integers(operation *like, size_t packed) {
    like->is_twin = !like->field.is_signed;
    add(like, "f32 to ", "", to_fixed, to_fixed_model, INPUT_FLOATS, FLOATS, packed);
    add(like, "", " to f32", from_fixed, from_fixed_model, INPUT_BYTES, packed, FLOATS);
    add(like, "f64 to ", "", to_fixed_f64, to_fixed_f64_model, INPUT_DOUBLES, DOUBLES, packed);
    add(like, "", " to f64", from_fixed_f64, from_fixed_f64_model, INPUT_BYTES, packed, DOUBLES);
    add(like, "", " QuantizeLinear", quantize, quantize_model, INPUT_FLOATS, FLOATS, packed);
    like->is_twin = true;
    add(like, "", " DequantizeLinear", dequantize, dequantize_model, INPUT_BYTES, packed, FLOATS);
    add(like, "", " normalised", to_normalized, to_normalized_model, INPUT_FLOATS, FLOATS, packed);
}

static void add_blocks(const operation *like, size_t packed) {
    add(like, "", " encode", encode, encode_blocks_model, INPUT_FLOATS, FLOATS, packed);
    add(like, "", " decode", decode, decode_blocks_model, INPUT_CODES, packed, FLOATS);
    add(like, "", " product", product, product_model, INPUT_MATRIX, packed, 0);
}

static void add_narrow(const operation *like, size_t packed) {
    add(like, "f32 to ", "", encode, encode_narrow_model, INPUT_FLOATS, FLOATS, packed);
    add(like, "", " to f32", decode, decode_narrow_model, INPUT_CODES, packed, FLOATS);
    add(like, "f32 to ", ", stochastic", stochastic, stochastic_model, INPUT_FLOATS, FLOATS, packed)
        ->uses_random = true;
    add(like, "f32 to ", ", non-saturating", nonsaturating, nonsaturating_model, INPUT_FLOATS,
        FLOATS, packed)
        ->is_twin = true;
}

static void add_reductions(operation like, size_t size, input for_sum, input for_absmax) {
    like.result_size = size;
    add(&like, "", " sum", sum, sum_model, for_sum, GROUP * size, 0);
    add(&like, "", " absmax", absmax, absmax_model, for_absmax, GROUP * size, 0);
}

static void fill_catalogue(void) {
    add(&(operation){.field = bl_uint(8)}, "copy", "", copy, pack_model, INPUT_BYTES, GROUP, GROUP);
    for (int bits = 1; bits < 8; bits++) {
        add_packing(bits, false);
        add_packing(bits, true);
    }
    for (bl_format format = 0; bl_describe(format); format++) {
        const bl_format_info *const info = bl_describe(format);
        operation like = {.format = format, .field = {info->bits, info->is_signed, false}};
        snprintf(like.name, sizeof like.name, "%s", info->name);
        const size_t packed = bl_encoded_size(GROUP, format);
        if (info->kind == BL_KIND_INTEGER)
            add_integers(&like, packed);
        else if (info->kind == BL_KIND_BLOCK)
            add_blocks(&like, packed);
        else
            add_narrow(&like, packed);
    }
    add_reductions((operation){.name = "f32"}, 4, INPUT_WHOLE_FLOATS, INPUT_FLOATS);
    add_reductions((operation){.name = "f64"}, 8, INPUT_WHOLE_DOUBLES, INPUT_DOUBLES);
    add_reductions((operation){.name = "i64"}, 8, INPUT_BYTES, INPUT_BYTES);
}

const operation *operation_at(size_t index) {
    if (catalogue_size == 0)
        fill_catalogue();
    return index < catalogue_size ? &catalogue[index] : NULL;
}

const operation *operation_named(const char *name) {
    for (size_t i = 0; operation_at(i); i++)
        if (strcmp(operation_at(i)->name, name) == 0)
            return operation_at(i);
    fprintf(stderr, "bench: there is no operation \"%s\"\n", name);
    exit(EXIT_FAILURE);
}

job one_of_batch(const job *work, size_t v) {
    job one = *work;
    one.batch = 0;
    one.dst = (uint8_t *)one.dst + v * output_size(&one);
    one.vector += v * work->cols / BL_BLOCK;
    return one;
}

size_t output_size(const job *work) {
    const operation *const op = work->op;
    if (op->input == INPUT_MATRIX)
        return (work->batch ? work->batch : 1) * (work->n / work->cols) * sizeof(float);
    return op->result_size + (work->n * op->dst_group + GROUP - 1) / GROUP;
}
