#include "build.h"

#include "config.h"
#include "files.h"
#include "process.h"
#include "rules.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { MESSAGE_LINES = 24 };

static const char library_includes[] = "-I" LAB_SOURCE_DIR "/src";

// Beside a kernel there is no room for UBSan: the simulator has taken over its hooks.
#define SANITIZE "-fsanitize=undefined,float-cast-overflow", "-fno-sanitize-recover=all"

static const limits compiler_limits = {
    .cpu_seconds = 20, .wall_seconds = 120, .memory_bytes = 640U << 20, .file_bytes = 64U << 20};

bool has_kernel(const exercise *task) {
    for (size_t i = 0; i < task->sources.count; i++)
        if (ends_with(task->sources.items[i], ".cu"))
            return true;
    return same(extension(task), ".cu");
}

bool can_use_gpu(void) {
    return *LAB_NVCC;
}

static uint64_t hash_times(uint64_t hash, const char *path) {
    struct stat about;
    if (stat(path, &about) != 0)
        return hash;
    return hash_text(hash, format("%lld %lld.%ld", (long long)about.st_size,
                                  (long long)about.st_mtim.tv_sec, about.st_mtim.tv_nsec));
}

// Changes with anything that every check is built from.
static uint64_t hash_tools(void) {
    static uint64_t tools;
    if (!tools) {
        tools = hash_times(hash_times(hash_times(1, "/proc/self/exe"), LAB_CC), LAB_CXX);
        for (const char *const *library = WORDS(LAB_LIBRARIES, LAB_SIM_LIBRARIES); *library;
             library++)
            tools = hash_times(tools, *library);
        const list headers = files_under(LAB_SOURCE_DIR "/src/bitlane");
        for (size_t i = 0; i < headers.count; i++)
            tools = hash_times(tools, join(LAB_SOURCE_DIR "/src/bitlane", headers.items[i]));
    }
    return tools;
}

char *cache_folder(const exercise *task) {
    uint64_t hash = hash_text(hash_text(hash_tools(), task->manifest), task->starter);
    hash = hash_text(hash, task->check ? task->check : "");
    hash = hash_text(hash, task->solution ? task->solution : "");
    for (size_t i = 0; i < task->sources.count; i++)
        hash = hash_times(hash, join(LAB_SOURCE_DIR, task->sources.items[i]));
    return format("%s/lab-cache/%s-%016" PRIx64, LAB_BUILD_DIR, task->name, hash);
}

// A header that includes the simulator's, precompiled: that is a third of a kernel's compile time.
// Where the compiled form is missing or unfit, the compiler reads the plain one.
static const char *simulator_prelude(const char *scratch) {
    const char *const header =
        format("%s/lab-cache/%016" PRIx64 "/prelude.h", LAB_BUILD_DIR, hash_tools());
    if (exists(header))
        return header;
    write_file(header, "#include <bitlane/sim/cuda_runtime.h>\n");
    list command = {0};
    add_all(&command, WORDS(LAB_CXX, LAB_SIM_FLAGS, library_includes, "-x", "c++-header", "-c",
                            header, "-o", "prelude.gch"));
    if (run(command, scratch, compiler_limits).succeeded) {
        size_t size;
        const char *const bytes = read_bytes(join(scratch, "prelude.gch"), SIZE_MAX, &size);
        if (bytes)
            write_bytes(format("%s.gch", header), bytes, size, false);
    }
    return header;
}

// The start of a command that compiles a file which holds or includes the student's code.
static list compiler_for(const attempt *try, const char *file, const char *scratch) {
    const bool cuda = ends_with(file, ".cu") || (ends_with(file, ".h") && has_kernel(try->task));
    list command = {0};
    if (cuda && try->gpu)
        add_all(&command, WORDS(LAB_NVCC, "-std=c++17", "-arch=native", "-x", "cu"));
    else if (cuda)
        add_all(&command, WORDS(LAB_CXX, LAB_SIM_FLAGS, "-include", simulator_prelude(scratch)));
    else // A lab's suite is long, and compiles at each save.
        add_all(&command, WORDS(LAB_CC, LAB_C_FLAGS, try->task->header ? "-O0" : "-O1"));
    if (!has_kernel(try->task))
        add_all(&command, WORDS(SANITIZE));
    add_all(&command, WORDS("-I.", library_includes));
    if (!ends_with(file, ".cu") || !try->gpu)
        add_all(&command, try->task->flags.items);
    return command;
}

char *short_paths(const char *text) {
    return replace(replace(text, "./answers/", "answers/"), LAB_SOURCE_DIR "/", "");
}

static char *first_lines(const char *text) {
    const list lines = lines_of(short_paths(text));
    writer *const kept = start_writing();
    size_t count = 0;
    for (size_t i = 0; i < lines.count && count < MESSAGE_LINES; i++) {
        // How our files came to include the answer is of no use to the student.
        if (starts_with(lines.items[i], "In file included") ||
            starts_with(trim(lines.items[i]), "from "))
            continue;
        fprintf(kept->out, "%.200s\n", lines.items[i]);
        count++;
    }
    return printable(finish_writing(kept));
}

static bool compile(const attempt *try, list command, const char *scratch, build_result *result) {
    const ending end = run(command, scratch, try->gpu ? (limits){0} : compiler_limits);
    if (!end.succeeded)
        result->problem =
            format("It does not compile.\n\n%s",
                   end.timed_out ? "The compiler ran out of time." : first_lines(end.output));
    else if (!result->warnings && strstr(end.output, "answers/"))
        result->warnings = first_lines(end.output);
    return end.succeeded;
}

// A macro can hide a forbidden word, so the rules also apply to what the macros expand to.
static bool obeys_rules(const attempt *try, const char *file, const char *scratch,
                        build_result *result) {
    broken_rule broken = check_rules(try->task, try->answer);
    if (!broken.message && strstr(try->answer, "define") && !try->gpu) {
        list command = compiler_for(try, file, scratch);
        add_all(&command, WORDS("-E", "-w", "-o", "expanded", file));
        if (!compile(try, command, scratch, result))
            return false;
        broken = check_rules(try->task, own_lines(must_read(join(scratch, "expanded")), file));
    }
    result->problem = broken.message;
    result->rule = broken.rule;
    return !broken.message;
}

static void add_check_flags(list *command) {
    add_all(command, WORDS(LAB_CHECK_FLAGS));
}

// A check that does not include the student's code is compiled once.
static const char *check_object(const attempt *try, const char *scratch) {
    const char *const object = join(cache_folder(try->task), "check.o");
    if (exists(object))
        return object;
    list command = {0};
    add_all(&command,
            WORDS(LAB_CC, "-std=gnu11", "-O1", "-ffp-contract=off", "-fPIE", library_includes));
    add_check_flags(&command);
    add_all(&command, WORDS("-c", "check.c"));
    const ending end = run(command, scratch, compiler_limits);
    size_t size;
    const char *const bytes = read_bytes(join(scratch, "check.o"), SIZE_MAX, &size);
    if (!end.succeeded || !bytes)
        die("the check of %s does not compile:\n%s", try->task->name, end.output);
    write_bytes(object, bytes, size, false);
    return object;
}

// Puts the student's headers where #include <bitlane/...> finds them before the library's.
static bool place_headers(const attempt *try, const char *file, const char *scratch,
                          build_result *result) {
    if (try->task->header)
        write_file(format("%s/bitlane/%s", scratch, try->task->header),
                   format("#include <%s>\n", file));
    for (size_t i = 0; i < try->headers.count; i++) {
        const char *const name = try->task->with.items[i];
        const broken_rule broken = check_rules(&(exercise){0}, try->headers.items[i]);
        if (broken.message) {
            result->problem = format("In your %s: %s", name, broken.message);
            return false;
        }
        write_file(format("%s/bitlane/%s", scratch, name), try->headers.items[i]);
    }
    return true;
}

static void link_check(const attempt *try, list objects, const char *scratch,
                       build_result *result) {
    list command = {0};
    add_all(&command, WORDS(LAB_CC, LAB_LINK_FLAGS, "-o", "check"));
    add_all(&command, objects.items);
    if (has_kernel(try->task))
        add_all(&command, try->gpu ? WORDS(LAB_GPU_LIBRARIES) : WORDS(LAB_SIM_LIBRARIES));
    else
        add_all(&command, WORDS(SANITIZE));
    add_all(&command, WORDS(LAB_LIBRARIES));
    const ending end = run(command, scratch, (limits){.wall_seconds = 120});
    if (!end.succeeded)
        result->problem =
            format("It does not link. Is a function missing, renamed or static?\n\n%s",
                   first_lines(end.output));
}

build_result build(const attempt *try, const char *scratch) {
    const exercise *const task = try->task;
    build_result result = {0};
    // Under this name, the compiler's messages point at the student's own file.
    const char *const file = join("answers", task->answer_name);
    write_file(join(scratch, file), try->answer);
    if (!place_headers(try, file, scratch, &result) || !obeys_rules(try, file, scratch, &result))
        return result;

    list sources = {0};
    list objects = {0};
    if (!task->header)
        add(&sources, file);
    if (task->check) {
        write_file(join(scratch, "check.c"), task->check);
        if (task->header)
            add(&sources, "check.c");
        else
            add(&objects, check_object(try, scratch));
    }
    for (size_t i = 0; i < task->sources.count; i++)
        add(&sources, join(LAB_SOURCE_DIR, task->sources.items[i]));
    for (size_t i = 0; i < sources.count; i++) {
        list command = compiler_for(try, sources.items[i], scratch);
        if (sources.items[i] != file)
            add_check_flags(&command);
        add(&objects, format("%zu.o", i));
        add_all(&command, WORDS("-c", sources.items[i], "-o", objects.items[objects.count - 1]));
        if (!compile(try, command, scratch, &result))
            return result;
    }
    link_check(try, objects, scratch, &result);
    return result;
}
