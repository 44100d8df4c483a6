#include "storage.h"

#include "ggml_type.h"

#include <inttypes.h>

bool has_whole_blocks(const form *array, bl_format format) {
    return row_length(array) % (uint64_t)bl_describe(format)->block_elements == 0;
}

bool has_whole_bytes(const form *array, bl_format format) {
    return row_length(array) * (uint64_t)bl_describe(format)->bits % 8 == 0;
}

bool stored_form(form *stored, model *owner, const form *original, bl_format format) {
    const dtype *standard =
        owner->container == CONTAINER_GGUF ? ggml_dtype_of_format(format) : dtype_of_format(format);
    if (standard && owner->container == CONTAINER_NPY && !standard->numpy)
        standard = standard->bits == 16 ? dtype_of_format(BL_U16) : NULL;
    if (standard && has_whole_bytes(original, format)) {
        *stored = *original;
        stored->type = standard;
        return true;
    }
    stored->type = dtype_of_format(BL_U8);
    if (!has_whole_bytes(original, format)) {
        const uint64_t bytes = bl_encoded_size(original->count, format);
        return set_shape(stored, owner, &bytes, 1);
    }
    if (original->rank == 0)
        return set_shape(stored, owner, NULL, 0);
    return set_row_length(stored, owner, original, bl_encoded_size(row_length(original), format));
}

bool can_hold(const dtype *type, bl_format format) {
    return type->format == (int)format || type->format == BL_U8 ||
           (type->format == BL_U16 && bl_describe(format)->bits == 16);
}

bool infer_original(form *original, model *owner, const form *stored, bl_format format) {
    const bl_format_info *info = bl_describe(format);
    *original = *stored;
    original->type = DTYPE_F32;
    if (info->kind != BL_KIND_BLOCK && stored->type->bits == info->bits)
        return true;

    const uint64_t bytes = row_length(stored);
    const uint64_t length = info->kind == BL_KIND_BLOCK ? bytes / (uint64_t)info->block_bytes *
                                                              (uint64_t)info->block_elements
                                                        : bytes * 8 / (uint64_t)info->bits;
    if (!set_row_length(original, owner, stored, length))
        return false;
    const bool is_one_row = stored->rank <= 1;
    if (bl_encoded_size(length, format) != bytes ||
        (!is_one_row && !has_whole_bytes(original, format)))
        return FAIL("rows of %" PRIu64 " byte%s are no whole number of %s %s; is the format right?",
                    bytes, plural(bytes), info->name,
                    info->kind == BL_KIND_BLOCK ? "blocks" : "values");
    return true;
}
