// Passes over a tensor's data, a chunk at a time, so that memory does not grow with the model.
#ifndef CLI_STREAM_H
#define CLI_STREAM_H

#include "codec.h"
#include "findings.h"
#include "input.h"
#include "output.h"

// A chunk stays in a core's cache, and is whole blocks and whole bytes in every format.
enum { CHUNK_ELEMENTS = 1 << 16 };

// One tensor on its way from one file to another.
typedef struct transfer {
    const input *in;
    const tensor *source;
    const output *out;
    const tensor *target;
    device device;
} transfer;

// The threads that share a large tensor.
int stream_threads(void);

// Finds the largest magnitude in the source, which is a wide float. If the target's format has no
// sign, negative values do not count.
bool stream_magnitude(findings *found, const transfer *job);

bool stream_quantize(findings *found, const transfer *job);
bool stream_dequantize(const transfer *job);
bool stream_copy(const transfer *job);

#endif
