// What the fuzzers share.
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <cli/input.h>
#include <cli/output.h>

#include <stdlib.h>

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))

// Reads `data` as a file. If it is of this kind and accepted, then all of its data must be
// readable, and the header that we write for it must read back as the same tensors and metadata.
void fuzz_file(const uint8_t *data, size_t size, container kind);

#endif
