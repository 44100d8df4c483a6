#include "foreign.h"

#include <stdlib.h>

// A name is a module, up to its last dot, and then a role: "layers.0.q_proj." and "weight_scale".
static const char *role_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : name;
}

// These roles mean nothing else, so they count even if the weights are in another shard.
static const char *const SURE_ROLES[] = {"weight*_scale*",
                                         "weight_zero_point",
                                         "scale_weight",
                                         "scale_input",
                                         "input*_scale*",
                                         "activation_scale",
                                         "[qkv]_scale",
                                         "kv_scale",
                                         "prob_scale",
                                         "*absmax",
                                         "*quant_map",
                                         "SCB",
                                         NULL};

// These count in a file that has quantised weights anywhere.
static const char *const LIKELY_ROLES[] = {"scales", "*zeros", "biases", "*_scale_inv", NULL};

// These count beside quantised weights. Elsewhere a "scale" is a norm's gain.
static const char *const POSSIBLE_ROLES[] = {"*[Ss]cale*", "*zero*", "*shift", NULL};

// The roles of a module's main tensor.
static const char *const WEIGHT_ROLES[] = {"*weight", "weight_packed", "W_q", "_data", NULL};

static bool is_foreign_weights(const tensor *item) {
    const dtype *type = item->stored.type;
    if (item->is_quantized || is_wide_float(type) || type == dtype_named("BOOL"))
        return false;
    return type->bits <= 8 || matches_any(role_of(item->name), WEIGHT_ROLES);
}

// The first `length` bytes of a name, and then `ending`. The caller frees it.
static char *spliced(const char *name, size_t length, const char *ending) {
    char *result = memcpy(allocate(length + strlen(ending) + 1, 1), name, length);
    memcpy(result + length, ending, strlen(ending) + 1);
    return result;
}

static size_t module_length(const char *name) {
    return (size_t)(role_of(name) - name);
}

// The modules that have quantised weights, as an object's keys. Weights count as a module too,
// since a scale may be "q_proj.weight.scale".
static json_t *quantised_modules(const model *contents) {
    json_t *modules = json_object();
    for (size_t i = 0; i < contents->count; i++) {
        const char *name = contents->tensors[i].name;
        if (!is_foreign_weights(&contents->tensors[i]))
            continue;
        char *keys[] = {spliced(name, module_length(name), ""), spliced(name, strlen(name), ".")};
        for (size_t k = 0; k < sizeof keys / sizeof *keys; k++) {
            json_object_set_new_nocheck(modules, keys[k], json_true());
            free(keys[k]);
        }
    }
    return modules;
}

const bool *find_foreign_scales(const model *contents, model *owner) {
    bool *is_scale = model_allocate(owner, contents->count, sizeof *is_scale);
    json_t *modules = quantised_modules(contents);
    for (size_t i = 0; i < contents->count; i++) {
        const char *name = contents->tensors[i].name;
        const char *role = role_of(name);
        char *module = spliced(name, module_length(name), "");
        is_scale[i] = matches_any(role, SURE_ROLES) ||
                      (json_object_size(modules) > 0 && matches_any(role, LIKELY_ROLES)) ||
                      (json_object_get(modules, module) && matches_any(role, POSSIBLE_ROLES));
        free(module);
    }
    json_decref(modules);
    return is_scale;
}

static const tensor *find_ending(const model *contents, const char *name, size_t length,
                                 const char *const *endings) {
    const tensor *found = NULL;
    for (; *endings && !found; endings++) {
        char *candidate = spliced(name, length, *endings);
        found = model_find(contents, candidate);
        free(candidate);
    }
    return found;
}

const tensor *foreign_scale_of(const model *contents, const tensor *weights) {
    static const char *const AFTER_NAME[] = {"_scale", "_scale_inv", "_scales",
                                             ".scale", ".absmax",    NULL};
    static const char *const IN_MODULE[] = {"weight_scale", "scale", "scales", "scale_weight",
                                            "_scale",       "SCB",   NULL};
    const char *name = weights->name;
    const tensor *scale = find_ending(contents, name, strlen(name), AFTER_NAME);
    if (!scale && matches_any(role_of(name), WEIGHT_ROLES))
        scale = find_ending(contents, name, module_length(name), IN_MODULE);
    return scale == weights ? NULL : scale;
}
