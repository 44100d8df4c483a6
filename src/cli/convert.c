#include "convert.h"

#include "choice.h"
#include "container.h"
#include "gpu.h"
#include "llama.h"
#include "progress.h"
#include "report.h"
#include "storage.h"

#include <bitlane/array.h>
#include <strings.h>
#include <sys/stat.h>

static bool check_paths(conversion *work, const options *given) {
    if (given->operand_count > 1)
        return FAIL("name one input, and the output after -o; '%s' is one word too many",
                    printable(given->operands[1]).text);
    if (!given->output)
        return FAIL("name the output with -o OUT");

    struct stat in;
    struct stat out;
    if (stat(given->operands[0], &in) == 0 && stat(given->output, &out) == 0 &&
        in.st_dev == out.st_dev && in.st_ino == out.st_ino)
        return FAIL("the output %s is the same file as the input; choose another name",
                    printable(given->output).text);
    for (container kind = 0; kind < CONTAINER_COUNT; kind++) {
        work->result.container = kind;
        if (ends_with(given->output, CONTAINERS[kind].extension))
            return true;
    }
    return FAIL("the output's name must end in .safetensors, .gguf or .npy, unlike '%s'",
                printable(given->output).text);
}

static bool carry_metadata(conversion *work) {
    const model *from = &work->in.model;
    work->result.metadata = json_incref(from->metadata);
    if (work->result.container != CONTAINER_GGUF)
        return true;
    work->result.gguf = from->gguf;
    return from->container == CONTAINER_GGUF ||
           FAIL(
               "%s lacks a GGUF's vocabulary and settings, so the output's name must end in "
               ".safetensors or .npy; llama.cpp's convert_hf_to_gguf.py makes a GGUF to start from",
               printable(work->in.path).text);
}

static bool choose_tensors(conversion *work, const options *given) {
    const model *from = &work->in.model;
    model *result = &work->result;
    bool *is_chosen = model_allocate(result, from->count, sizeof *is_chosen);
    if (!mark_named(is_chosen, &work->in, given->tensors))
        return false;
    result->tensors = model_allocate(result, from->count, sizeof *result->tensors);
    work->tasks = model_allocate(result, from->count, sizeof *work->tasks);
    for (size_t i = 0; i < from->count; i++) {
        if (!is_chosen[i])
            continue;
        tensor *target = &result->tensors[result->count];
        *target = from->tensors[i];
        work->tasks[result->count++] = (task){i, *target, target, NULL};
    }
    if (result->container == CONTAINER_NPY && result->count != 1)
        return FAIL("a .npy holds one tensor, not %zu; choose one with --tensor NAME, or write a "
                    ".safetensors file",
                    result->count);
    return true;
}

static bool choose_device(conversion *work, const char *wanted) {
    if (!wanted || strcasecmp(wanted, "cpu") == 0) {
        work->device = DEVICE_CPU;
        append(&work->device_name, "cpu (%s, %d thread%s)", bl_cpu_path(), stream_threads(),
               plural((uint64_t)stream_threads()));
        return true;
    }
    if (strcasecmp(wanted, "cuda") != 0 && strcasecmp(wanted, "gpu") != 0)
        return FAIL("--device must be cpu or cuda, not '%s'", printable(wanted).text);
    phrase gpu;
    if (!gpu_open(&gpu, CHUNK_ELEMENTS))
        return FAIL_IN("--device cuda");
    work->device = DEVICE_GPU;
    append(&work->device_name, "cuda (%s)", gpu.text);
    return true;
}

bool conversion_open(conversion *work, const options *given) {
    *work = (conversion){.in.descriptor = -1, .out.descriptor = -1};
    return check_paths(work, given) && input_open(&work->in, given->operands[0]) &&
           carry_metadata(work) && choose_tensors(work, given) &&
           output_open(&work->out, given->output) && choose_device(work, given->device);
}

uint64_t conversion_input_bytes(const conversion *work) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < work->result.count; i++)
        bytes += form_bytes(&work->tasks[i].source.stored);
    return bytes;
}

static bool run_task(conversion *work, const task *next, report *table) {
    const transfer job = {&work->in, &next->source, &work->out, next->target, work->device};
    if (next->why_carried) {
        if (!stream_copy(&job))
            return false;
        report_carried(table, job.source, next->why_carried);
        return true;
    }
    findings found = {0};
    const double start = seconds_now();
    if (!(job.target->is_quantized ? stream_quantize(&found, &job) : stream_dequantize(&job)))
        return false;
    report_converted(table, job.source, job.target, &found, seconds_now() - start);
    return true;
}

// Outside a GGUF, ggml's blocks are rows of bytes, and only our record says what they mean.
static bool leave_gguf(model *result, tensor *item) {
    if (!is_blocks(item->stored.type))
        return true;
    if (item->is_quantized)
        return stored_form(&item->stored, result, &item->original, item->coding.format);
    return FAIL("tensor '%s' is %s, which bitlane cannot decode and only a GGUF can hold; write a "
                ".gguf, or choose others with --tensor",
                printable(item->name).text, item->stored.type->name);
}

static bool write_header(conversion *work) {
    model *result = &work->result;
    if (result->container == CONTAINER_GGUF)
        llama_relabel(result, &work->in.model);
    else
        for (size_t i = 0; i < result->count; i++)
            if (!leave_gguf(result, &result->tensors[i]))
                return false;
    return CONTAINERS[result->container].write_header(&work->out, result);
}

static void print_outcome(const conversion *work, const report *table, bool is_quantizing) {
    const model *from = &work->in.model;
    printf("Wrote %s: %zu tensor%s %s, %zu unchanged.\n", printable(work->out.path).text,
           table->converted, plural(table->converted), is_quantizing ? "quantised" : "dequantised",
           table->carried);
    if (from->gguf.count > 0 && work->result.container != CONTAINER_GGUF)
        puts("The GGUF's metadata is left out, since only a .gguf can hold it.");
    if (table->converted == 0)
        warn("no tensor could be converted");
    warn_of_vectors(table);
    const phrase advice = llama_split_advice(from);
    if (advice.text[0] && work->result.count == from->count)
        warn("%s", advice.text);
}

bool conversion_run(conversion *work, bool is_quantizing) {
    model *result = &work->result;
    progress_clear();
    if (!write_header(work))
        return false;

    report table;
    printf("Device: %s\n", work->device_name.text);
    report_begin(&table, result, is_quantizing);
    progress_begin(is_quantizing ? "Quantising" : "Dequantising", conversion_input_bytes(work));
    for (size_t i = 0; i < result->count; i++)
        if (!run_task(work, &work->tasks[i], &table))
            return false;
    report_end(&table);
    if (!output_commit(&work->out))
        return false;
    print_outcome(work, &table, is_quantizing);
    return true;
}

void conversion_close(conversion *work) {
    progress_clear();
    gpu_close();
    output_close(&work->out);
    model_free(&work->result);
    input_close(&work->in);
}
