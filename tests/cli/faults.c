// Wraps the system calls that move the data (ld --wrap), so that a test can break any one.
//   FAULT_AT=N      the Nth such call fails with ENOSPC,
//   FAULT_SIGNAL=S  or is met by this signal.
//   NO_TMPFILE=1    The file system has no nameless files.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

int __real_open(const char *path, int flags, ...);
int __real_fallocate(int descriptor, int mode, off_t offset, off_t size);
ssize_t __real_pread(int descriptor, void *dst, size_t size, off_t offset);
ssize_t __real_pwrite(int descriptor, const void *src, size_t size, off_t offset);
int __real_fsync(int descriptor);
int __real_linkat(int from_folder, const char *from, int to_folder, const char *to, int flags);
int __real_rename(const char *from, const char *to);

static int setting(const char *name) {
    const char *value = getenv(name);
    return value ? (int)strtol(value, NULL, 10) : 0;
}

static bool breaks_now(void) {
    static _Atomic int calls;
    if (++calls != setting("FAULT_AT"))
        return false;
    if (setting("FAULT_SIGNAL"))
        raise(setting("FAULT_SIGNAL"));
    errno = ENOSPC;
    return true;
}

int __wrap_open(const char *path, int flags, ...) {
    const bool is_nameless = (flags & O_TMPFILE) == O_TMPFILE;
    if (is_nameless && setting("NO_TMPFILE")) {
        errno = EOPNOTSUPP;
        return -1;
    }
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = is_nameless || flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return __real_open(path, flags, mode);
}

int __wrap_fallocate(int descriptor, int mode, off_t offset, off_t size) {
    return breaks_now() ? -1 : __real_fallocate(descriptor, mode, offset, size);
}

// Reads and writes are also cut short, as they may be at any time.
static size_t cut(size_t size) {
    return size < 2000 ? size : 2000;
}

ssize_t __wrap_pread(int descriptor, void *dst, size_t size, off_t offset) {
    return breaks_now() ? -1 : __real_pread(descriptor, dst, cut(size), offset);
}

ssize_t __wrap_pwrite(int descriptor, const void *src, size_t size, off_t offset) {
    return breaks_now() ? -1 : __real_pwrite(descriptor, src, cut(size), offset);
}

int __wrap_fsync(int descriptor) {
    return breaks_now() ? -1 : __real_fsync(descriptor);
}

int __wrap_linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
    return breaks_now() ? -1 : __real_linkat(from_folder, from, to_folder, to, flags);
}

int __wrap_rename(const char *from, const char *to) {
    return breaks_now() ? -1 : __real_rename(from, to);
}
