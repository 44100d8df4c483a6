#include "llama.h"

#include "ggml_type.h"
#include "gguf_metadata.h"

#include <inttypes.h>

#define FILE_TYPE_KEY "general.file_type"

enum { QUANTIZATION_VERSION = 2 }; // Of the blocks' layouts.

// Matrices that llama.cpp adds, convolves or multiplies element by element, which it cannot do with
// blocks, and small ones that steer the rest. llama-quantize leaves most of these too.
static const char *const SPARED[] = {
    // Norms, and the routers that choose among experts.
    "*[._]norm.weight", "*blk.*norm*", "*ffn_gate_inp.weight", "*ffn_router_*",
    "*engram_gate.weight", "*indexer.*proj*",
    // Gains and mixes, of which a layer may have one for each head or stream.
    "*blk.*_resid_*", "*blk.*_clip.weight", "*blk.*ssmax.weight", "*blk.*_pass_gate.weight",
    "*blk.*.ssm_[ad].weight", "*_res_query.weight", "*_res_score.weight", "stream_embd.weight",
    // Positions and token types.
    "*position_embd*", "*pos_embd*", "token_types.weight", "*attn_rel_b*", "*.rel_pos*",
    "*_compressor_ape*", "lilicorr.*_embedding*", "lilicorr.attention_bias*",
    // Convolutions.
    "*conv1d*", "*conv2d*", "*conv_dw*", "*[._]conv.weight", "*.patch_embd*", "*.patch_merger*",
    "*sam.neck.*", "*sam.net_*", "*_conv_base*", "*_conv_grp*", "posnet.*.conv[12].weight",
    "convnext.*.dw.weight",
    // RWKV's mixing.
    "*time_mix_first.weight", "*time_mix_[wvag][012].weight", "*time_mix_decay_w[12].weight",
    "*time_mix_lerp_fused.weight",
    // Gemma 3n's small projections, and audio codebooks.
    "*altup*", "*laurel*", "*per_layer_model_proj*", "*a.rvq.codebook*", "*mm.a.code_embd*",
    "a.gen.wav.quant.*", NULL};

// Among llama.cpp's own names, only a weight is ever a product's matrix. Other programs' GGUFs name
// their matrices as they please.
static const char *const OWN_NAMES[] = {
    // The layers, and the parts that see and hear.
    "*blk.*", "convnext.*", "posnet.*", "mm.*", "v.*", "a.*", "resampler.*",
    // The rest.
    "*_embd*", "output_*", "*bias", "*.scale", "*.scales", NULL};

// To ggml, a single row is 1-D however many axes of 1 are round it.
static bool has_many_rows(const form *array) {
    return array->count > row_length(array);
}

static bool is_spared(const char *name) {
    return matches_any(name, SPARED) ||
           (matches_any(name, OWN_NAMES) && !ends_with(name, "weight"));
}

const char *llama_obstacle(const model *contents, const tensor *item, bl_format format) {
    if (!has_many_rows(&item->stored))
        return item->stored.count == 0 ? "empty" : "1-D, as llama.cpp needs it";
    if (format == BL_NVFP4 && strcmp(item->name, "token_embd.weight") == 0 &&
        !model_find(contents, LLAMA_OUTPUT))
        return "llama.cpp refuses nvfp4 in an embedding that is also the output";
    return is_spared(item->name) ? "llama.cpp does not quantise it" : NULL;
}

// The type of most of the matrices, or null if there are none. `favourite` wins a tie.
static const dtype *commonest_type(const model *contents, const dtype *favourite) {
    size_t counts[GGML_NUMBER_LIMIT] = {0};
    const dtype *commonest = NULL;
    size_t most = 0;
    for (size_t i = 0; i < contents->count; i++) {
        const tensor *item = &contents->tensors[i];
        if (!has_many_rows(&item->stored) || is_spared(item->name))
            continue;
        const dtype *type = item->stored.type;
        const size_t count = ++counts[ggml_number(type)];
        if (count > most || (count == most && type == favourite)) {
            commonest = type;
            most = count;
        }
    }
    return commonest;
}

// The type that tensors were converted to, or null if none has changed.
static const dtype *new_type(const model *result, const model *source) {
    for (size_t i = 0; i < result->count; i++) {
        const tensor *item = &result->tensors[i];
        if (item->stored.type != model_find(source, item->name)->stored.type)
            return item->stored.type;
    }
    return NULL;
}

static bool is_split(const model *contents) {
    return gguf_number(contents, "split.count", 0) > 1;
}

// With no general.file_type, llama.cpp works it out from the tensors.
static void set_file_type(model *contents, const dtype *commonest) {
    if (commonest && ggml_file_type(commonest) != NO_FILE_TYPE)
        gguf_set_u32(contents, FILE_TYPE_KEY, (uint32_t)ggml_file_type(commonest));
    else
        gguf_remove(contents, FILE_TYPE_KEY);
}

void llama_relabel(model *result, const model *source) {
    const dtype *written = new_type(result, source);
    const dtype *before = commonest_type(source, NULL);
    const dtype *after = commonest_type(result, written);
    // A first part with no matrices speaks for parts that we have not seen.
    if (after != before || (written && after == written) || (!after && is_split(source)))
        set_file_type(result, after);
    if (written && is_blocks(written))
        gguf_set_u32(result, "general.quantization_version", QUANTIZATION_VERSION);
    if (result->count != source->count) { // What --tensor leaves is no part of the old whole.
        gguf_remove(result, "split.no");
        gguf_remove(result, "split.count");
        gguf_remove(result, "split.tensors.count");
    }
}

phrase llama_split_advice(const model *contents) {
    const uint64_t part = gguf_number(contents, "split.no", 0) + 1;
    const uint64_t parts = gguf_number(contents, "split.count", 0);
    phrase advice = {""};
    if (is_split(contents))
        append(&advice,
               "this is only part %" PRIu64 " of %" PRIu64 " of a model; convert each part, and "
               "name them for llama.cpp as NAME-%05" PRIu64 "-of-%05" PRIu64 ".gguf",
               part, parts, part, parts);
    return advice;
}
