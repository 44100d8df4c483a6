/* What the array cases need of a machine. Each program links one supplier of these. */
#ifndef TESTS_BACKEND_H
#define TESTS_BACKEND_H

#include "call.h"

typedef enum machine { CPU, SIMULATOR, GPU } machine;
extern const machine backend;

/* The byte that surrounds arrays, and that fills a destination before a call. */
enum { CANARY = 0xA5 };

/* Why this back end cannot run here, or null if it can. */
const char *backend_missing(void);

/* What the back end can add to a failure's message. */
const char *backend_diagnosis(void);

/* Pointers into the back end's memory. The CPU ignores the workspace and the stream. */
typedef struct pointers {
    uint8_t *to[ROLE_COUNT];
    void *workspace;
    void *stream;
} pointers;

bl_status backend_call(const call *c, const pointers *p);

/*
 * Allocates `size` bytes on a 64-byte boundary, and guards their end as closely as the back end
 * can: the CPU with an unreadable page after the next boundary and canaries up to it, the simulator
 * and compute-sanitizer by knowing the exact size. With `guard_start`, the CPU has its unreadable
 * page just before the bytes instead.
 */
uint8_t *backend_allocate(size_t size, bool guard_start);

/* Returns whether the canaries after the allocation, if it has any, were intact. */
bool backend_free(uint8_t *memory, size_t size);

/*
 * Allocates gigabytes of zeros, of which only the first and last `edge` bytes are sure to keep
 * what is written to them. Returns null if there is no room.
 */
uint8_t *backend_allocate_huge(size_t size, size_t edge);
void backend_free_huge(uint8_t *memory, size_t size);

void backend_fill(void *memory, int byte, size_t size);
void backend_upload(void *memory, const void *host, size_t size);

/* Waits for the kernels, and fails the test if one of them faulted. */
void backend_download(void *host, const void *memory, size_t size);

#endif
