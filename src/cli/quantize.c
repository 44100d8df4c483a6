#include "choice.h"
#include "commands.h"
#include "convert.h"
#include "foreign.h"
#include "format_name.h"
#include "ggml_type.h"
#include "llama.h"
#include "progress.h"
#include "report.h"
#include "storage.h"

#include <inttypes.h>
#include <strings.h>

typedef struct request {
    coding how;
    bool fits_scale; // Whether each tensor gets a scale of its own, in place of how.scale.
    bool only_matrices;
    const bool *is_kept, *is_scale; // For each of the input's tensors.
    misses unmatched;               // Among the patterns of --keep.
} request;

static bool parse_request(request *wanted, const options *given) {
    *wanted = (request){.how.scale = 1, .only_matrices = given->weights};
    if (!given->format)
        return FAIL("choose a format with --format; 'bitlane quantize --help' lists them");
    if (!parse_format(&wanted->how.format, given->format))
        return false;
    if (!given->scale) {
        wanted->fits_scale = bl_describe(wanted->how.format)->kind == BL_KIND_INTEGER;
        return true;
    }
    wanted->fits_scale = strcasecmp(given->scale, "auto") == 0;
    return takes_scale(bl_describe(wanted->how.format)) &&
           (wanted->fits_scale || parse_scale(&wanted->how.scale, given->scale));
}

// A GGUF has no place for our record, so a tensor's type must say all.
static bool check_gguf_holds(const request *wanted) {
    if (!ggml_dtype_of_format(wanted->how.format)) {
        phrase choices = {""};
        for (bl_format format = 0; bl_describe(format); format++)
            if (ggml_dtype_of_format(format))
                append(&choices, " %s", bl_describe(format)->name);
        return FAIL(
            "bitlane does not write %s in a GGUF; choose from%s, or write a .safetensors file",
            bl_describe(wanted->how.format)->name, choices.text);
    }
    return (!wanted->fits_scale && wanted->how.scale == 1) ||
           FAIL("a GGUF cannot record a --scale; leave it out, or write a .safetensors file");
}

// Why a tensor of floats is to be left alone, or null.
static const char *why_spared(const conversion *work, const task *next, const request *wanted) {
    if (wanted->is_kept[next->index])
        return "--keep";
    if (wanted->is_scale[next->index])
        return "it belongs to quantised weights";
    if (wanted->only_matrices && next->source.stored.rank < 2)
        return "not a matrix";
    return work->result.container == CONTAINER_GGUF
               ? llama_obstacle(&work->in.model, &next->source, wanted->how.format)
               : NULL;
}

// Why a tensor is not quantised, or "" if it is.
static phrase obstacle(const conversion *work, const task *next, const request *wanted) {
    const tensor *source = &next->source;
    const dtype *type = source->stored.type;
    const char *spared = why_spared(work, next, wanted);
    phrase reason = {""};
    if (is_blocks(type))
        append(&reason, "already %s", type->name);
    else if (source->is_quantized)
        append(&reason, "already %s", bl_describe(source->coding.format)->name);
    else if (!is_wide_float(type))
        append(&reason, "dtype %s", type->name);
    else if (spared)
        append(&reason, "%s", spared);
    else if (!has_whole_blocks(&source->stored, wanted->how.format))
        append(&reason, "rows of %" PRIu64 " are not whole blocks of %d",
               row_length(&source->stored), bl_describe(wanted->how.format)->block_elements);
    return reason;
}

static bool plan(conversion *work, task *next, const request *wanted) {
    const phrase reason = obstacle(work, next, wanted);
    if (reason.text[0]) {
        next->why_carried = model_keep_text(&work->result, reason.text);
        return true;
    }
    tensor *target = next->target;
    target->is_quantized = true;
    target->coding = wanted->how;
    target->original = next->source.stored;
    if (wanted->fits_scale) {
        const transfer job = {.in = &work->in, .source = &next->source, .target = target};
        findings found;
        if (!stream_magnitude(&found, &job))
            return false;
        target->coding.scale = fitting_scale(wanted->how.format, found.magnitude);
    }
    return stored_form(&target->stored, &work->result, &target->original, wanted->how.format);
}

static bool find_spared(request *wanted, conversion *work, word_list keep) {
    bool *is_kept = model_allocate(&work->result, work->in.model.count, sizeof *is_kept);
    wanted->is_kept = is_kept;
    wanted->is_scale = find_foreign_scales(&work->in.model, &work->result);
    return mark_matching(is_kept, &wanted->unmatched, &work->in, keep);
}

// The header holds the scales and comes first, so finding them takes a pass of its own.
static bool plan_all(conversion *work, const request *wanted) {
    if (work->in.is_untyped)
        return FAIL("%s: NumPy saved these as raw bytes, as it does with ml_dtypes' types; first "
                    "run 'bitlane dequantize' on it with the right --format, such as bf16",
                    printable(work->in.path).text);
    if (work->result.container == CONTAINER_GGUF && !check_gguf_holds(wanted))
        return false;
    progress_begin("Finding scales", conversion_input_bytes(work));
    for (size_t i = 0; i < work->result.count; i++)
        if (!plan(work, &work->tasks[i], wanted))
            return false;
    return true;
}

static void print_what_npy_forgets(const tensor *only) {
    const bl_format_info *info = bl_describe(only->coding.format);
    printf("A .npy holds only the bytes. Dequantize it with: --format %s", info->name);
    if (info->kind == BL_KIND_INTEGER || only->coding.scale != 1)
        printf(" --scale %s", float_text(only->coding.scale).text);
    putchar('\n');
    if (!has_whole_bytes(&only->original, only->coding.format))
        printf("Rows end within a byte, so all are stored as one, padded with zero bits. Only a "
               ".safetensors file keeps the shape %s.\n",
               shape_text(&only->original).text);
}

// This is no failure, since the same options must serve for each shard of a model.
static void warn_of_misses(const misses *missed) {
    if (missed->guess.text[0])
        warn("no tensor matches --keep %s; did you mean '%s'?", missed->patterns.text,
             printable(missed->guess.text).text);
    else if (missed->patterns.text[0])
        warn("no tensor matches --keep %s. Give one pattern to each --keep, with * for any text; "
             "'bitlane inspect' lists the names",
             missed->patterns.text);
}

// If nothing was converted since the file is in another format already, this says how to go on.
static void warn_of_other_formats(const conversion *work, const request *wanted) {
    const tensor *other = NULL;
    for (const task *done = work->tasks; done < work->tasks + work->result.count; done++) {
        const tensor *source = &done->source;
        if (!done->why_carried)
            return;
        if (source->is_quantized ? !other && source->coding.format != wanted->how.format
                                 : is_blocks(source->stored.type))
            other = source;
    }
    if (other)
        warn("tensor '%s' is already quantised. Start from the original, or first run '%s'",
             printable(other->name).text,
             other->is_quantized ? "bitlane dequantize"
                                 : "llama-quantize --allow-requantize IN OUT F32");
}

bool run_quantize(const options *given) {
    request wanted;
    if (!parse_request(&wanted, given))
        return false;
    conversion work;
    const bool ok = conversion_open(&work, given) && find_spared(&wanted, &work, given->keep) &&
                    plan_all(&work, &wanted) && conversion_run(&work, true);
    if (ok && work.result.container == CONTAINER_NPY && work.result.tensors[0].is_quantized)
        print_what_npy_forgets(&work.result.tensors[0]);
    if (ok) {
        warn_of_misses(&wanted.unmatched);
        warn_of_other_formats(&work, &wanted);
    }
    conversion_close(&work);
    return ok;
}
