// A line of progress on standard error, if that is a terminal.
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdint.h>

// Starts a stage that will read `bytes` bytes.
void progress_begin(const char *stage, uint64_t bytes);
void progress_advance(double bytes);

// Clears the line, so that something else can be printed.
void progress_clear(void);

// Seconds since some fixed moment.
double seconds_now(void);

#endif
