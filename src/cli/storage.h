// How a quantised tensor lies in a file. Files outlive releases, so these rules never change.
#ifndef CLI_STORAGE_H
#define CLI_STORAGE_H

#include "model.h"

// Whether each row of `array` is a whole number of blocks in `format`.
bool has_whole_blocks(const form *array, bl_format format);

// Whether each row ends on a byte boundary in `format`. If not, all rows are stored as one.
bool has_whole_bytes(const form *array, bl_format format);

// The form that `original`, which has whole blocks, takes in `owner` when quantised to `format`.
// A GGUF must have a type for the format.
bool stored_form(form *stored, model *owner, const form *original, bl_format format);

// Whether a tensor of this type can be the stored form of `format`.
bool can_hold(const dtype *type, bl_format format);

// The reverse of stored_form(), as far as it can be told with no record: rows of f32.
bool infer_original(form *original, model *owner, const form *stored, bl_format format);

#endif
