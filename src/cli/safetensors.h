// Safetensors files: a 64-bit length, that many bytes of JSON, then all the data with no gaps.
#ifndef CLI_SAFETENSORS_H
#define CLI_SAFETENSORS_H

#include "input.h"
#include "output.h"

// Fills in the file's model from its header.
bool safetensors_read(input *file);

bool safetensors_allows_name(const char *name);

// Writes the header for a model, and sets each tensor's offset.
bool safetensors_write_header(output *file, model *contents);

#endif
