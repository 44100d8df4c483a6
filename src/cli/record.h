// Our one entry in a safetensors file's __metadata__, which says how each tensor was quantised.
// Metadata values are strings, so this is JSON inside a string:
//
//     {"version":1,"tensors":{"w":{"dtype":"F32","shape":[2,64],"format":"i8","scale":0.5}}}
//
// Every later release must read version 1.
#ifndef CLI_RECORD_H
#define CLI_RECORD_H

#include "model.h"

#define RECORD_KEY "bitlane"

// Marks the tensors that `entry` names as quantised, checking it against what is stored.
bool record_read(model *contents, const json_t *entry);

// A new entry for the model's quantised tensors, or null if it has none.
json_t *record_write(const model *contents);

#endif
