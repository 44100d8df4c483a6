// GGUF files, versions 2 and 3, as llama.cpp loads them:
//
//     "GGUF", the version, the number of tensors, the number of metadata entries
//     each entry:   key, type, value
//     each tensor:  name, rank, dimensions from the row outward, type, offset within the data
//     the data, with its start and each tensor padded to the alignment
#ifndef CLI_GGUF_H
#define CLI_GGUF_H

#include "input.h"
#include "output.h"

#define GGUF_MAGIC "GGUF"

// Fills in the file's model from its header. A tensor in a format that the library decodes is
// marked as quantised, from f32.
bool gguf_read(input *file);

// Writes the header for a model that came from a GGUF, and sets each tensor's offset.
bool gguf_write_header(output *file, model *contents);

#endif
