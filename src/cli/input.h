// An open tensor file, of any kind.
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "model.h"

typedef struct input {
    const char *path;
    int descriptor;
    uint64_t size;
    model model;
    // What only a .npy can be:
    bool is_big_endian;
    bool is_fortran_order;
    bool is_untyped;    // NumPy did not know the type, so the elements are read as unsigned.
    const uint8_t *map; // The whole file, if its elements must be gathered.
} input;

// Opens a file and reads its header. Call input_close() whether or not it works.
bool input_open(input *file, const char *path);
void input_close(input *file);

// Reads bytes exactly as they lie in the file.
bool input_read(const input *file, void *dst, uint64_t offset, size_t size);

// Reads whole elements of a tensor, from byte `start` of its data, as little-endian in C order.
bool input_read_tensor(const input *file, const tensor *from, void *dst, uint64_t start,
                       size_t size);

// Fails, unless the file has at least `size` bytes.
bool input_reaches(const input *file, uint64_t size);

// Fails, unless a header of `size` bytes at `start` is within the limit and within the file.
bool input_holds_header(const input *file, uint64_t start, uint64_t size);

#endif
