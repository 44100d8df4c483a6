// What the simulator does not have, so that a program which needs it gets a sentence and not a
// page.
#include "declarations.h"
#include "translate.h"

#include <fnmatch.h>
#include <stdlib.h>

typedef struct feature {
    const char *name;
    const char *headers, *words, *libraries; // Patterns, with spaces between.
} feature;

static const feature FEATURES[] = {
    {"Thrust", "thrust/*", "", ""},
    {"CUB", "cub/*", "", ""},
    {"libcu++", "cuda/std/* cuda/atomic cuda/barrier cuda/pipeline cuda/semaphore", "", ""},
    {"cuBLAS", "cublas*.h", "", "cublas*"},
    {"cuFFT", "cufft*.h", "", "cufft*"},
    {"cuRAND", "curand*.h", "", "curand*"},
    {"cuSPARSE", "cusparse*.h", "", "cusparse*"},
    {"cuSOLVER", "cusolver*.h", "", "cusolver*"},
    {"cuDNN", "cudnn*.h", "", "cudnn*"},
    {"NCCL", "nccl.h", "", "nccl*"},
    {"NVRTC", "nvrtc.h", "", "nvrtc*"},
    {"NVTX", "nvToolsExt.h nvtx3/*", "", ""},
    {"cuComplex", "cuComplex.h", "", ""},
    {"the wmma functions", "mma.h", "", ""},
    {"CUDA's 8-bit and smaller floats", "cuda_fp[468].h", "", ""},
    {"asynchronous copies to shared memory", "cuda_pipeline*.h cooperative_groups/memcpy_async.h",
     "", ""},
    {"graphics", "cuda_gl_interop.h", "cudaGraphics*", ""},
    {"textures", "texture_*.h cuda_texture_types.h",
     "texture tex[123]D* texCubemap* cudaTexture* cuda*TextureObject cudaBindTexture* cudaArray* "
     "cudaMalloc*Array cudaChannelFormat* cudaCreateChannelDesc cudaResourceDesc",
     ""},
    {"surfaces", "surface_*.h", "surf[123]D* cudaSurface*", ""},
    {"CUDA graphs", "", "cudaGraph* cudaStream*Capture*", ""},
    {"a barrier for the whole grid", "", "cudaLaunchCooperativeKernel*", ""},
    {"tiles of more than a warp", "", "block_tile_memory", ""},
    {"clusters", "", "this_cluster __cluster_dims__ cudaLaunchKernelEx*", ""},
    {"memory shared between processes", "", "cudaIpc*", ""},
    {"the driver API", "", "CUresult CUdevice CUcontext CUmodule CUfunction CUdeviceptr cuInit",
     ""},
    {"a shuffle or vote without _sync, which CUDA has dropped too", "",
     "__shfl __shfl_up __shfl_down __shfl_xor __ballot __any __all", ""},
};

static bool matches(const char *name, const char *patterns, const char *prefix) {
    const words list = split(patterns, " ");
    for (size_t i = 0; i < list.count; i++)
        if (fnmatch(list.items[i], name, 0) == 0 ||
            (prefix && fnmatch(text("%s%s", prefix, list.items[i]), name, 0) == 0))
            return true;
    return false;
}

static bool say(const char *place, const char *what, const char *spelling) {
    fprintf(stderr, "%s: the simulator does not support %s (%s), so this needs nvcc and a GPU.\n",
            place, what, spelling);
    return true;
}

static const feature *feature_of_header(const char *path) {
    if (matches(path, "bitlane/mma.h", "*/")) // It shares its name with one of CUDA's.
        return NULL;
    for (const feature *each = FEATURES; each < FEATURES + COUNT(FEATURES); each++)
        if (matches(path, each->headers, "*/"))
            return each;
    return NULL;
}

// Whether or not the toolkit is installed: the header was entered, or else it was missed.
bool names_outside_header(const char *preprocessed, const char *messages) {
    const char *file = "";
    long line = 0;
    for (const char *at = preprocessed; *at; at = strchrnul(at, '\n'), at += *at != '\0', line++) {
        const char *const name = at[0] == '#' && at[1] == ' ' ? strchr(at, '"') : NULL;
        if (!name)
            continue;
        const int length = (int)strcspn(name + 1, "\"");
        const char *const path = text("%.*s", length, name + 1);
        const bool is_toolkit = starts_with(name + length + 2, " 1 3") ||
                                (starts_with(name + length + 2, " 1") && strstr(path, "cuda"));
        const feature *const found = is_toolkit ? feature_of_header(path) : NULL;
        if (found)
            return say(text("%s:%ld", file, line), found->name,
                       strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
        file = path;
        line = strtol(at + 1, NULL, 10) - 1;
    }
    const char *const fatal = strstr(messages, ": fatal error: ");
    if (!fatal)
        return false;
    const words header = split(fatal + strlen(": fatal error: "), ":' ");
    const feature *const found = header.count ? feature_of_header(header.items[0]) : NULL;
    const char *start = fatal;
    while (start > messages && start[-1] != '\n')
        start--;
    const char *const column = memrchr(start, ':', (size_t)(fatal - start));
    return found && column &&
           say(text("%.*s", (int)(column - start), start), found->name, header.items[0]);
}

static const char *place_of(const token *at) {
    return text("%s:%d", at->file, at->line);
}

static bool names_inline_ptx(const token_list *list) {
    declaration found;
    for (token *from = list->first; next_device_function(from, &found); from = found.last)
        for (const token *at = found.body; at < found.last && !found.body->in_system_header; at++)
            if (is_any(at, "asm __asm__ __asm") && !is(at + 2, "\"\"") && !is(at + 3, "\"\""))
                return say(place_of(at), "inline PTX", "asm");
    return false;
}

bool names_outside_word(const token_list *list, const char *messages) {
    const bool syncs_grid = strstr(messages, "grid_group") && strstr(messages, "sync");
    for (const token *at = list->first; at < list->end; at++) {
        if (!at->is_word || at->in_system_header || (is(at, "texture") && !is(at + 1, "<")))
            continue;
        const char *const word = spelling_of(at, at + 1);
        if (syncs_grid && equal(word, "this_grid"))
            return say(place_of(at), "a barrier for the whole grid", "grid_group::sync");
        for (const feature *each = FEATURES; each < FEATURES + COUNT(FEATURES); each++)
            if (*each->words && strchr("bctsC_", *word) && matches(word, each->words, NULL))
                return say(place_of(at), each->name, word);
    }
    return names_inline_ptx(list);
}

bool names_outside_library(const char *library) {
    for (const feature *each = FEATURES; each < FEATURES + COUNT(FEATURES); each++)
        if (matches(library, each->libraries, NULL))
            return say("bitlane", each->name, text("-l%s", library));
    return false;
}
