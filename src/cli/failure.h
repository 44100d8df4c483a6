// How the command reports what went wrong: a function that fails records why and returns false.
#ifndef CLI_FAILURE_H
#define CLI_FAILURE_H

#include <bitlane/status.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum { FAILURE_SIZE = 4096 };

PRINTF_LIKE(1) void set_failure(const char *format, ...);
PRINTF_LIKE(1) void prefix_failure(const char *format, ...);

// Records the cause of a failure on this thread, and is false.
#define FAIL(...) (set_failure(__VA_ARGS__), false)

// Adds where the recorded failure happened, as "where: cause", and is false.
#define FAIL_IN(...) (prefix_failure(__VA_ARGS__), false)

// The last failure recorded on this thread.
const char *failure_text(void);

// Whether a call to the library worked. If not, it records why.
bool library_ok(bl_status status);

// Zeroed memory for `count` items. The command ends with a message if there is none.
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);

// As allocate(), for libraries that expect malloc's signature.
void *allocate_bytes(size_t size);

#endif
