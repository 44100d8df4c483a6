/* The memory of the CPU and of the simulator is the host's own. */
#include "backend.h"

void backend_fill(void *memory, int byte, size_t size) {
    memset(memory, byte, size);
}

void backend_upload(void *memory, const void *host, size_t size) {
    if (size)
        memcpy(memory, host, size);
}

void backend_download(void *host, const void *memory, size_t size) {
    memcpy(host, memory, size);
}
