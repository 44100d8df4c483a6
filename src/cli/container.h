// The kinds of tensor file, each with its reader and its writer.
#ifndef CLI_CONTAINER_H
#define CLI_CONTAINER_H

#include "input.h"
#include "output.h"

typedef struct container_info {
    const char *extension;
    bool (*read)(input *file);
    bool (*write_header)(output *file, model *contents);
} container_info;

extern const container_info CONTAINERS[CONTAINER_COUNT];

#endif
