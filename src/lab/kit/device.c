#include "device.h"

#include "machine.h"
#include "record.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_BUFFERS = 16, BYTES_AN_ATOMIC = 32 * 8 };

typedef struct {
    uint8_t *device;
    uint8_t *before, *after; // host copies: as it was given out, and as it was last fetched
    size_t offset, size;     // of the part that was given out; the size includes the offset
} buffer;

static buffer buffers[MAX_BUFFERS];
static int used;

static void release(void) {
    for (; used > 0; used--) {
        lab_machine_free(buffers[used - 1].device);
        free(buffers[used - 1].before);
    }
    lab_machine_reset();
}

static void *take(const char *name, const void *bytes, size_t size, size_t offset) {
    lab_release_device = release;
    cr_assert(used < MAX_BUFFERS, "the check takes too many buffers");
    buffer *const fresh = &buffers[used++];
    fresh->offset = offset;
    fresh->size = offset + size;
    fresh->device = lab_machine_allocate(fresh->size, name);
    fresh->before = malloc(2 * fresh->size + 64);
    if (!fresh->device || !fresh->before)
        abort();
    // The fetched bytes are aligned like malloc's, whatever the offset.
    fresh->after = fresh->before + (fresh->size + offset + 63) / 64 * 64 - offset;
    memset(fresh->before, LAB_JUNK, fresh->size);
    if (bytes)
        memcpy(fresh->before + offset, bytes, size);
    lab_machine_copy(fresh->device, fresh->before, fresh->size);
    return fresh->device + offset;
}

void *lab_device_at(const void *bytes, size_t size, size_t offset) {
    return take(NULL, bytes, size, offset);
}

void *lab_device_output(size_t count, lab_type type) {
    return take("the output", NULL, lab_size(count, type), 0);
}

void *lab_device_input(const char *name, const void *elements, size_t count, lab_type type) {
    lab_show(name, elements, count, type);
    return take(name, elements, lab_size(count, type), 0);
}

bl_sim_counts lab_run(bl_status status) {
    const lab_machine_state state = lab_machine_wait();
    lab_record *const record = lab_shared_record();
    if (!record->failed)
        snprintf(record->note, sizeof record->note, "%s", state.note);
    if (state.error || status != BL_OK) {
        if (lab_first_failure())
            snprintf(record->message, sizeof record->message, "%s%s",
                     state.error ? "" : "It returned an error: ",
                     state.error ? state.error : bl_status_text(status));
        // The diagnosis names a source line, which differs from one answer to the next.
        lab_mix(&state.kind, sizeof state.kind);
        cr_assert_fail("the launch failed");
    }
    return state.counts;
}

// The simulator's memory is the host's, so a host loop could do the work and dodge every budget.
static void check_writer(const buffer *fetched) {
    const lab_machine_state state = lab_machine_wait();
    if (!state.counted)
        return;
    uint64_t changed = 0;
    for (size_t i = 0; i < fetched->size; i++)
        changed += fetched->before[i] != fetched->after[i];
    lab_require(changed <= state.counts.stores.bytes + state.counts.atomics * BYTES_AN_ATOMIC,
                "The output changed by more than the kernel's stores. Write it in the kernel, not "
                "from the host.");
}

const void *lab_fetch(const void *device_buffer) {
    const buffer *found = buffers;
    while (found < buffers + used && found->device + found->offset != device_buffer)
        found++;
    cr_assert(found < buffers + used, "lab_fetch() takes a buffer of this case");
    lab_machine_copy(found->after, found->device, found->size);
    lab_require(memcmp(found->before, found->after, found->offset) == 0,
                "It wrote before the start of a buffer.");
    check_writer(found);
    return found->after + found->offset;
}
