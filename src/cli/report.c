#include "report.h"

#include "progress.h"

#include <draw/escape.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

enum { MAX_NAME_WIDTH = 64 };

int name_width(const model *contents) {
    int widest = draw_length("tensor");
    for (size_t i = 0; i < contents->count; i++) {
        const int width = draw_length(printable(contents->tensors[i].name).text);
        widest = width > widest && width <= MAX_NAME_WIDTH ? width : widest;
    }
    return widest;
}

void print_padded(const char *text, int width) {
    const int spaces = width - draw_length(text);
    printf("%s%*s", text, spaces > 0 ? spaces : 0, "");
}

void report_begin(report *table, const model *contents, bool has_errors) {
    *table = (report){
        .has_errors = has_errors, .name_width = name_width(contents), .start = seconds_now()};
    print_padded("tensor", table->name_width);
    printf("  %8s  %8s%s  %10s\n", "before", "after", has_errors ? "  RMS error  max error" : "",
           "speed");
}

static void print_sizes(const report *table, const char *name, uint64_t before, uint64_t after) {
    progress_clear();
    print_padded(printable(name).text, table->name_width);
    printf("  %8s  %8s", size_text(before).text, size_text(after).text);
}

// Speed counts the floats' bytes, which are before quantising and after dequantising.
static void print_figures(const report *table, const char *name, uint64_t before, uint64_t after,
                          const findings *found, double seconds) {
    const double mean = found->compared ? found->squared_error / (double)found->compared : 0;
    const double speed = (double)(table->has_errors ? before : after) / fmax(seconds, 1e-9);
    print_sizes(table, name, before, after);
    if (table->has_errors)
        printf("  %9.3e  %9.3e", sqrt(mean), found->max_error);
    printf("  %8s/s\n", size_text((uint64_t)speed).text);
}

void warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("bitlane: warning: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

static void warn_of(const tensor *source, const oddity *odd, const char *what, const char *result) {
    if (odd->count == 0)
        return;
    phrase place = {""};
    if (source->stored.rank > 1)
        append(&place, " %s", index_text(&source->stored, odd->first_index).text);
    warn("tensor '%s' has %" PRIu64 " value%s %s, first %s at index %" PRIu64 "%s; %s",
         printable(source->name).text, odd->count, plural(odd->count), what,
         float_text(odd->first_value).text, odd->first_index, place.text, result);
}

static void warn_of_zeros(const tensor *source, const bl_format_info *info, const findings *found) {
    if (found->magnitude > 0 && found->max_error == found->magnitude &&
        found->out_of_range.count == 0 && info->is_signed)
        warn("tensor '%s' is so small that all of it became 0%s", printable(source->name).text,
             info->kind == BL_KIND_BLOCK ? "" : "; try --scale auto");
    else if (found->vanished > source->stored.count / 2)
        warn("in tensor '%s', %" PRIu64 " of %" PRIu64 " values became 0; spare it with %s",
             printable(source->name).text, found->vanished, source->stored.count,
             source->stored.rank < 2 ? "--weights" : "--keep, or choose a finer format");
}

static void warn_of_oddities(const tensor *source, coding how, const findings *found) {
    const bl_format_info *info = bl_describe(how.format);
    const bool is_float = info->kind == BL_KIND_FLOAT;
    phrase outside = {""};
    append(&outside, "outside the range of %s", info->name);
    if (how.scale != 1)
        append(&outside, " at scale %s", float_text(how.scale).text);
    warn_of(source, &found->not_finite, "not finite as f32",
            is_float ? "infinity saturates, and NaN stays only in a format that has one"
                     : "infinity saturates, and NaN becomes 0");
    warn_of(source, &found->out_of_range, outside.text,
            info->kind == BL_KIND_BLOCK ? "the block's scale overflows, and saturates"
            : info->is_signed           ? "such values saturate"
                                        : "large values saturate, and negative ones are lost");
    warn_of_zeros(source, info, found);
}

// A norm's gain scales a whole channel, so its error is not averaged away as a weight's is. Any
// other vector counts once it has lost a value, or is out by a hundredth.
static bool is_harmed_vector(const tensor *target, const findings *found) {
    if (target->original.rank >= 2 || bl_describe(target->coding.format)->bits > 8)
        return false;
    return strcasestr(target->name, "norm") || found->vanished > 0 ||
           found->max_error > found->magnitude / 100;
}

void report_converted(report *table, const tensor *source, const tensor *target,
                      const findings *found, double seconds) {
    const uint64_t before = form_bytes(&source->stored);
    const uint64_t after = form_bytes(&target->stored);
    print_figures(table, source->name, before, after, found, seconds);
    if (table->has_errors)
        warn_of_oddities(source, target->coding, found);
    table->has_matrices |= source->stored.rank >= 2;
    if (table->has_errors && is_harmed_vector(target, found) && table->harmed_vectors++ == 0)
        table->first_harmed = source->name;
    table->converted++;
    table->before += before;
    table->after += after;
    merge_findings(&table->found, found);
}

void report_carried(report *table, const tensor *source, const char *reason) {
    const uint64_t size = form_bytes(&source->stored);
    print_sizes(table, source->name, size, size);
    printf("  unchanged: %s\n", reason);
    table->carried++;
    table->before += size;
    table->after += size;
}

void report_end(const report *table) {
    if (table->converted + table->carried > 1)
        print_figures(table, "total", table->before, table->after, &table->found,
                      seconds_now() - table->start);
}

void warn_of_vectors(const report *table) {
    if (table->has_matrices && table->harmed_vectors > 0)
        warn("this also quantised %zu 1-D tensor%s, such as '%s'. Rounding a model's norms and "
             "biases saves little and can ruin it; --weights converts only the matrices",
             table->harmed_vectors, plural(table->harmed_vectors),
             printable(table->first_harmed).text);
}
