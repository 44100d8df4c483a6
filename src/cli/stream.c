#include "stream.h"

#include "progress.h"

#include <bitlane/array.h>
#include <stdatomic.h>
#ifdef _OPENMP
#include <omp.h>
#endif

enum { MAX_THREADS = 16, CHUNKS_WORTH_THREADS = 16 };

// One thread's part of a pass, and the room to do it in.
typedef struct chunk {
    uint64_t first;
    size_t count;
    findings found;
    float values[CHUNK_ELEMENTS], decoded[CHUNK_ELEMENTS];
    double bytes[CHUNK_ELEMENTS]; // Elements of any type, of which this is the widest.
} chunk;

typedef bool chunk_step(const transfer *job, chunk *part);

static chunk chunks[MAX_THREADS];

#ifdef _OPENMP
int stream_threads(void) {
    return omp_get_max_threads() < MAX_THREADS ? omp_get_max_threads() : MAX_THREADS;
}

static int this_thread(void) {
    return omp_get_thread_num();
}
#else
int stream_threads(void) {
    return 1;
}

static int this_thread(void) {
    return 0;
}
#endif

// Each chunk has its own place in both files, so threads may take them in any order.
static bool for_each_chunk(findings *total, const transfer *job, uint64_t count, chunk_step *step) {
    char failure[FAILURE_SIZE] = "";
    atomic_bool failed = false;
    *total = (findings){0};
#pragma omp parallel for schedule(dynamic)                                                         \
    num_threads(stream_threads()) if (count >= (uint64_t)CHUNKS_WORTH_THREADS * CHUNK_ELEMENTS)
    for (uint64_t first = 0; first < count; first += CHUNK_ELEMENTS) {
        if (failed)
            continue;
        chunk *part = &chunks[this_thread()];
        part->first = first;
        part->count = count - first < CHUNK_ELEMENTS ? (size_t)(count - first) : CHUNK_ELEMENTS;
        part->found = (findings){0};
        const bool ok = step(job, part);
#pragma omp critical
        {
            merge_findings(total, &part->found);
            progress_advance((double)form_bytes(&job->source->stored) * (double)part->count /
                             (double)count);
            if (!ok) {
                snprintf(failure, sizeof failure, "%s", failure_text());
                failed = true;
            }
        }
    }
    return !failed || FAIL("%s", failure);
}

static bool read_floats(const transfer *job, chunk *part) {
    const dtype *type = job->source->stored.type;
    const size_t size = (size_t)type->bits / 8;
    void *dst = type == DTYPE_F32 ? (void *)part->values : part->bytes;
    if (!input_read_tensor(job->in, job->source, dst, part->first * size, part->count * size))
        return false;
    if (type == DTYPE_F64)
        for (size_t i = 0; i < part->count; i++)
            part->values[i] = (float)part->bytes[i];
    return type->format == NO_FORMAT ||
           library_ok(bl_decode(part->values, part->bytes, part->count, (bl_format)type->format));
}

static bool write_bytes(const transfer *job, const void *src, uint64_t start, size_t size) {
    return output_write(job->out, src, job->target->offset + start, size);
}

static bool write_floats(const transfer *job, chunk *part) {
    const dtype *type = job->target->stored.type;
    const size_t size = (size_t)type->bits / 8;
    if (type == DTYPE_F64)
        for (size_t i = 0; i < part->count; i++)
            part->bytes[i] = part->values[i];
    if (type->format != NO_FORMAT &&
        !library_ok(bl_encode(part->bytes, part->values, part->count, (bl_format)type->format)))
        return false;
    const void *src = type == DTYPE_F32 ? (void *)part->values : part->bytes;
    return write_bytes(job, src, part->first * size, part->count * size);
}

static bool magnitude_step(const transfer *job, chunk *part) {
    if (!read_floats(job, part))
        return false;
    if (!bl_describe(job->target->coding.format)->is_signed)
        for (size_t i = 0; i < part->count; i++)
            part->values[i] = part->values[i] > 0 ? part->values[i] : 0;
    find_magnitude(&part->found, part->values, part->count);
    return true;
}

static bool quantize_step(const transfer *job, chunk *part) {
    const coding how = job->target->coding;
    const size_t n = part->count;
    if (!read_floats(job, part) ||
        !encode(job->device, part->bytes, part->values, part->decoded, n, how) ||
        !decode(DEVICE_CPU, part->decoded, part->bytes, n, how))
        return false;
    find_errors(&part->found, part->values, part->decoded, n, part->first, range_of(how));
    return write_bytes(job, part->bytes, bl_encoded_size(part->first, how.format),
                       bl_encoded_size(n, how.format));
}

static bool dequantize_step(const transfer *job, chunk *part) {
    const coding how = job->source->coding;
    return input_read_tensor(job->in, job->source, part->bytes,
                             bl_encoded_size(part->first, how.format),
                             bl_encoded_size(part->count, how.format)) &&
           decode(job->device, part->values, part->bytes, part->count, how) &&
           write_floats(job, part);
}

static bool copy_step(const transfer *job, chunk *part) {
    const uint64_t start = dtype_bytes(job->source->stored.type, part->first);
    const size_t size = dtype_bytes(job->source->stored.type, part->count);
    return input_read_tensor(job->in, job->source, part->bytes, start, size) &&
           write_bytes(job, part->bytes, start, size);
}

bool stream_magnitude(findings *found, const transfer *job) {
    return for_each_chunk(found, job, job->source->stored.count, magnitude_step);
}

bool stream_quantize(findings *found, const transfer *job) {
    return for_each_chunk(found, job, job->source->stored.count, quantize_step);
}

bool stream_dequantize(const transfer *job) {
    findings none;
    return for_each_chunk(&none, job, job->target->stored.count, dequantize_step);
}

bool stream_copy(const transfer *job) {
    findings none;
    return for_each_chunk(&none, job, job->source->stored.count, copy_step);
}
