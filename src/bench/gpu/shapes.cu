#include "products.h"
#include "shapes.h"

#include <algorithm>
#include <cmath>
#include <random>

// The sizes in each model's configuration.
static const struct {
    const char *name;
    size_t hidden, intermediate, heads, key_heads, head_size, vocabulary;
    bool joins_gate_and_up;
} models[] = {
    {"SmolLM2-135M", 576, 1536, 9, 3, 64, 49152, false},
    {"gpt-oss-20b", 2880, 2880, 64, 8, 64, 201088, true},
    {"Llama 2 7B", 4096, 11008, 32, 32, 128, 32000, false},
    {"Llama 3 8B", 4096, 14336, 32, 8, 128, 128256, false},
    {"Llama 3 70B", 8192, 28672, 64, 8, 128, 128256, false},
};

std::vector<shape> layer_shapes(void) {
    std::vector<shape> shapes;
    for (const auto &model : models) {
        const auto add = [&](size_t rows, size_t cols) {
            const auto same = [=](const shape &s) { return s.rows == rows && s.cols == cols; };
            if (std::none_of(shapes.begin(), shapes.end(), same))
                shapes.push_back({rows, cols, model.name});
        };
        add(model.heads * model.head_size, model.hidden);                          // queries
        add(model.key_heads * model.head_size, model.hidden);                      // keys, values
        add(model.hidden, model.heads * model.head_size);                          // output
        add(model.intermediate * (model.joins_gate_and_up ? 2 : 1), model.hidden); // gate, up
        add(model.hidden, model.intermediate);                                     // down
        add(model.vocabulary, model.hidden);                                       // logits
    }
    return shapes;
}

// Each doubling is as likely as any other. The standard's distributions differ between libraries.
static size_t log_uniform(std::mt19937 &random, size_t least, size_t most) {
    const double share = (double)random() * 0x1p-32;
    return (size_t)((double)least * pow((double)(most + 1) / (double)least, share));
}

std::vector<shape> random_shapes(bl_format format, unsigned seed) {
    const size_t COUNT = 10, MOST_ROWS = 131072;
    const size_t block = (size_t)std::max(bl_describe(format)->block_elements, (int)BL_BLOCK);
    std::seed_seq seeds{seed, (unsigned)format};
    std::mt19937 random(seeds);
    std::vector<shape> shapes(COUNT);
    for (shape &each : shapes) {
        each.cols = block * log_uniform(random, LEAST_COLS / block, MOST_COLS / block);
        each.rows = log_uniform(random, LEAST_ROWS, std::min(MOST_ROWS, MOST_WEIGHTS / each.cols));
        each.origin = "seed " + std::to_string(seed);
    }
    return shapes;
}
