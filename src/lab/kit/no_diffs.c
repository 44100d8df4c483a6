// Keeps libgit2 from starting. Criterion starts it in every test's process, only to print the
// difference between two long strings. It then parses all of the machine's certificates, which
// takes longer than most tests do.
//
// These stand in for the three functions that Criterion calls. The runner draws its own pictures.

int git_libgit2_init(void) {
    return 1;
}

int git_libgit2_shutdown(void) {
    return 0;
}

// It looks at none of its arguments, and fails.
int git_diff_buffers(void) {
    return -1;
}
