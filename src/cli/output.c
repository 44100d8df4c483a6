#include "output.h"

#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

// Static, because a signal handler removes it.
static char temporary[PATH_MAX + 64];
static volatile sig_atomic_t temporary_exists;

static void remove_temporary(void) {
    if (temporary_exists)
        unlink(temporary);
    temporary_exists = false;
}

static void remove_temporary_and_die(int number) {
    remove_temporary();
    signal(number, SIG_DFL);
    raise(number);
}

static void clean_up_at_any_end(void) {
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGBUS};
    static bool is_arranged;
    if (is_arranged)
        return;
    is_arranged = true;
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        if (signal(fatal[i], remove_temporary_and_die) == SIG_IGN)
            signal(fatal[i], SIG_IGN); // As nohup left it.
    signal(SIGXFSZ, SIG_IGN);          // A limit on file size then fails as a full disk does.
    signal(SIGPIPE, SIG_IGN);          // Piping the report into `head` must not lose the file.
    atexit(remove_temporary);
}

static bool fail_to_write(const output *file) {
    return FAIL("cannot write %s: %s", printable(file->path).text, strerror(errno));
}

// realpath() gives up on a link to a file that does not exist yet.
static bool follow_links(output *file) {
    enum { MAX_LINKS = 40 }; // As in Linux.
    snprintf(file->target, sizeof file->target, "%s", file->path);
    for (int links = 0; links <= MAX_LINKS; links++) {
        char next[PATH_MAX] = "";
        if (readlink(file->target, next, sizeof next - 1) < 0)
            return true;
        const char *slash = strrchr(file->target, '/');
        const size_t folder = slash && next[0] != '/' ? (size_t)(slash + 1 - file->target) : 0;
        if (folder + strlen(next) >= sizeof file->target) {
            errno = ENAMETOOLONG;
            return false;
        }
        memcpy(file->target + folder, next, strlen(next) + 1);
    }
    errno = ELOOP;
    return false;
}

static bool find_target(output *file) {
    char copy[PATH_MAX];
    if (!realpath(file->path, file->target) && (errno != ENOENT || !follow_links(file)))
        return fail_to_write(file);
    memcpy(copy, file->target, sizeof copy);
    snprintf(file->folder, sizeof file->folder, "%s", dirname(copy));
    snprintf(temporary, sizeof temporary, "%s/.bitlane-%ld-%ld.tmp", file->folder, (long)getpid(),
             (long)time(NULL));
    return true;
}

static bool create(output *file, mode_t mode) {
    // A nameless file gets its name by way of /proc.
    if (access("/proc/self/fd", F_OK) == 0)
        file->descriptor = open(file->folder, O_TMPFILE | O_WRONLY, mode);
    if (file->descriptor < 0) {
        file->descriptor = open(temporary, O_CREAT | O_EXCL | O_WRONLY, mode);
        temporary_exists = file->descriptor >= 0;
    }
    if (file->descriptor < 0 && errno == ENOENT)
        return FAIL("cannot write %s: its folder does not exist", printable(file->target).text);
    return file->descriptor >= 0 || fail_to_write(file);
}

bool output_open(output *file, const char *path) {
    *file = (output){.path = path, .descriptor = -1};
    clean_up_at_any_end();
    if (!find_target(file))
        return false;
    struct stat old;
    if (stat(file->target, &old) != 0)
        return create(file, 0666);
    if (!S_ISREG(old.st_mode))
        return FAIL("cannot write %s: it is a %s", printable(path).text,
                    S_ISDIR(old.st_mode) ? "directory" : "pipe or a device");
    if (access(file->target, W_OK) != 0)
        return fail_to_write(file);
    if (!create(file, old.st_mode & 0777))
        return false;
    fchmod(file->descriptor, old.st_mode & 0777); // Undoes the umask, where there are modes at all.
    return true;
}

bool output_reserve(output *file, uint64_t size) {
    // A file system that cannot reserve space will tell us when we write.
    if (fallocate(file->descriptor, 0, 0, (off_t)size) == 0 ||
        (errno != ENOSPC && errno != EDQUOT && errno != EFBIG))
        return true;
    return FAIL("cannot write %s (%s): %s", printable(file->path).text, size_text(size).text,
                strerror(errno));
}

bool output_write(const output *file, const void *src, uint64_t offset, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t put =
            pwrite(file->descriptor, (const char *)src + done, size - done, (off_t)(offset + done));
        if (put < 0)
            return fail_to_write(file);
        done += (size_t)put;
    }
    return true;
}

static bool give_temporary_name(const output *file) {
    char nameless[64];
    snprintf(nameless, sizeof nameless, "/proc/self/fd/%d", file->descriptor);
    temporary_exists = true; // First, so that a signal during the call leaves nothing.
    temporary_exists = linkat(AT_FDCWD, nameless, AT_FDCWD, temporary, AT_SYMLINK_FOLLOW) == 0;
    return temporary_exists;
}

bool output_commit(output *file) {
    if (fsync(file->descriptor) != 0 || !(temporary_exists || give_temporary_name(file)) ||
        rename(temporary, file->target) != 0)
        return fail_to_write(file);
    temporary_exists = false;

    // Either the old file or the new one now survives a power cut. This makes it the new one.
    const int folder = open(file->folder, O_RDONLY | O_DIRECTORY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}

void output_close(output *file) {
    if (file->descriptor >= 0)
        close(file->descriptor);
    remove_temporary();
}
