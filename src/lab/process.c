#include "process.h"

#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int processor_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

// Forks a child that gets `signal_at_end` when this process ends.
static pid_t start_child(int signal_at_end) {
    fflush(NULL);
    const pid_t child = fork();
    if (child < 0)
        die("cannot start a process: %s", strerror(errno));
    if (child == 0)
        prctl(PR_SET_PDEATHSIG, signal_at_end);
    return child;
}

static FILE *temporary_file(void) {
    FILE *const file = tmpfile();
    if (!file)
        die("cannot make a temporary file: %s", strerror(errno));
    fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    return file;
}

static char *read_and_close(FILE *file, size_t *size) {
    const off_t end = lseek(fileno(file), 0, SEEK_END);
    const size_t wanted = end > 0 ? (size_t)end : 0;
    char *const text = allocate(wanted + 1);
    const ssize_t got = pread(fileno(file), text, wanted, 0);
    *size = got > 0 ? (size_t)got : 0;
    for (size_t i = 0; i < *size; i++)
        if (!text[i])
            text[i] = '?';
    fclose(file);
    return text;
}

static void set_limit(unsigned resource, rlim_t soft, rlim_t hard) {
    const struct rlimit limit = {soft, hard};
    setrlimit(resource, &limit);
}

static _Noreturn void become(list command, const char *folder, limits allowed, int output) {
    setpgid(0, 0);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    set_limit(RLIMIT_CORE, 0, 0);
    if (allowed.cpu_seconds) // SIGXCPU first, which names the cause, then SIGKILL
        set_limit(RLIMIT_CPU, (rlim_t)allowed.cpu_seconds, (rlim_t)allowed.cpu_seconds + 1);
    if (allowed.memory_bytes)
        set_limit(RLIMIT_DATA, allowed.memory_bytes, allowed.memory_bytes);
    if (allowed.file_bytes)
        set_limit(RLIMIT_FSIZE, allowed.file_bytes, allowed.file_bytes);
    signal(SIGXFSZ, SIG_DFL);
    setenv("LC_ALL", "C", 1); // we read the compiler's messages
    setenv("TMPDIR", folder, 1);
    if (chdir(folder) == 0)
        execvp(command.items[0], (char *const *)command.items);
    fprintf(stderr, "cannot run %s: %s\n", command.items[0], strerror(errno));
    _exit(127);
}

// Leaves the child unreaped, so that its id still names its process group.
static bool has_ended(pid_t child) {
    siginfo_t about = {0};
    return waitid(P_PID, (id_t)child, &about, WEXITED | WNOHANG | WNOWAIT) != 0 || about.si_pid;
}

static volatile sig_atomic_t interruption;

static void note_interruption(int number) {
    interruption = number;
}

// While a command runs, Ctrl-C waits until we have stopped it and tidied up.
static void handle_interruptions(void (*handler)(int)) {
    signal(SIGINT, handler);
    signal(SIGTERM, handler);
}

ending run(list command, const char *folder, limits allowed) {
    handle_interruptions(note_interruption);
    FILE *const output = temporary_file();
    const pid_t child = start_child(SIGKILL);
    if (child == 0)
        become(command, folder, allowed, fileno(output));
    setpgid(child, child);

    ending result = {0};
    const double deadline = seconds_now() + allowed.wall_seconds;
    while (!has_ended(child) && !result.timed_out && !interruption) {
        usleep(3000);
        result.timed_out = allowed.wall_seconds && seconds_now() > deadline;
    }
    kill(-child, SIGKILL);
    int status = -1;
    waitpid(child, &status, 0);
    if (interruption)
        remove_tree(folder);
    handle_interruptions(SIG_DFL);
    if (interruption)
        raise(interruption);
    result.succeeded = status == 0;
    result.output = read_and_close(output, &result.output_size);
    return result;
}

typedef struct {
    pid_t process;
    FILE *out;
    const char *text; // set once it has ended
    bool result;
} job;

static void start_job(job *next, work_function *work, size_t i, const void *context) {
    next->out = temporary_file();
    next->process = start_child(SIGTERM);
    if (next->process == 0) {
        const bool result = work(next->out, i, context);
        _exit(fflush(NULL) == 0 && result ? 0 : 1);
    }
}

static void await_any(job *started, size_t count) {
    int status;
    const pid_t ended = wait(&status);
    if (ended < 0)
        die("lost a process: %s", strerror(errno));
    for (size_t i = 0; i < count; i++) {
        size_t size;
        if (started[i].process == ended && !started[i].text) {
            started[i].text = read_and_close(started[i].out, &size);
            started[i].result = status == 0;
        }
    }
}

void in_parallel(size_t count, int jobs, work_function *work, finish_function *finish,
                 void *context) {
    job *const all = allocate(count * sizeof *all);
    size_t started = 0;
    for (size_t ended = 0, finished = 0; finished < count; ended++) {
        for (; started < count && started - ended < (size_t)jobs; started++)
            start_job(&all[started], work, started, context);
        await_any(all, started);
        for (; finished < count && all[finished].text; finished++)
            if (finish)
                finish(finished, all[finished].result, all[finished].text, context);
    }
}

void show_progress(size_t done, size_t count, const char *things) {
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%zu of %zu %s%s", done, count, things, done == count ? "\n" : "");
}
