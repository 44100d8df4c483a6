// Checkpoints that another tool has quantised, such as FP8, GPTQ, AWQ and bitsandbytes ones. Their
// scales are tensors of their own, which nothing but the names ties to the weights.
#ifndef CLI_FOREIGN_H
#define CLI_FOREIGN_H

#include "model.h"

// Marks the scales, zero points and tables that belong to such weights. The flags, one for each of
// the model's tensors, last as long as `owner`.
const bool *find_foreign_scales(const model *contents, model *owner);

// The tensor that these weights are to be multiplied by, or null if the model has none.
const tensor *foreign_scale_of(const model *contents, const tensor *weights);

#endif
