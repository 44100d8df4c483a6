#include "input.h"

#include "container.h"
#include "identify.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool open_regular_file(input *file) {
    struct stat status;
    // O_NONBLOCK, so that a named pipe is refused and not waited for.
    file->descriptor = open(file->path, O_RDONLY | O_NONBLOCK);
    if (file->descriptor < 0 || fstat(file->descriptor, &status) != 0)
        return FAIL("%s", strerror(errno));
    if (S_ISDIR(status.st_mode))
        return FAIL("this is a directory; name a .safetensors, .gguf or .npy file in it");
    if (!S_ISREG(status.st_mode))
        return FAIL("this is a pipe or a device; save the data to a file first");
    file->size = (uint64_t)status.st_size;
    return true;
}

static bool read_header(input *file) {
    uint8_t start[IDENTIFY_BYTES];
    const size_t size = file->size < sizeof start ? (size_t)file->size : sizeof start;
    if (!input_read(file, start, 0, size) || !identify(&file->model.container, start, size))
        return false;
    return CONTAINERS[file->model.container].read(file) && model_index(&file->model);
}

static bool map_file(input *file) {
    const void *map = mmap(NULL, file->size, PROT_READ, MAP_SHARED, file->descriptor, 0);
    if (map == MAP_FAILED)
        return FAIL("cannot map the file to reorder it: %s", strerror(errno));
    file->map = map;
    return true;
}

bool input_open(input *file, const char *path) {
    *file = (input){.path = path};
    if (open_regular_file(file) && read_header(file) && (!file->is_fortran_order || map_file(file)))
        return true;
    return FAIL_IN("%s", printable(path).text);
}

void input_close(input *file) {
    if (file->map)
        munmap((void *)file->map, file->size);
    if (file->descriptor >= 0)
        close(file->descriptor);
    model_free(&file->model);
}

bool input_read(const input *file, void *dst, uint64_t offset, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t got =
            pread(file->descriptor, (char *)dst + done, size - done, (off_t)(offset + done));
        if (got <= 0)
            return FAIL("cannot read: %s", got ? strerror(errno) : "the file has become shorter");
        done += (size_t)got;
    }
    return true;
}

// Copies `n` elements, from number `first` in C order, out of an array whose first axis varies
// fastest. It counts through the indices like an odometer.
static void gather(uint8_t *dst, const uint8_t *src, const form *array, uint64_t first, size_t n) {
    const size_t size = (size_t)array->type->bits / 8;
    uint64_t stride[MAX_RANK];
    uint64_t index[MAX_RANK];
    for (int axis = 0; axis < array->rank; axis++)
        stride[axis] = axis == 0 ? size : stride[axis - 1] * array->dims[axis - 1];

    uint64_t offset = 0;
    for (int axis = array->rank; axis-- > 0; first /= array->dims[axis]) {
        index[axis] = first % array->dims[axis];
        offset += index[axis] * stride[axis];
    }
    for (size_t i = 0; i < n; i++) {
        memcpy(dst + i * size, src + offset, size);
        for (int axis = array->rank; axis-- > 0;) {
            offset += stride[axis];
            if (++index[axis] < array->dims[axis])
                break;
            offset -= index[axis] * stride[axis];
            index[axis] = 0;
        }
    }
}

static void reverse_each_word(uint8_t *bytes, size_t size, size_t word_size) {
    for (uint8_t *word = bytes; word < bytes + size; word += word_size) {
        for (size_t low = 0, high = word_size - 1; low < high; low++, high--) {
            const uint8_t kept = word[low];
            word[low] = word[high];
            word[high] = kept;
        }
    }
}

bool input_read_tensor(const input *file, const tensor *from, void *dst, uint64_t start,
                       size_t size) {
    const size_t element = (size_t)from->stored.type->bits / 8;
    if (size == 0)
        return true;
    if (file->is_fortran_order)
        gather(dst, file->map + from->offset, &from->stored, start / element, size / element);
    else if (!input_read(file, dst, from->offset + start, size))
        return FAIL_IN("%s", printable(file->path).text);
    if (file->is_big_endian) // A complex number is two floats, each reversed in its place.
        reverse_each_word(dst, size, from->stored.type == DTYPE_C64 ? element / 2 : element);
    return true;
}

bool input_reaches(const input *file, uint64_t size) {
    return size <= file->size ||
           FAIL("the file is truncated: it has %" PRIu64 " bytes and needs at least %" PRIu64
                "; download or copy it again",
                file->size, size);
}

bool input_holds_header(const input *file, uint64_t start, uint64_t size) {
    if (size > MAX_HEADER_BYTES)
        return FAIL("the header claims %" PRIu64 " bytes, and the limit is %d", size,
                    MAX_HEADER_BYTES);
    return input_reaches(file, start + size);
}
