#define _GNU_SOURCE
#include "backend.h"

#include "guard.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#if __has_include(<sanitizer/asan_interface.h>)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

const machine backend = CPU;

/* Asks the CPU, not the library, so that a fault in the library's choice cannot cause a skip. */
const char *backend_missing(void) {
    const char *const path = getenv("BITLANE_CPU");
    if (!path || strcmp(path, "portable") == 0)
        return NULL;
#ifdef __x86_64__
    if (strcmp(path, "avx2") == 0 && __builtin_cpu_supports("avx2"))
        return NULL;
    if (strcmp(path, "avx512") == 0 && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512vnni"))
        return NULL;
#endif
    return "this CPU lacks the instructions that BITLANE_CPU names";
}

const char *backend_diagnosis(void) {
    return bl_cpu_path();
}

/* Mapping pages for each of millions of calls would be slow, so a few rooms are used again. */
static struct room {
    guarded pages;
    uint8_t *tenant;
} rooms[8];

static struct room *room_of(const uint8_t *tenant) {
    struct room *room = rooms;
    while (room->tenant != tenant)
        if (++room == rooms + sizeof rooms / sizeof *rooms)
            abort();
    return room;
}

static size_t gap_after(size_t size) {
    return (64 - size % 64) % 64;
}

uint8_t *backend_allocate(size_t size, bool guard_start) {
    struct room *const room = room_of(NULL);
    const size_t needed = size + gap_after(size);
    if (!room->pages.start || needed > (size_t)(room->pages.end - room->pages.start)) {
        guarded_free(room->pages);
        room->pages = guarded_allocate(needed);
    }
    room->tenant = guard_start ? room->pages.start : room->pages.end - needed;
    memset(room->tenant + size, CANARY, gap_after(size));
    ASAN_POISON_MEMORY_REGION(room->tenant + size, gap_after(size));
    return room->tenant;
}

bool backend_free(uint8_t *memory, size_t size) {
    room_of(memory)->tenant = NULL;
    ASAN_UNPOISON_MEMORY_REGION(memory + size, gap_after(size));
    uint8_t canaries[64];
    memset(canaries, CANARY, sizeof canaries);
    return memcmp(memory + size, canaries, gap_after(size)) == 0;
}

/* Between the edges, one small file is mapped over and over, so little real memory is used. */
uint8_t *backend_allocate_huge(size_t size, size_t edge) {
    const size_t tile = (size_t)4 << 20;
    const int access = PROT_READ | PROT_WRITE;
    uint8_t *const memory =
        mmap(NULL, size, access, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
    const int file = memfd_create("tile", 0);
    cr_assert(file >= 0 && ftruncate(file, (off_t)tile) == 0, "cannot make a file in memory");
    for (size_t at = (edge / tile + 1) * tile; at + tile + edge <= size; at += tile)
        cr_assert(mmap(memory + at, tile, access, MAP_SHARED | MAP_FIXED | MAP_POPULATE, file, 0) !=
                      MAP_FAILED,
                  "cannot map the tile at byte %zu", at);
    close(file);
    return memory;
}

void backend_free_huge(uint8_t *memory, size_t size) {
    munmap(memory, size);
}
