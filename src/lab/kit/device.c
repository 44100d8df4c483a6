#include "device.h"

#include "machine.h"

#include <ctype.h>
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
    return take(LAB_OUTPUT_NAME, NULL, lab_size(count, type), 0);
}

void *lab_device_input(const char *name, const void *elements, size_t count, lab_type type) {
    lab_show(name, elements, count, type);
    return take(name, elements, lab_size(count, type), 0);
}

// Which threads went where tells two mistakes of one kind apart. Names and lines do not.
static void add_numbers_to_evidence(const char *diagnosis) {
    for (const char *at = diagnosis; *at; at++)
        if (*at == ':')
            at += strspn(at + 1, "0123456789");
        else if (isdigit((unsigned char)*at) || strncmp(at, "It stores", 9) == 0)
            lab_add_evidence(at, 1);
}

bl_sim_counts lab_run(bl_status status) {
    const lab_machine_state state = lab_machine_wait();
    lab_record *const record = lab_shared_record();
    if (!record->failed)
        snprintf(record->note, sizeof record->note, "%s", state.note);
    if (state.error || status != BL_OK) {
        record->is_endless = state.counted && state.kind == BL_SIM_ENDLESS;
        if (lab_first_failure()) {
            record->culprit = state.culprit;
            snprintf(record->message, sizeof record->message, "%s%s",
                     state.error ? "" : "It returned an error: ",
                     state.error ? state.error : bl_status_text(status));
        }
        // The diagnosis names a source line, which differs from one answer to the next.
        lab_mix(&state.kind, sizeof state.kind);
        lab_add_evidence(&record->cases_begun, sizeof record->cases_begun);
        add_numbers_to_evidence(state.error ? state.error : "");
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
    lab_require(changed <= state.bytes_set + state.counts.stores.bytes +
                               state.counts.atomics * BYTES_AN_ATOMIC,
                "The output changed by more than the kernel's stores. Write it in the kernel, not "
                "from the host.");
}

static const buffer *buffer_at(const void *device_buffer) {
    const buffer *found = buffers;
    while (found < buffers + used && found->device + found->offset != device_buffer)
        found++;
    cr_assert(found < buffers + used, "the check names a buffer that is not of this case");
    return found;
}

const void *lab_fetch(const void *device_buffer) {
    const buffer *const found = buffer_at(device_buffer);
    lab_machine_copy(found->after, found->device, found->size);
    lab_require(memcmp(found->before, found->after, found->offset) == 0,
                "It wrote before the start of a buffer.");
    check_writer(found);
    return found->after + found->offset;
}

bool lab_mute(lab_instruction kind) {
    return !lab_test_has_failed() && lab_machine_mute(kind, true);
}

// Zeros cannot be expected to change. Nor need all the rest: the first sum of a scan is no sum.
void lab_unmute(lab_instruction kind, const void *output) {
    lab_machine_mute(kind, false);
    const buffer *const found = buffer_at(output);
    size_t results = 0, unchanged = 0;
    for (size_t at = found->offset; at + sizeof(uint32_t) <= found->size; at += sizeof(uint32_t)) {
        uint32_t right, muted;
        memcpy(&right, found->after + at, sizeof right);
        lab_machine_copy(&muted, found->device + at, sizeof muted);
        results += right != 0;
        unchanged += right != 0 && muted == right;
    }
    const char *const name = kind == LAB_MMA ? "mma" : "ldmatrix";
    lab_require(4 * unchanged <= results,
                "The results are right, but this task wants them from %s.\n"
                "Many stay the same when every %s is made to give zeros.",
                name, name);
}

// Where the device has what was fetched to `array`, or NULL.
static const uint8_t *on_device(const void *array) {
    for (const buffer *each = buffers; each < buffers + used; each++) {
        const size_t offset = (uintptr_t)array - (uintptr_t)each->after;
        if (offset < each->size)
            return each->device + offset;
    }
    return NULL;
}

static void find_stores(lab_comparison *result, const void *array) {
    if (on_device(array))
        lab_machine_find_stores(result, on_device(array));
}

static void blame(const void *array, size_t index, lab_type type) {
    lab_machine_blame(on_device(array), index, type);
}

// A suite looks only at the status of its launches, and some findings leave that alone.
static void finish(void) {
    if (!lab_shared_record()->cases_begun)
        lab_run(BL_OK);
}

__attribute__((constructor)) static void start(void) {
    static const lab_device_calls calls = {release, finish, find_stores, blame,
                                           lab_machine_list_spending};
    lab_device = &calls;
}
