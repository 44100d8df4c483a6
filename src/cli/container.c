#include "container.h"

#include "gguf.h"
#include "npy.h"
#include "safetensors.h"

const container_info CONTAINERS[CONTAINER_COUNT] = {
    [CONTAINER_NPY] = {".npy", npy_read, npy_write_header},
    [CONTAINER_SAFETENSORS] = {".safetensors", safetensors_read, safetensors_write_header},
    [CONTAINER_GGUF] = {".gguf", gguf_read, gguf_write_header},
};
