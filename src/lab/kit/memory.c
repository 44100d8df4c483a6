// Buffers that end at an unreadable page and have junk around them.
#include "lab.h"
#include "record.h"

#include <sys/mman.h>

enum { MAX_BUFFERS = 16, ROOM = 1 << 20, GUARD = 1 << 16, MARGIN = 64 };

// A slot is ROOM bytes between two guards. It is mapped once and serves case after case.
static struct {
    uint8_t *end;
    uint8_t *start;
    size_t size;
} slots[MAX_BUFFERS];
static int used;

void lab_release_memory(void) {
    used = 0;
}

static void *take(size_t size, size_t slack) {
    cr_assert(used < MAX_BUFFERS && size <= ROOM - 2 * MARGIN, "the check takes too much memory");
    if (!slots[used].end) {
        uint8_t *const mapped =
            mmap(NULL, ROOM + 2 * GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        cr_assert(mapped != MAP_FAILED, "out of memory");
        mprotect(mapped + GUARD, ROOM, PROT_READ | PROT_WRITE);
        slots[used].end = mapped + GUARD + ROOM;
    }
    uint8_t *const start = slots[used].end - slack - size;
    memset(start - MARGIN, LAB_JUNK, MARGIN + size + slack);
    slots[used].start = start;
    slots[used++].size = size;
    return start;
}

void *lab_output(size_t count, lab_type type) {
    return take(lab_size(count, type), 0);
}

void *lab_input(const char *name, const void *elements, size_t count, lab_type type) {
    lab_show(name, elements, count, type);
    void *const copy = lab_output(count, type);
    return count ? memcpy(copy, elements, lab_size(count, type)) : copy;
}

void *lab_memory_at(size_t size, size_t offset) {
    return take(size, (MARGIN - (offset + size) % MARGIN) % MARGIN);
}

static bool is_junk(const uint8_t *bytes, size_t size) {
    return size == 0 || (bytes[0] == LAB_JUNK && memcmp(bytes, bytes + 1, size - 1) == 0);
}

void lab_check_memory(void) {
    for (int i = 0; i < used; i++) {
        const uint8_t *const after = slots[i].start + slots[i].size;
        lab_require(is_junk(slots[i].start - MARGIN, MARGIN),
                    "It wrote before the start of a buffer of %zu bytes.", slots[i].size);
        lab_require(is_junk(after, (size_t)(slots[i].end - after)),
                    "It wrote past the end of a buffer of %zu bytes.", slots[i].size);
    }
}
