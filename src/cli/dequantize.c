#include "commands.h"
#include "convert.h"
#include "foreign.h"
#include "format_name.h"
#include "report.h"
#include "storage.h"

// What the command line says about tensors that have no record.
typedef struct hint {
    coding how;
    bool has_format, has_scale;
} hint;

static bool parse_hint(hint *told, const options *given) {
    *told = (hint){.how.scale = 1, .has_format = given->format, .has_scale = given->scale};
    return (!given->format || parse_format(&told->how.format, given->format)) &&
           (!given->scale || parse_scale(&told->how.scale, given->scale));
}

static bool check_against_record(const tensor *source, hint told) {
    if (told.has_format && told.how.format != source->coding.format)
        return FAIL("the file records it as %s; leave out --format, which names what is read, "
                    "not what is written",
                    bl_describe(source->coding.format)->name);
    if (told.has_scale && told.how.scale != source->coding.scale)
        return FAIL("the file records its scale as %s; leave out --scale",
                    float_text(source->coding.scale).text);
    return true;
}

// Marks a tensor with no record as quantised, if --format or a narrow float dtype says that it is.
static bool infer_record(tensor *source, model *owner, hint told) {
    const dtype *type = source->stored.type;
    if (told.has_format ? !can_hold(type, told.how.format) : !is_narrow_float(type))
        return true;
    const bl_format format = told.has_format ? told.how.format : (bl_format)type->format;
    if (told.has_scale && !takes_scale(bl_describe(format)))
        return false;
    if (!told.has_scale && bl_describe(format)->kind == BL_KIND_INTEGER)
        return FAIL("%s needs the --scale that it was quantised with; --scale 1 gives the integers",
                    bl_describe(format)->name);
    source->is_quantized = true;
    source->coding = (coding){format, told.how.scale};
    return infer_original(&source->original, owner, &source->stored, format);
}

static void plan(conversion *work, task *next) {
    if (!next->source.is_quantized) {
        const dtype *type = next->source.stored.type;
        phrase reason = {""};
        append(&reason, "bitlane cannot decode %s", type->name);
        next->why_carried =
            is_blocks(type) ? model_keep_text(&work->result, reason.text) : "not quantised";
        return;
    }
    tensor *target = next->target;
    target->is_quantized = false;
    target->stored = next->source.original;
    if (work->result.container == CONTAINER_NPY && !target->stored.type->numpy)
        target->stored.type = DTYPE_F32;
}

// Whether the file itself says which tensors are quantised, as a GGUF's types always do.
static bool has_record(const model *contents) {
    for (size_t i = 0; i < contents->count; i++)
        if (contents->tensors[i].is_quantized)
            return true;
    return contents->container == CONTAINER_GGUF;
}

static bool plan_all(conversion *work, hint told) {
    const bool is_npy = work->in.model.container == CONTAINER_NPY;
    const bool is_recorded = has_record(&work->in.model);
    bool has_work = false;
    if (work->in.is_untyped && told.has_format && bl_describe(told.how.format)->bits < 8)
        return FAIL("ml_dtypes saves one value a byte, not packed; convert the array with "
                    ".astype('float32')");
    for (size_t i = 0; i < work->result.count; i++) {
        tensor *source = &work->tasks[i].source;
        if (source->is_quantized ? !check_against_record(source, told)
                                 : !is_recorded && !infer_record(source, &work->result, told))
            return FAIL_IN("tensor '%s'", printable(source->name).text);
        plan(work, &work->tasks[i]);
        has_work |= source->is_quantized;
    }
    if (has_work || is_recorded)
        return true;
    if (told.has_format)
        return FAIL("no tensor here has a dtype that %s is stored in; see 'bitlane inspect'",
                    bl_describe(told.how.format)->name);
    // Quantize may have carried every tensor over, and such a file must still make the round trip.
    return !is_npy || FAIL("a .npy holds only the bytes; say what they are with --format F, and "
                           "for integers --scale S");
}

// Each tool has its own rule for which weights a scale covers, and the file does not state it.
static void warn_of_scales(const conversion *work) {
    const model *from = &work->in.model;
    if (from->container != CONTAINER_GGUF && has_record(from))
        return;
    const tensor *unscaled = NULL;
    bool has_scaled = false;
    for (const task *done = work->tasks; done < work->tasks + work->result.count; done++) {
        const tensor *source = &from->tensors[done->index];
        const tensor *scale = done->why_carried ? NULL : foreign_scale_of(from, source);
        if (scale)
            warn("tensor '%s' is not yet the true weights: its scale, '%s', is not applied",
                 printable(source->name).text, printable(scale->name).text);
        else if (is_narrow_float(source->stored.type) && ends_with(source->name, "weight"))
            unscaled = source;
        has_scaled |= scale != NULL;
    }
    if (has_scaled && unscaled)
        warn("tensor '%s' has no scale in this file; if another shard has one, it is not applied",
             printable(unscaled->name).text);
}

static void warn_of_blocks_left(const model *result) {
    const tensor *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < result->count; i++)
        if (is_blocks(result->tensors[i].stored.type) && count++ == 0)
            first = &result->tensors[i];
    if (first)
        warn("this left %zu tensor%s quantised, such as '%s' in %s. bitlane decodes only %s; "
             "'llama-quantize --allow-requantize IN OUT F32' decodes the rest",
             count, plural(count), printable(first->name).text, first->stored.type->name,
             format_names(BL_KIND_BLOCK).text);
}

bool run_dequantize(const options *given) {
    hint told;
    if (!parse_hint(&told, given))
        return false;
    conversion work;
    const bool ok = conversion_open(&work, given) &&
                    (plan_all(&work, told) || FAIL_IN("%s", printable(work.in.path).text)) &&
                    conversion_run(&work, false);
    if (ok) {
        warn_of_scales(&work);
        warn_of_blocks_left(&work.result);
    }
    conversion_close(&work);
    return ok;
}
