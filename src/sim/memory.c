// Device memory: the buffers that kernels may use.
#include "machine.h"
#include "sanitizer.h"

#include <stdlib.h>

// The gap on each side of an allocation keeps a near miss from landing in the next buffer.
enum { ALIGNMENT = 256, GAP = 1024 };

static sim_buffer *buffers; // Sorted by address.
static size_t buffer_count, buffer_capacity;

void bl_sim_fill_junk(void *start, size_t size) {
    // Never zero, and large as an integer or a float, so that it shows in any result.
    static const uint8_t junk[] = {0xCD, 0xAB, 0xAD, 0x7B, 0xEF, 0xBE, 0xAD, 0x7D};
    uint8_t *const bytes = start;
    size_t at = 0;
    for (; size - at >= sizeof junk; at += sizeof junk)
        memcpy(bytes + at, junk, sizeof junk);
    memcpy(bytes + at, junk, size - at);
}

// How many of the buffers start at or before `address`.
static size_t rank(const sim_buffer *sorted, size_t count, const char *address) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if ((uintptr_t)sorted[middle].start <= (uintptr_t)address)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

const sim_buffer *bl_sim_nearest(const sim_buffer *sorted, size_t count, const char *address) {
    const size_t next = rank(sorted, count, address);
    if (next == 0)
        return count ? sorted : NULL;
    const sim_buffer *const before = &sorted[next - 1];
    if (next == count || buffer_holds(before, address, 1))
        return before;
    const uintptr_t past = (uintptr_t)address - (uintptr_t)before->start - before->size;
    return past < (uintptr_t)sorted[next].start - (uintptr_t)address ? before : &sorted[next];
}

const sim_buffer *bl_sim_nearest_buffer(const char *address) {
    return bl_sim_nearest(buffers, buffer_count, address);
}

static sim_buffer *buffer_at(const char *start) {
    const size_t next = rank(buffers, buffer_count, start);
    return next && buffers[next - 1].start == start ? &buffers[next - 1] : NULL;
}

static void remove_buffer(sim_buffer *buffer) {
    buffer_count--;
    memmove(buffer, buffer + 1, (size_t)(buffers + buffer_count - buffer) * sizeof *buffer);
}

// Forgets registered memory that overlaps `fresh`, since its owner has put it to a new use. False
// if `fresh` overlaps an allocation.
static bool make_way(const sim_buffer *fresh) {
    size_t next = rank(buffers, buffer_count, fresh->start + (fresh->size ? fresh->size - 1 : 0));
    for (; next > 0; next--) {
        sim_buffer *const old = &buffers[next - 1];
        if ((uintptr_t)old->start < (uintptr_t)fresh->start && !buffer_holds(old, fresh->start, 1))
            break;
        if (old->owned)
            return false;
        remove_buffer(old);
    }
    return true;
}

static bool add_buffer(sim_buffer buffer) {
    if (!make_way(&buffer))
        return false;
    if (buffer_count == buffer_capacity) {
        const size_t capacity = 2 * buffer_capacity + 16;
        sim_buffer *const grown = realloc(buffers, capacity * sizeof *grown);
        if (!grown)
            return false;
        buffers = grown;
        buffer_capacity = capacity;
    }
    const size_t at = rank(buffers, buffer_count, buffer.start);
    memmove(&buffers[at + 1], &buffers[at], (buffer_count++ - at) * sizeof *buffers);
    buffers[at] = buffer;
    return true;
}

void *bl_sim_malloc(size_t size) {
    void *memory;
    if (size > PTRDIFF_MAX - 2 * GAP || posix_memalign(&memory, ALIGNMENT, GAP + size + GAP) != 0)
        return NULL;
    char *const start = (char *)memory + GAP;
    bl_sim_lock();
    const bool added = add_buffer((sim_buffer){start, size, NULL, size, true});
    bl_sim_unlock();
    if (!added) {
        free(memory);
        return NULL;
    }
    bl_sim_fill_junk(start, size);
    if (__asan_poison_memory_region) {
        __asan_poison_memory_region(memory, GAP);
        __asan_poison_memory_region(start + size, GAP);
    }
    return start;
}

bool bl_sim_register(const void *start, size_t size, const char *name) {
    if (!start || size > PTRDIFF_MAX)
        return false;
    bl_sim_lock();
    sim_buffer *const known = buffer_at(start);
    bool accepted;
    if (known && known->owned) {
        accepted = size <= known->allocated;
        if (accepted) {
            known->size = size;
            known->name = name;
        }
    } else {
        accepted = add_buffer((sim_buffer){start, size, name, 0, false});
    }
    bl_sim_unlock();
    return accepted;
}

bool bl_sim_free(const void *start) {
    if (!start)
        return true;
    bl_sim_lock();
    sim_buffer *const buffer = buffer_at(start);
    if (buffer) {
        if (buffer->owned)
            free((char *)start - GAP);
        remove_buffer(buffer);
    }
    bl_sim_unlock();
    return buffer != NULL;
}

bl_sim_range bl_sim_classify(const void *start, size_t size) {
    bl_sim_lock();
    const sim_buffer *const buffer = bl_sim_nearest_buffer(start);
    bl_sim_range range = BL_SIM_ON_HOST;
    if (buffer && buffer_holds(buffer, start, size))
        range = BL_SIM_ON_DEVICE;
    else if (buffer && buffer_holds(buffer, start, buffer->owned ? 0 : 1))
        range = BL_SIM_OVERRUNS;
    bl_sim_unlock();
    return range;
}
