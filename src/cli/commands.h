// The commands. Each returns false after recording a failure.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "options.h"

bool run_explain(const options *given);
bool run_inspect(const options *given);
bool run_quantize(const options *given);
bool run_dequantize(const options *given);

#endif
