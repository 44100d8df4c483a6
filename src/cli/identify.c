#include "identify.h"

#include "gguf.h"
#include "npy.h"

#include <ctype.h>

#define PICKLE "a Python pickle, which can run code when loaded; save the tensors as safetensors"
#define BEFORE_GGUF "a GGML file, of a format older than GGUF; use a GGUF of the model"
#define COMPRESSED "a compressed file; decompress it first"

static const struct {
    const char *signature, *description;
} NEAR_MISSES[] = {
    {"version https://git-lfs", "a Git LFS pointer, not the data; fetch that with 'git lfs pull'"},
    {"PK\x03\x04", "a zip archive; unzip a .npz to get its .npy files, or save a PyTorch "
                   "checkpoint as safetensors"},
    {"PK\x05\x06", "an empty zip archive, such as a .npz with no arrays"},
    {"\x80\x02", PICKLE},
    {"\x80\x03", PICKLE},
    {"\x80\x04", PICKLE},
    {"\x80\x05", PICKLE},
    {"lmgg", BEFORE_GGUF},
    {"fmgg", BEFORE_GGUF},
    {"tjgg", BEFORE_GGUF},
    {"\x89HDF", "an HDF5 file; save the tensors as .npy or safetensors"},
    {"\x1F\x8B", COMPRESSED},
    {"\x28\xB5\x2F\xFD", COMPRESSED},
    {"\xFD\x37zXZ", COMPRESSED},
    {"BZh", COMPRESSED},
    {"<", "a web page, not the data; download the file again from its raw link"},
    {"{", "JSON text; if it is the index of a sharded model, name each shard in turn"},
};

static bool starts_with(const uint8_t *bytes, size_t size, const char *signature) {
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

bool identify(container *kind, const uint8_t *start, size_t size) {
    if (size == 0)
        return FAIL("the file is empty");
    *kind = starts_with(start, size, NPY_MAGIC)    ? CONTAINER_NPY
            : starts_with(start, size, GGUF_MAGIC) ? CONTAINER_GGUF
                                                   : CONTAINER_SAFETENSORS;
    if (*kind != CONTAINER_SAFETENSORS)
        return true;

    // Safetensors has no signature, only a 64-bit length and then JSON. That test comes first,
    // because the low bytes of a length can look like anything: 640 starts as a pickle does.
    const bool has_json = size > 8 && (start[8] == '{' || isspace(start[8]));
    if (has_json && memcmp(start + 4, "\0\0\0\0", 4) == 0)
        return true;
    for (size_t i = 0; i < sizeof NEAR_MISSES / sizeof *NEAR_MISSES; i++)
        if (starts_with(start, size, NEAR_MISSES[i].signature))
            return FAIL("this is %s", NEAR_MISSES[i].description);
    if (size <= 8)
        return FAIL("the file is truncated, or no tensor file: it has only %zu byte%s", size,
                    plural(size));
    return start[8] == '{' || FAIL("this is neither a .npy nor a safetensors file, nor a GGUF");
}
