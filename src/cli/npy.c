#include "npy.h"

#include "safetensors.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

enum { MAGIC_SIZE = sizeof NPY_MAGIC - 1, DATA_ALIGNMENT = 64, MAX_WORD = 32 };

// The header is a Python literal, such as
//     {'descr': '<f4', 'fortran_order': False, 'shape': (3, 4), }
// Each take_ function skips spaces, and moves `*at` past what it recognises.

static bool take(const char **at, const char *token) {
    while (isspace((unsigned char)**at))
        (*at)++;
    if (strncmp(*at, token, strlen(token)) != 0)
        return false;
    *at += strlen(token);
    return true;
}

static bool fail_expecting(const char *what, const char *at) {
    return FAIL("the .npy header is damaged: expected %s at \"%.24s\"", what, printable(at).text);
}

static bool take_string(const char **at, char word[MAX_WORD]) {
    take(at, "u"); // Python 2 wrote u'descr'.
    const char *end = **at == '\'' || **at == '"' ? strchr(*at + 1, **at) : NULL;
    if (!end || end - *at > MAX_WORD)
        return fail_expecting("a short quoted string", *at);
    snprintf(word, MAX_WORD, "%.*s", (int)(end - *at - 1), *at + 1);
    *at = end + 1;
    return true;
}

static bool take_type(const char **at, input *file, form *array) {
    char descr[MAX_WORD];
    if (take(at, "["))
        return FAIL("it holds a structured array; save each field as an array of its own");
    if (!take_string(at, descr))
        return false;
    const char *code = descr + (descr[0] && strchr("<>|=", descr[0]));
    file->is_big_endian = descr[0] == '>';
    // This is how NumPy saves the types of ml_dtypes, such as bfloat16.
    file->is_untyped = !strcmp(code, "V1") || !strcmp(code, "f1") || !strcmp(code, "V2");
    if (file->is_untyped)
        array->type = dtype_of_format(code[1] == '1' ? BL_U8 : BL_U16);
    else
        array->type = dtype_of_numpy(code);
    if (code[0] == 'O')
        return FAIL("it holds pickled Python objects; save an array of numbers");
    return array->type ||
           FAIL("the dtype '%s' is not supported; convert the array with .astype('float32')",
                printable(descr).text);
}

static bool take_order(const char **at, input *file) {
    file->is_fortran_order = take(at, "True");
    return file->is_fortran_order || take(at, "False") || fail_expecting("True or False", *at);
}

static bool take_shape(const char **at, model *owner, form *array) {
    uint64_t dims[MAX_RANK];
    int rank = 0;
    if (!take(at, "("))
        return fail_expecting("a shape", *at);
    while (!take(at, ")")) {
        char *end = NULL;
        if (!isdigit((unsigned char)**at))
            return fail_expecting("a dimension of 0 or more", *at);
        if (rank == MAX_RANK)
            return FAIL("the array has too many dimensions: the limit on rank is %d", MAX_RANK);
        dims[rank++] = strtoull(*at, &end, 10); // One that is too large fails in set_shape().
        *at = end;
        take(at, "L"); // Python 2 wrote (3L, 4L).
        if (!take(at, ",") && **at != ')')
            return fail_expecting("',' or ')'", *at);
    }
    return set_shape(array, owner, dims, rank);
}

static bool parse_dictionary(const char *at, input *file, form *array) {
    bool has_order = false;
    if (!take(&at, "{"))
        return fail_expecting("'{'", at);
    while (!take(&at, "}")) {
        char key[MAX_WORD];
        bool ok = false;
        if (!take_string(&at, key))
            return false;
        if (!take(&at, ":"))
            return fail_expecting("':'", at);
        if (strcmp(key, "descr") == 0 && !array->type)
            ok = take_type(&at, file, array);
        else if (strcmp(key, "fortran_order") == 0 && !has_order)
            ok = has_order = take_order(&at, file);
        else if (strcmp(key, "shape") == 0 && !array->dims)
            ok = take_shape(&at, &file->model, array);
        else
            ok = FAIL("the .npy header has an unknown or repeated key '%s'", printable(key).text);
        if (!ok)
            return false;
        if (!take(&at, ",") && *at != '}')
            return fail_expecting("',' or '}'", at);
    }
    if (!array->type || !has_order || !array->dims)
        return FAIL("the .npy header lacks one of 'descr', 'fortran_order' and 'shape'");
    take(&at, "");
    return *at == '\0' || fail_expecting("its end", at);
}

// The file's name without its folder and extension, if safetensors allows that as a tensor's name.
static const char *tensor_name(input *file) {
    const char *slash = strrchr(file->path, '/');
    phrase name = {""};
    append(&name, "%s", slash ? slash + 1 : file->path);
    if (ends_with(name.text, ".npy"))
        name.text[strlen(name.text) - strlen(".npy")] = '\0';
    const bool is_usable = name.text[0] && safetensors_allows_name(name.text);
    return is_usable ? model_keep_text(&file->model, name.text) : "tensor";
}

// Finds the dictionary. Its length takes 2 bytes in version 1, and 4 from version 2 on.
static bool read_preamble(const input *file, size_t *start, uint32_t *size) {
    uint8_t version[2];
    if (!input_reaches(file, MAGIC_SIZE + sizeof version) ||
        !input_read(file, version, MAGIC_SIZE, sizeof version))
        return false;
    if (version[0] < 1 || version[0] > 3 || version[1] != 0)
        return FAIL("this is .npy version %d.%d; only 1.0, 2.0 and 3.0 are known", version[0],
                    version[1]);
    const size_t length_size = version[0] == 1 ? 2 : 4;
    *start = MAGIC_SIZE + sizeof version + length_size;
    *size = 0;
    return input_reaches(file, *start) &&
           input_read(file, size, *start - length_size, length_size) &&
           input_holds_header(file, *start, *size);
}

bool npy_read(input *file) {
    size_t start = 0;
    uint32_t size = 0;
    if (!read_preamble(file, &start, &size))
        return false;
    tensor *only = model_allocate(&file->model, 1, sizeof *only);
    char *dictionary = allocate((size_t)size + 1, 1);
    const bool ok = input_read(file, dictionary, start, size) &&
                    parse_dictionary(dictionary, file, &only->stored);
    free(dictionary);
    if (!ok)
        return false;

    only->name = tensor_name(file);
    only->offset = start + size;
    file->model.tensors = only;
    file->model.count = 1;
    const uint64_t end = only->offset + form_bytes(&only->stored);
    if (end < file->size)
        return FAIL("%" PRIu64 " extra bytes follow the array; were several saved to one file?",
                    file->size - end);
    return input_reaches(file, end);
}

bool npy_write_header(output *file, model *contents) {
    tensor *only = &contents->tensors[0];
    const form *array = &only->stored;
    if (!array->type->numpy)
        return FAIL("tensor '%s' stays %s, which a .npy cannot hold; write a .safetensors file",
                    printable(only->name).text, array->type->name);

    // The limit on elements keeps the dimensions' digits few, so version 1 always has room.
    phrase dictionary = {""};
    append(&dictionary, "{'descr': '%c%s', 'fortran_order': False, 'shape': (",
           array->type->bits == 8 ? '|' : '<', array->type->numpy);
    for (int axis = 0; axis < array->rank; axis++)
        append(&dictionary, "%s%" PRIu64, axis ? ", " : "", array->dims[axis]);
    append(&dictionary, "%s), }", array->rank == 1 ? "," : "");

    uint8_t preamble[MAGIC_SIZE + 4] = NPY_MAGIC "\x01";
    while ((sizeof preamble + strlen(dictionary.text) + 1) % DATA_ALIGNMENT != 0)
        append(&dictionary, " ");
    append(&dictionary, "\n");
    const uint16_t size = (uint16_t)strlen(dictionary.text);
    memcpy(preamble + MAGIC_SIZE + 2, &size, sizeof size);
    only->offset = sizeof preamble + size;
    return output_reserve(file, only->offset + form_bytes(array)) &&
           output_write(file, preamble, 0, sizeof preamble) &&
           output_write(file, dictionary.text, sizeof preamble, size);
}
