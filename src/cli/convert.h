// What quantize and dequantize share: plan each tensor, write the header, then stream the data.
#ifndef CLI_CONVERT_H
#define CLI_CONVERT_H

#include "options.h"
#include "stream.h"

// One tensor's part in a conversion.
typedef struct task {
    size_t index; // Among the input's tensors.
    tensor source;
    tensor *target;          // It starts as a copy of the source.
    const char *why_carried; // Null if the tensor is converted.
} task;

typedef struct conversion {
    input in;
    output out;
    model result;
    task *tasks; // One for each tensor of the result.
    device device;
    phrase device_name;
} conversion;

// Opens both files and chooses the tensors and the device. Call conversion_close() whether or not
// it works.
bool conversion_open(conversion *work, const options *given);

// The bytes that the chosen tensors take in the input.
uint64_t conversion_input_bytes(const conversion *work);

// Carries out the tasks, and puts the output in place.
bool conversion_run(conversion *work, bool is_quantizing);

void conversion_close(conversion *work);

#endif
