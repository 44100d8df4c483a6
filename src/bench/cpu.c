// The CPU benchmarks: all of them, or the groups that the arguments name.
#include "harness.h"
#include "results.h"

#include <stdio.h>

static const struct {
    const char *name;
    void (*run)(void);
} groups[] = {{"chapters", bench_chapters},
              {"peers", bench_peers},
              {"memory", bench_memory},
              {"batches", bench_batches},
              {"threads", bench_threads}};
enum { GROUPS = sizeof groups / sizeof *groups };

int main(int argc, char **argv) {
    bool named[GROUPS] = {false};
    for (int arg = 1; arg < argc; arg++) {
        size_t i = 0;
        while (i < GROUPS && strcmp(argv[arg], groups[i].name) != 0)
            i++;
        if (i == GROUPS) {
            fprintf(stderr, "usage: %s [chapters] [peers] [memory] [batches] [threads]\n", argv[0]);
            return 2;
        }
        named[i] = true;
    }
    printf("The CPU path is %s. Each ratio is the first row's speed over that row's.\n",
           bl_cpu_path());
    for (size_t i = 0; i < GROUPS; i++)
        if (argc == 1 || named[i])
            groups[i].run();
    return bench_save();
}
