// NumPy's .npy files, versions 1 to 3: a magic string, a length, a Python dictionary, the data.
#ifndef CLI_NPY_H
#define CLI_NPY_H

#include "input.h"
#include "output.h"

#define NPY_MAGIC "\x93NUMPY"

// Fills in the file's model from its header. The tensor is named after the file.
bool npy_read(input *file);

// Writes the header for a model of one tensor, and sets that tensor's offset.
bool npy_write_header(output *file, model *contents);

#endif
