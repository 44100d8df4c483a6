// What llama.cpp expects of a GGUF, beyond the format.
#ifndef CLI_LLAMA_H
#define CLI_LLAMA_H

#include "model.h"

#define LLAMA_OUTPUT "output.weight" // The matrix that gives the logits.

// Why one of a model's tensors must stay as it is, or null if llama.cpp takes it in this format.
const char *llama_obstacle(const model *contents, const tensor *item, bl_format format);

// Brings the metadata that describes the tensors up to date, in a model that was made from
// `source`.
void llama_relabel(model *result, const model *source);

// What to know about a model that is one part of several, or "" if it is whole.
phrase llama_split_advice(const model *contents);

#endif
