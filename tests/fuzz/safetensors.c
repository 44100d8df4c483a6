#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_file(data, size, CONTAINER_SAFETENSORS);

    // Most changes to the JSON change its length. Try again with the length put right.
    const uint8_t *last_brace = size > 8 ? memrchr(data + 8, '}', size - 8) : NULL;
    if (last_brace) {
        const uint64_t length = (uint64_t)(last_brace + 1 - (data + 8));
        uint8_t *mended = memcpy(allocate(size, 1), data, size);
        memcpy(mended, &length, sizeof length);
        fuzz_file(mended, size, CONTAINER_SAFETENSORS);
        free(mended);
    }
    return 0;
}
