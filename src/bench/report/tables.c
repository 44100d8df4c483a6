#include "tables.h"

#include <string.h>

// What the summary shows of each machine that has it: an operation against one of its rivals.
static const struct {
    const char *group, *operation, *variant;
} headlines[] = {
    {"05-fixed", "f32 to i8", "CUB"},
    {"07-matvec", "f32 to q4_0", "cudaMemcpy"},
    {"06-shuffle", "copy 64-byte structs", "cudaMemcpy"},
    {"07-matvec", "q4_0 matvec, 14336 x 4096", "ggml"},
    {"memory", "q4_0 product", "memcpy"},
    {"memory", "q4_0 product", "bare read"},
    {"batches", "q4_0 product, batch 16", "bl_matvec for each"},
    {"peers", "q4_0 product, 4 x 4096", "ggml"},
};

enum { NAMED_MISSES = 3 };

// The first row of the operation that `row` belongs to.
static const bench_result *subject_of(const bench_results *all, const bench_result *row) {
    while (row > all->rows && bench_same_operation(row - 1, row))
        row--;
    return row;
}

static double speedup_over(const bench_results *all, const bench_result *row) {
    return bench_speedup(subject_of(all, row), row);
}

static bool is_missed(const bench_results *all, const bench_result *row) {
    return speedup_over(all, row) < row->target;
}

static GPtrArray *rows_on(const bench_results *all, const char *machine) {
    GPtrArray *const rows = g_ptr_array_new();
    for (size_t i = 0; i < all->count; i++)
        if (g_str_equal(all->rows[i].machine, machine))
            g_ptr_array_add(rows, &all->rows[i]);
    return rows;
}

static int furthest_short_first(gconstpointer first, gconstpointer second, gpointer all) {
    const bench_result *const a = *(bench_result *const *)first;
    const bench_result *const b = *(bench_result *const *)second;
    const double x = speedup_over(all, a) / a->target, y = speedup_over(all, b) / b->target;
    return (x > y) - (x < y);
}

static GPtrArray *misses_among(const bench_results *all, const GPtrArray *rows) {
    GPtrArray *const misses = g_ptr_array_new();
    for (guint i = 0; i < rows->len; i++)
        if (is_missed(all, rows->pdata[i]))
            g_ptr_array_add(misses, rows->pdata[i]);
    g_ptr_array_sort_with_data(misses, furthest_short_first, (gpointer)all);
    return misses;
}

static guint targets_among(const GPtrArray *rows) {
    guint count = 0;
    for (guint i = 0; i < rows->len; i++)
        count += ((const bench_result *)rows->pdata[i])->target > 0;
    return count;
}

static void add_text(GString *page, const char *text) {
    for (; *text; text++) {
        if (strchr("\\|*<>[]`&", *text))
            g_string_append_c(page, '\\');
        g_string_append_c(page, *text);
    }
}

static void add_cell(GString *page, const char *text) {
    g_string_append_c(page, ' ');
    add_text(page, text);
    g_string_append(page, " |");
}

static void add_figure(GString *page, const bench_result *row) {
    g_string_append_c(page, ' ');
    if (!g_str_equal(row->variant, "bitlane")) {
        add_text(page, row->variant);
        g_string_append(page, ": ");
    }
    g_string_append_printf(page, row->figure < 100 ? "%.3g" : "%.0f", row->figure);
    add_cell(page, row->unit);
}

#define COLUMNS "| operation | measured | against | times as fast | target |\n"
#define ALIGNMENTS "|---|---|---|--:|---|\n"

// One line of a table: `row` against its subject, which is named if `is_first`.
static void add_line(GString *page, const bench_results *all, const bench_result *row,
                     bool is_first) {
    const bench_result *const subject = subject_of(all, row);
    g_string_append_c(page, '|');
    if (is_first) {
        add_cell(page, row->operation);
        add_figure(page, subject);
    } else {
        g_string_append(page, " | |");
    }
    if (row == subject) {
        g_string_append(page, " | | |\n");
        return;
    }
    add_figure(page, row);
    // A near miss gets enough digits to look like one.
    const bool missed = is_missed(all, row);
    g_string_append_printf(page, missed ? " %.3f |" : " %.2f |", speedup_over(all, row));
    if (row->target > 0)
        g_string_append_printf(page, missed ? " %g: **missed**" : " %g: met", row->target);
    g_string_append(page, " |\n");
}

GPtrArray *machines_in(const bench_results *all) {
    GPtrArray *const machines = g_ptr_array_new();
    for (size_t i = 0; i < all->count; i++)
        if (!g_ptr_array_find_with_equal_func(machines, all->rows[i].machine, g_str_equal, NULL))
            g_ptr_array_add(machines, all->rows[i].machine);
    return machines;
}

char *page_name(const char *machine) {
    g_autofree char *lower = g_ascii_strdown(machine, -1);
    g_autoptr(GRegex) filler = g_regex_new("(\\((r|tm)\\)|[^a-z0-9])+", G_REGEX_RAW, 0, NULL);
    g_autofree char *words = g_regex_replace_literal(filler, lower, -1, 0, " ", 0, NULL);
    g_strdelimit(g_strstrip(words), " ", '-');
    return g_strdup_printf("performance/%s.md", *words ? words : "machine");
}

static bool is_headline(const bench_result *row) {
    for (size_t i = 0; i < G_N_ELEMENTS(headlines); i++)
        if (g_str_equal(row->group, headlines[i].group) &&
            g_str_equal(row->operation, headlines[i].operation) &&
            g_str_equal(row->variant, headlines[i].variant))
            return true;
    return false;
}

static void add_headlines(GString *page, const bench_results *all, const char *machine) {
    g_autoptr(GPtrArray) rows = rows_on(all, machine);
    for (guint i = 0; i < rows->len; i++)
        if (is_headline(rows->pdata[i])) {
            g_string_append(page, "| ");
            add_text(page, machine);
            g_string_append_c(page, ' ');
            add_line(page, all, rows->pdata[i], true);
            machine = "";
        }
}

static void add_score(GString *page, const bench_results *all, const char *machine) {
    g_autoptr(GPtrArray) rows = rows_on(all, machine);
    g_autoptr(GPtrArray) misses = misses_among(all, rows);
    g_autofree char *link = page_name(machine);
    g_string_append(page, "| [");
    add_text(page, machine);
    g_string_append_printf(page, "](%s) | %u of %u |", link, targets_among(rows) - misses->len,
                           targets_among(rows));
    for (guint i = 0; i < MIN(misses->len, NAMED_MISSES); i++) {
        const bench_result *const row = misses->pdata[i];
        g_autofree char *miss =
            g_strdup_printf("%s %s: %.2f of %s, for %g", i ? ";" : "", row->operation,
                            speedup_over(all, row), row->variant, row->target);
        add_text(page, miss);
    }
    if (misses->len > NAMED_MISSES)
        g_string_append_printf(page, "; and %u more", misses->len - NAMED_MISSES);
    g_string_append(page, misses->len ? " |\n" : " none |\n");
}

char *summary_text(const bench_results *all) {
    g_autoptr(GPtrArray) machines = machines_in(all);
    GString *const page =
        g_string_new("\n| every figure | targets met | missed, the worst first |\n"
                     "|---|---|---|\n");
    for (guint i = 0; i < machines->len; i++)
        add_score(page, all, machines->pdata[i]);
    g_string_append(page, "\n| machine " COLUMNS "|---" ALIGNMENTS);
    for (guint i = 0; i < machines->len; i++)
        add_headlines(page, all, machines->pdata[i]);
    return g_string_free(g_string_append_c(page, '\n'), FALSE);
}

char *machine_text(const bench_results *all, const char *machine) {
    g_autoptr(GPtrArray) rows = rows_on(all, machine);
    g_autoptr(GPtrArray) misses = misses_among(all, rows);
    GString *const page = g_string_new("# Figures: ");
    add_text(page, machine);
    g_string_append_printf(
        page,
        "\n\n`./lab bench` writes this page, and [Performance](../performance.md) "
        "has the method.\nTargets met: %u of %u.\n",
        targets_among(rows) - misses->len, targets_among(rows));
    if (misses->len)
        g_string_append(page, "\n## Missed\n\n" COLUMNS ALIGNMENTS);
    for (guint i = 0; i < misses->len; i++)
        add_line(page, all, misses->pdata[i], true);

    for (guint i = 0; i < rows->len; i++) {
        const bench_result *const row = rows->pdata[i];
        if (i == 0 || !bench_same_group(rows->pdata[i - 1], row)) {
            g_string_append(page, "\n## ");
            add_text(page, row->group);
            g_string_append(page, "\n\n" COLUMNS ALIGNMENTS);
        }
        // A subject shares its line with the row after it, if it is compared with any.
        const bool is_last = i + 1 == rows->len || !bench_same_operation(row, rows->pdata[i + 1]);
        if (row != subject_of(all, row) || is_last)
            add_line(page, all, row, row - subject_of(all, row) <= 1);
    }
    return g_string_free(page, FALSE);
}
