// A file that appears whole or not at all. One may be open at a time.
//
// The data goes to a file with no name, which the system removes however the process ends. Once it
// is on disk it gets a temporary name, and is renamed over the target in one step. Where the file
// system has no nameless files, the temporary name is used from the start.
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct output {
    const char *path;      // As the user gave it.
    char target[PATH_MAX]; // With symbolic links followed.
    char folder[PATH_MAX];
    int descriptor;
} output;

// Call output_close() whether or not this works.
bool output_open(output *file, const char *path);

// Claims the file's whole size, so that a full disk shows before the work and not after it.
bool output_reserve(output *file, uint64_t size);

// Any number of threads may write at once.
bool output_write(const output *file, const void *src, uint64_t offset, size_t size);

// Puts the file in place.
bool output_commit(output *file);

// Discards the file, unless it was committed.
void output_close(output *file);

#endif
