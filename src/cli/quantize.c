#include "commands.h"
#include "convert.h"
#include "format_name.h"
#include "progress.h"
#include "storage.h"

#include <inttypes.h>
#include <strings.h>

typedef struct request {
    coding how;
    bool fits_scale; // Whether each tensor gets a scale of its own, in place of how.scale.
} request;

static bool parse_request(request *wanted, const options *given) {
    *wanted = (request){.how.scale = 1};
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

// Why a tensor cannot be quantised, or "" if it can.
static phrase obstacle(const tensor *source, bl_format format) {
    const uint64_t row = row_length(&source->stored);
    phrase reason = {""};
    if (source->is_quantized)
        append(&reason, "already %s", bl_describe(source->coding.format)->name);
    else if (!is_wide_float(source->stored.type))
        append(&reason, "dtype %s", source->stored.type->name);
    else if (!has_whole_blocks(&source->stored, format))
        append(&reason, "rows of %" PRIu64 " are not whole blocks of %d", row,
               bl_describe(format)->block_elements);
    return reason;
}

static bool plan(conversion *work, task *next, request wanted) {
    const phrase reason = obstacle(&next->source, wanted.how.format);
    if (reason.text[0]) {
        next->why_carried = model_keep_text(&work->result, reason.text);
        return true;
    }
    tensor *target = next->target;
    target->is_quantized = true;
    target->coding = wanted.how;
    target->original = next->source.stored;
    if (wanted.fits_scale) {
        findings found;
        if (!stream_magnitude(&found, &(transfer){.in = &work->in, .source = &next->source}))
            return false;
        target->coding.scale = fitting_scale(wanted.how.format, found.magnitude);
    }
    return stored_form(&target->stored, &work->result, &target->original, wanted.how.format);
}

// The header holds the scales and comes first, so finding them takes a pass of its own.
static bool plan_all(conversion *work, request wanted) {
    if (work->in.is_untyped)
        return FAIL("%s: NumPy saved these as raw bytes, as it does with ml_dtypes' types; first "
                    "run 'bitlane dequantize' on it with the right --format, such as bf16",
                    printable(work->in.path).text);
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

bool run_quantize(const options *given) {
    request wanted;
    if (!parse_request(&wanted, given))
        return false;
    conversion work;
    const bool ok =
        conversion_open(&work, given) && plan_all(&work, wanted) && conversion_run(&work, true);
    if (ok && work.result.container == CONTAINER_NPY && work.result.tensors[0].is_quantized)
        print_what_npy_forgets(&work.result.tensors[0]);
    conversion_close(&work);
    return ok;
}
