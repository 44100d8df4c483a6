#include "commands.h"
#include "format_name.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { EXIT_USAGE = 2 };

#define OUTPUT_HELP                                                                                \
    "  -o, --output OUT  A .safetensors or .npy file, or from a GGUF, a .gguf. It\n"               \
    "                    appears whole or not at all.\n"
#define COMMON_HELP                                                                                \
    "  --tensor NAME     Write this tensor alone. May be repeated.\n"                              \
    "  --device DEVICE   cpu, the default, or cuda. Both write the same bytes.\n"

typedef struct command {
    const char *name, *other_spelling;
    bool (*run)(const options *given);
    const char *accepted; // See parse_options().
    const char *usage, *summary, *details;
} command;

static const command COMMANDS[] = {
    {"explain", NULL, run_explain, "fsvo", "VALUE... --as FORMAT [--scale S] [--svg] [-o OUT]",
     "Show the bits of values in a format, step by step.",
     "  VALUE             2.5, -3, 1e-3, inf and nan are values to encode. Hex and\n"
     "                    binary, such as 0x7E and 0b101, are bits to decode.\n"
     "  --as FORMAT       One of those below, f32, f64, i32, u32, or an integer of\n"
     "                    1 to 8 bits, such as i3 or u6.\n"
     "  --scale S         Divide each value by S first.\n"
     "  --svg             Draw an SVG diagram, with Graphviz.\n"
     "  -o, --output OUT  Write to a file.\n"},
    {"inspect", NULL, run_inspect, "", "FILE...",
     "List the tensors in a .safetensors, .gguf or .npy file.", ""},
    {"quantize", "quantise", run_quantize, "ofstdwk",
     "IN -o OUT --format F [--weights] [--keep PATTERN] [--scale S] [--tensor NAME] [--device "
     "cpu|cuda]",
     "Store a file's f16, bf16, f32 and f64 tensors in a smaller format.",
     OUTPUT_HELP
     "  --format F        One of the formats below. A GGUF takes blocks, f16 and bf16.\n"
     "  --weights         Convert only the matrices, and spare a model's norms and\n"
     "                    biases. In a GGUF they are always spared.\n"
     "  --keep PATTERN    Leave these tensors as they are: a name, a part of one, or\n"
     "                    a pattern such as '*.mlp.*'. May be repeated.\n"
     "  --scale S         Store x / S. With 'auto', each tensor's largest magnitude\n"
     "                    becomes the format's largest value. The default is auto for\n"
     "                    integers and 1 for floats. Blocks keep their own scales.\n" COMMON_HELP},
    {"dequantize", "dequantise", run_dequantize, "ofstd",
     "IN -o OUT [--format F] [--scale S] [--tensor NAME] [--device cpu|cuda]",
     "Turn quantised tensors back into floats.",
     OUTPUT_HELP
     "  --format F        The format, if the file does not record it. A .npy never does.\n"
     "  --scale S         The scale, likewise. Integer formats need one.\n" COMMON_HELP},
    {0},
};

static void print_overview(FILE *out) {
    fputs("Usage: bitlane COMMAND ...\n\n", out);
    for (const command *each = COMMANDS; each->name; each++)
        fprintf(out, "  %-12s%s\n", each->name, each->summary);
    fputs("  run         Run a CUDA program with no GPU, and name its bugs.\n"
          "  cc          Compile one for that, as nvcc would.\n"
          "\nExamples:\n"
          "  bitlane run kernel.cu\n"
          "  bitlane explain 3 -2 5 --as i4\n"
          "  bitlane inspect model.safetensors\n"
          "  bitlane quantize model.safetensors -o small.safetensors --format q4_0 --weights\n"
          "  bitlane quantize model-f16.gguf -o small.gguf --format q4_0 --keep token_embd\n"
          "  bitlane dequantize small.safetensors -o restored.safetensors\n"
          "\n'bitlane COMMAND --help' lists its options; 'bitlane --version' gives the version.\n",
          out);
}

static void print_help(const command *about) {
    printf("Usage: bitlane %s %s\n\n%s\n", about->name, about->usage, about->summary);
    if (strchr(about->accepted, 'f'))
        printf("\n%s\nFormats, in any case and by their usual aliases, such as int4 and fp16:\n"
               "  integers  %s\n  blocks    %s\n  floats    %s\n",
               about->details, format_names(BL_KIND_INTEGER).text, format_names(BL_KIND_BLOCK).text,
               format_names(BL_KIND_FLOAT).text);
}

static const command *find_command(const char *word) {
    for (const command *each = COMMANDS; each->name; each++)
        if (strcmp(word, each->name) == 0 ||
            (each->other_spelling && strcmp(word, each->other_spelling) == 0))
            return each;
    return NULL;
}

static int complain(int status) {
    fflush(stdout);
    fprintf(stderr, "bitlane: %s\n", failure_text());
    return status;
}

static int run_command(const command *chosen, int argc, char **argv) {
    options given;
    int status = EXIT_SUCCESS;
    if (!parse_options(&given, argc, argv, chosen->accepted)) {
        status = complain(EXIT_USAGE);
    } else if (given.help) {
        print_help(chosen);
    } else if (given.operand_count == 0) {
        set_failure("usage: bitlane %s %s", chosen->name, chosen->usage);
        status = complain(EXIT_USAGE);
    } else if (!chosen->run(&given)) {
        status = complain(EXIT_FAILURE);
    }
    free_options(&given);
    return status;
}

// The simulator's driver is a program of its own, which lies beside this one.
static int hand_over(char **argv) {
    char self[PATH_MAX], driver[PATH_MAX + sizeof "/bitlane-cc"];
    const ssize_t length = readlink("/proc/self/exe", self, sizeof self - 1);
    self[length > 0 ? length : 0] = '\0';
    snprintf(driver, sizeof driver, "%s/bitlane-cc", dirname(self));
    execv(driver, argv);
    set_failure("cannot start %s: %s. It is built with -DBITLANE_SIM=ON", printable(driver).text,
                strerror(errno));
    return complain(EXIT_FAILURE);
}

static bool is_for_driver(const char *word) {
    return strcmp(word, "run") == 0 || strcmp(word, "cc") == 0;
}

static int run(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    const char *word = argv[1];
    if (find_command(word))
        return run_command(find_command(word), argc - 1, argv + 1);
    if (is_for_driver(word))
        return hand_over(argv);
    const bool wants_help = !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
    if (wants_help && argc > 2 && is_for_driver(argv[2]))
        return hand_over((char *[]){argv[0], argv[2], "--help", NULL});
    if (wants_help && argc > 2 && find_command(argv[2])) {
        print_help(find_command(argv[2]));
    } else if (wants_help) {
        print_overview(stdout);
    } else if (strcmp(word, "--version") == 0) {
        puts("bitlane " BL_VERSION);
    } else {
        set_failure("there is no command '%s'; see 'bitlane --help'", printable(word).text);
        return complain(EXIT_USAGE);
    }
    return EXIT_SUCCESS;
}

// A reader that leaves a pipe early, as `head` does, has all that it wanted.
static bool stdout_is_a_pipe(void) {
    struct stat status;
    return fstat(fileno(stdout), &status) == 0 && S_ISFIFO(status.st_mode);
}

// Otherwise the next file opened would take a closed stream's number, and receive the report.
static void occupy_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
}

int main(int argc, char **argv) {
    occupy_closed_streams();
    json_set_alloc_funcs(allocate_bytes, free); // So that building JSON cannot fail half way.
    const int status = run(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && !stdout_is_a_pipe()) {
        set_failure("cannot write to standard output");
        return complain(EXIT_FAILURE);
    }
    return status;
}
