// The types that a GGUF's tensors come in, under ggml's numbers.
#ifndef CLI_GGML_TYPE_H
#define CLI_GGML_TYPE_H

#include "dtype.h"

#include <stdint.h>

enum { NO_FILE_TYPE = -1, GGML_NUMBER_LIMIT = 64 }; // Every number that we know is under the limit.

// Each of these returns null if there is none. The formats are those that we write.
const dtype *ggml_dtype(uint32_t number);
const dtype *ggml_dtype_of_format(bl_format format);

// These take a type that ggml has.
uint32_t ggml_number(const dtype *type);

// The general.file_type of a model whose matrices are mostly of this type, or NO_FILE_TYPE.
int ggml_file_type(const dtype *type);

#endif
