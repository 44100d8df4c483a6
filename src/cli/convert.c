#include "convert.h"

#include "gpu.h"
#include "npy.h"
#include "progress.h"
#include "report.h"
#include "safetensors.h"

#include <bitlane/array.h>
#include <strings.h>
#include <sys/stat.h>

static bool check_paths(conversion *work, const options *given) {
    if (given->operand_count > 1)
        return FAIL("name one input, and the output after -o; '%s' is one word too many",
                    printable(given->operands[1]).text);
    if (!given->output)
        return FAIL("name the output with -o OUT");
    const bool is_npy = ends_with(given->output, ".npy");
    work->result.container = is_npy ? CONTAINER_NPY : CONTAINER_SAFETENSORS;

    struct stat in;
    struct stat out;
    if (stat(given->operands[0], &in) == 0 && stat(given->output, &out) == 0 &&
        in.st_dev == out.st_dev && in.st_ino == out.st_ino)
        return FAIL("the output %s is the same file as the input; choose another name",
                    printable(given->output).text);
    return is_npy || ends_with(given->output, ".safetensors") ||
           FAIL("the output's name must end in .safetensors or .npy, unlike '%s'",
                printable(given->output).text);
}

static bool is_chosen(const tensor *item, const options *given) {
    for (int i = 0; i < given->tensor_count; i++)
        if (strcmp(item->name, given->tensors[i]) == 0)
            return true;
    return given->tensor_count == 0;
}

static bool check_tensor_exists(const input *in, const char *name) {
    const char *similar = NULL;
    for (size_t i = 0; i < in->model.count; i++) {
        const char *each = in->model.tensors[i].name;
        if (strcmp(each, name) == 0)
            return true;
        if (!similar && strcasestr(each, name))
            similar = each;
    }
    if (similar)
        return FAIL("%s has no tensor '%s'; did you mean '%s'?", printable(in->path).text,
                    printable(name).text, printable(similar).text);
    return FAIL("%s has no tensor '%s'; 'bitlane inspect' lists the names",
                printable(in->path).text, printable(name).text);
}

static bool choose_tensors(conversion *work, const options *given) {
    const model *from = &work->in.model;
    model *result = &work->result;
    for (int i = 0; i < given->tensor_count; i++)
        if (!check_tensor_exists(&work->in, given->tensors[i]))
            return false;
    result->metadata = json_incref(from->metadata);
    result->tensors = model_allocate(result, from->count, sizeof *result->tensors);
    work->tasks = model_allocate(result, from->count, sizeof *work->tasks);
    for (size_t i = 0; i < from->count; i++) {
        if (!is_chosen(&from->tensors[i], given))
            continue;
        tensor *target = &result->tensors[result->count];
        *target = from->tensors[i];
        work->tasks[result->count++] = (task){*target, target, NULL};
    }
    if (result->container == CONTAINER_NPY && result->count != 1)
        return FAIL("a .npy holds one tensor, not %zu; choose one with --tensor NAME, or write a "
                    ".safetensors file",
                    result->count);
    return true;
}

static bool choose_device(conversion *work, const char *wanted) {
    const bool wants_cpu = wanted && strcasecmp(wanted, "cpu") == 0;
    const bool wants_gpu = wanted && (!strcasecmp(wanted, "cuda") || !strcasecmp(wanted, "gpu"));
    if (wanted && !wants_cpu && !wants_gpu)
        return FAIL("--device must be cpu or cuda, not '%s'", printable(wanted).text);
    phrase gpu;
    if (!wants_cpu && gpu_open(&gpu, CHUNK_ELEMENTS)) {
        work->device = DEVICE_GPU;
        append(&work->device_name, "cuda (%s)", gpu.text);
        return true;
    }
    work->device = DEVICE_CPU;
    append(&work->device_name, "cpu (%s, %d thread%s)", bl_cpu_path(), stream_threads(),
           plural((uint64_t)stream_threads()));
    return !wants_gpu || FAIL_IN("--device cuda");
}

bool conversion_open(conversion *work, const options *given) {
    *work = (conversion){.in.descriptor = -1, .out.descriptor = -1};
    return check_paths(work, given) && input_open(&work->in, given->operands[0]) &&
           choose_tensors(work, given) && output_open(&work->out, given->output) &&
           choose_device(work, given->device);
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

bool conversion_run(conversion *work, bool is_quantizing) {
    model *result = &work->result;
    progress_clear();
    if (!(result->container == CONTAINER_NPY ? npy_write_header(&work->out, result)
                                             : safetensors_write_header(&work->out, result)))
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

    printf("Wrote %s: %zu tensor%s %s, %zu unchanged.\n", printable(work->out.path).text,
           table.converted, plural(table.converted), is_quantizing ? "quantised" : "dequantised",
           table.carried);
    if (table.converted == 0) {
        fflush(stdout);
        fputs("bitlane: warning: no tensor could be converted\n", stderr);
    }
    return true;
}

void conversion_close(conversion *work) {
    progress_clear();
    gpu_close();
    output_close(&work->out);
    model_free(&work->result);
    input_close(&work->in);
}
