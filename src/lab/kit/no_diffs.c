// Keeps libgit2 from starting. Criterion starts it in every test's process, only to print the
// difference between two long strings. It then parses all of the machine's certificates, which
// takes longer than most tests do.
//
// These stand in for the three functions that Criterion calls. The runner draws its own pictures.
#include <stddef.h>

int git_libgit2_init(void) {
    return 1;
}

int git_libgit2_shutdown(void) {
    return 0;
}

typedef void callback(void);

// This takes what libgit2's does, and fails.
int git_diff_buffers(const void *old_text, size_t old_size, const char *old_path,
                     const void *new_text, size_t new_size, const char *new_path,
                     const void *options, callback *on_file, callback *on_binary, callback *on_hunk,
                     callback *on_line, void *payload) {
    (void)old_text, (void)old_size, (void)old_path, (void)new_text, (void)new_size, (void)new_path;
    (void)options, (void)on_file, (void)on_binary, (void)on_hunk, (void)on_line, (void)payload;
    return -1;
}
