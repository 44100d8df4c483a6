// Tells what a file is from its first bytes, whatever its name says.
#ifndef CLI_IDENTIFY_H
#define CLI_IDENTIFY_H

#include "model.h"

enum { IDENTIFY_BYTES = 64 };

// Fails for any other kind of file, saying what the file is and what to do about it.
bool identify(container *kind, const uint8_t *start, size_t size);

#endif
