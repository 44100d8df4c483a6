#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *join(const char *folder, const char *name) {
    return format("%s/%s", folder, name);
}

const char *base_name(const char *path) {
    const char *const slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool exists(const char *path) {
    struct stat about;
    return lstat(path, &about) == 0;
}

bool is_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

char *read_bytes(const char *path, size_t limit, size_t *size) {
    struct stat about;
    FILE *const in = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "rb") : NULL;
    if (!in)
        return NULL;
    const size_t wanted = (size_t)about.st_size < limit ? (size_t)about.st_size : limit;
    char *const bytes = allocate(wanted + 1);
    *size = fread(bytes, 1, wanted, in);
    const bool failed = ferror(in);
    fclose(in);
    return failed ? NULL : bytes;
}

char *read_file(const char *path) {
    size_t size;
    return read_bytes(path, SIZE_MAX, &size);
}

char *must_read(const char *path) {
    char *const text = read_file(path);
    if (!text)
        die("cannot read %s: %s", path, strerror(errno));
    return text;
}

void make_folders(const char *path) {
    for (const char *end = path; *end;) {
        end += 1 + strcspn(end + 1, "/");
        const char *const folder = slice(path, end);
        if (!is_folder(folder) && mkdir(folder, 0777) != 0 && errno != EEXIST)
            die("cannot make the folder %s: %s", folder, strerror(errno));
    }
}

// Writes the bytes under a temporary name beside `path`, and returns that name.
static char *write_beside(const char *path, const void *bytes, size_t size) {
    make_folders(slice(path, base_name(path)));
    char *const temporary = format("%s.%ld.tmp", path, (long)getpid());
    FILE *const out = fopen(temporary, "wb");
    const bool written = out && fwrite(bytes, 1, size, out) == size;
    if (!out || fclose(out) != 0 || !written) {
        const int cause = errno;
        remove(temporary);
        die("cannot write %s: %s", path, strerror(cause));
    }
    return temporary;
}

void write_bytes(const char *path, const void *bytes, size_t size, bool executable) {
    const char *const temporary = write_beside(path, bytes, size);
    if ((executable && chmod(temporary, 0755) != 0) || rename(temporary, path) != 0)
        die("cannot write %s: %s", path, strerror(errno));
}

void write_file(const char *path, const char *text) {
    write_bytes(path, text, strlen(text), false);
}

bool write_new_file(const char *path, const char *text) {
    if (exists(path))
        return false;
    const char *const temporary = write_beside(path, text, strlen(text));
    // link() never replaces a file. FAT and some shared folders lack it.
    const bool created =
        link(temporary, path) == 0 || (errno != EEXIST && rename(temporary, path) == 0);
    if (!created && errno != EEXIST)
        die("cannot write %s: %s", path, strerror(errno));
    remove(temporary);
    return created;
}

list names_in(const char *folder) {
    list names = {0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.')
            add(&names, format("%s", entries[i]->d_name));
        free(entries[i]);
    }
    free(entries);
    return names;
}

list files_under(const char *folder) {
    list files = {0};
    list pending = names_in(folder);
    for (size_t i = 0; i < pending.count; i++) {
        const char *const path = join(folder, pending.items[i]);
        struct stat about;
        if (lstat(path, &about) == 0 && S_ISDIR(about.st_mode)) {
            const list inside = names_in(path);
            for (size_t k = 0; k < inside.count; k++)
                add(&pending, join(pending.items[i], inside.items[k]));
        } else if (!is_folder(path)) {
            add(&files, pending.items[i]);
        }
    }
    return files;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind, (void)place;
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
