/* The atlas's diagrams. The decoders label them: we flip a bit, and see which weight changes. */
#include <decoders.h>
#include <example.h>

enum { MOST_WEIGHTS = 256, MOST_BYTES = 144 };

/* The stored tensor that a figure draws. Its decoder supplies any others. */
typedef union stored {
    uint8_t bytes[MOST_BYTES];
    uint32_t words[MOST_BYTES / 4];
} stored;

typedef void decoder(float *w, const stored *data);

typedef struct sample {
    decoder *decode;
    stored data;
    int cols; // of the matrix, or 0 to number the weights straight through
    bool shows_values;
} sample;

static draw_figure figure;
static const float ONES[] = {1, 1, 1, 1, 1, 1, 1, 1};

static float weight(const sample *s, int i) {
    float w[MOST_WEIGHTS] = {0};
    s->decode(w, &s->data);
    return w[i];
}

/* The first weight that depends on this bit. */
static int weight_with(const sample *s, int bit) {
    float before[MOST_WEIGHTS] = {0}, after[MOST_WEIGHTS] = {0};
    stored flipped = s->data;
    flipped.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    s->decode(before, &s->data);
    s->decode(after, &flipped);
    int i = 0;
    while (i < MOST_WEIGHTS && before[i] == after[i])
        i++;
    EXPECT(i < MOST_WEIGHTS);
    return i;
}

/* Draws `count` bytes from `first` on, as codes of `bits` bits, each named by its weight. */
static void draw_codes(const sample *s, int first, int count, int bits, const char *label) {
    draw_row *row = draw_memory(&figure, s->data.bytes + first, (size_t)count, "%s", label);
    row->first = first;
    for (int bit = 0; bit < 8 * count; bit += bits) {
        const int i = weight_with(s, 8 * first + bit);
        const draw_colour colour = bit / bits % 2 ? DRAW_GREEN : DRAW_BLUE;
        if (s->cols)
            draw_field(row, bit, bits, colour, "%d,%d", i / s->cols, i % s->cols);
        else if (s->shows_values)
            draw_field(row, bit, bits, colour, "w%d: %g", i, weight(s, i));
        else
            draw_field(row, bit, bits, colour, "%s%d", bits < 4 ? "" : "w", i);
    }
}

/* Draws the eight nibbles of a word, each named by the row or the column that it belongs to. */
static void draw_word(const sample *s, int word, bool by_row, const char *label) {
    draw_row *row = draw_bits(&figure, s->data.words[word], 32, "%s", label);
    for (int bit = 0; bit < 32; bit += 4) {
        const int i = weight_with(s, 32 * word + bit);
        const int place = by_row ? i / s->cols : i % s->cols;
        draw_field(row, bit, 4, place % 2 ? DRAW_GREEN : DRAW_BLUE, "%s %d", by_row ? "row" : "col",
                   place);
    }
}

/* Draws eight decoded weights, `step` apart, from the first on. */
static void draw_weights(const sample *s, int step, const char *label) {
    draw_row *row = draw_boxes(&figure, 8, 0, "%s", label);
    for (int i = 0; i < 8; i++)
        draw_box(row, i, "%g", weight(s, i * step));
}

typedef struct part {
    const char *name;
    int size;
    draw_colour colour;
} part;

/* Draws the parts of a block, which must fill its `size` bytes. */
static void draw_block(const part *parts, int count, int size) {
    draw_row *row = draw_boxes(&figure, count, 0, "%d bytes", size);
    int end = 0;
    for (int i = 0; i < count; i++) {
        const part *p = &parts[i];
        const int margin = (10 - (int)strlen(p->name)) / 2; // It makes room for the size below.
        draw_box(row, i, "%*s%s%*s", margin, "", p->name, margin, "");
        draw_field(row, i, 1, p->colour, "%d byte%s", p->size, p->size == 1 ? "" : "s");
        end += p->size;
    }
    EXPECT(end == size);
}

/* In these two, eight words of qweight are followed by one of qzeros. */
static void as_gptq(float *w, const stored *data) {
    EXPECT(gptq_decode(w, data->words, data->words + 8, ONES, (int32_t[8]){0}, 8, 8, 1, 4, true));
}

static void as_awq(float *w, const stored *data) {
    awq_decode(w, data->words, data->words + 8, ONES, 8, 8, 8);
}

static void gptq(void) {
    const sample s = {
        .decode = as_gptq, .data = {.words = {0xFEDCBA98, [8] = 0x77777777}}, .cols = 8};
    draw_begin(&figure,
               "A word of qweight holds columns 0 to 7 of one row, lowest nibble first. "
               "A word of qzeros holds the zero points of rows 0 to 7, in the same order.");
    draw_word(&s, 0, false, "qweight[0][0]");
    draw_word(&s, 8, true, "qzeros[0][0]");
    draw_weights(&s, 1, "row 0, decoded");
    EXPECT(weight(&s, 0) == 0 && weight(&s, 7) == 7);
    example_figure("gptq", &figure);
}

static void awq(void) {
    const sample s = {
        .decode = as_awq, .data = {.words = {0xFDB9ECA8, [8] = 0x88888888}}, .cols = 8};
    draw_begin(&figure, "From the lowest nibble up, a word of qweight holds rows 0, 2, 4, 6, 1, 3, "
                        "5 and 7 of one column. A word of qzeros has the same order.");
    draw_word(&s, 0, true, "qweight[0][0]");
    draw_word(&s, 8, true, "qzeros[0][0]");
    draw_weights(&s, 8, "column 0, decoded");
    EXPECT(weight(&s, 0) == 0 && weight(&s, 8) == 1 && weight(&s, 56) == 7);
    example_figure("awq", &figure);
}

static void as_nf4(float *w, const stored *data) {
    nf4_decode(w, data->bytes, ONES, 16, 64);
}

static void nf4(void) {
    const sample s = {.decode = as_nf4, .data = {{0x01, 0x23, 0x45, 0x67, 0x89, 0xAB, 0xCD, 0xEF}}};
    draw_begin(&figure, "Each byte holds two weights, the first in its high nibble. Codes 0 to 15 "
                        "stand for unevenly spaced values from -1 to 1, and code 7 is zero.");
    draw_codes(&s, 0, 2, 4, "weight");
    for (int first = 0; first < 16; first += 8) {
        draw_row *row = draw_boxes(&figure, 8, 0, "%s", first ? "" : "each code's value");
        row->first = first;
        for (int i = 0; i < 8; i++)
            draw_box(row, i, "%.2f", weight(&s, first + i));
    }
    EXPECT(weight(&s, 0) == -1 && weight(&s, 7) == 0 && weight(&s, 15) == 1);
    example_figure("nf4", &figure);
}

static void as_onnx(float *w, const stored *data) {
    onnx_int4_decode(w, data->bytes, ONES, NULL, 3, 3, 3, 3, true);
}

static void onnx(void) {
    const sample s = {.decode = as_onnx, .data = {{0xF1, 0x87, 0x32, 0x54, 0x06}}, .cols = 3};
    draw_begin(&figure, "Nine elements fill four and a half bytes, low nibble first. Row 1 starts "
                        "in the high nibble of byte 1, and the last nibble is spare.");
    draw_codes(&s, 0, 2, 4, "x");
    draw_codes(&s, 2, 2, 4, "");
    draw_row *row = draw_memory(&figure, s.data.bytes + 4, 1, "%s", "");
    row->first = 4;
    draw_field(row, 0, 4, DRAW_BLUE, "2,2");
    draw_field(row, 4, 4, DRAW_GREY, "spare");
    EXPECT(weight_with(&s, 32) == 8);
    example_figure("onnx", &figure);
}

/* Two rows of one block take 16 bytes of B, and their zero points follow. */
static void as_matmul_nbits(float *w, const stored *data) {
    matmul_nbits_decode(w, data->bytes, ONES, data->bytes + 16, 2, 16, 16);
}

static void matmul_nbits(void) {
    const sample s = {
        .decode = as_matmul_nbits, .data = {{0xA9, 0xCB, [16] = 0x08, 0x06}}, .cols = 16};
    draw_begin(&figure, "B holds a row's codes in order, low nibble first. Each row's zero points "
                        "start on a new byte, so a row of one block has a spare nibble.");
    draw_codes(&s, 0, 2, 4, "B");
    draw_row *row = draw_memory(&figure, s.data.bytes + 16, 2, "zero_points");
    for (int bit = 0; bit < 16; bit += 8) {
        draw_field(row, bit, 4, DRAW_PURPLE, "row %d", weight_with(&s, 8 * 16 + bit) / s.cols);
        draw_field(row, bit + 4, 4, DRAW_GREY, "spare");
    }
    example_figure("matmul_nbits", &figure);
}

static void draw_e8m0(uint8_t scale, const char *label) {
    draw_field(draw_bits(&figure, scale, 8, "%s", label), 0, 8, DRAW_ORANGE, "2^%d", scale - 127);
}

static void draw_e4m3(uint8_t code, float value, const char *label) {
    draw_row *row = draw_bits(&figure, code, 8, "%s", label);
    draw_float_fields(row, 4, 3);
    draw_note(row, "= %g", value);
}

/* Each layout of MXFP4 and NVFP4 is drawn with the same scale, and the same first two bytes. */
enum { E8M0_HALF = 126, E4M3_HALF = 0x30, CODES_0 = 0x42, CODES_1 = 0xF6 };

static void as_ggml_mxfp4(float *w, const stored *data) {
    ggml_mxfp4_decode(w, data->bytes, 32);
}

static void as_gpt_oss(float *w, const stored *data) {
    gpt_oss_decode(w, data->bytes, (uint8_t[]){E8M0_HALF}, 32);
}

static void mxfp4(void) {
    sample s = {
        .decode = as_ggml_mxfp4, .shows_values = true, .data = {{E8M0_HALF, CODES_0, CODES_1}}};
    draw_begin(&figure, "A block is a byte of scale and 16 bytes of codes. The first of those "
                        "holds weight 0 in its low nibble, and weight 16 in its high one.");
    draw_block((part[]){{"e", 1, DRAW_ORANGE}, {"qs", 16, DRAW_BLUE}}, 2, 17);
    draw_e8m0(E8M0_HALF, "e");
    draw_codes(&s, 1, 2, 4, "qs");
    example_figure("ggml_mxfp4", &figure);

    s = (sample){.decode = as_gpt_oss, .shows_values = true, .data = {{CODES_0, CODES_1}}};
    draw_begin(&figure, "The scale is in a tensor of its own. The first byte of codes holds weight "
                        "0 in its low nibble, and weight 1 in its high one.");
    draw_e8m0(E8M0_HALF, "scales");
    draw_codes(&s, 0, 2, 4, "blocks");
    example_figure("gpt_oss", &figure);
}

static void mxfp8(void) {
    const uint8_t code = 0xDB, scale = 124;
    float unscaled = 0, w = 0;
    mxfp8_decode(&unscaled, &code, (uint8_t[]){127}, 1);
    mxfp8_decode(&w, &code, &scale, 1);
    draw_begin(&figure, "A byte of scale is a power of two, an eighth. A byte of weight is an "
                        "e4m3, with a sign, four bits of exponent and three of mantissa: -22.");
    draw_e8m0(scale, "weight_scale");
    draw_e4m3(code, unscaled, "weight");
    EXPECT(unscaled == -22 && w == -2.75f);
    example_figure("mxfp8", &figure);
}

static void as_nvfp4(float *w, const stored *data) {
    nvfp4_decode(w, data->bytes, (uint8_t[]){E4M3_HALF}, 1, 16);
}

static void as_ggml_nvfp4(float *w, const stored *data) {
    ggml_nvfp4_decode(w, data->bytes, 64);
}

static void nvfp4(void) {
    sample s = {.decode = as_nvfp4, .shows_values = true, .data = {{CODES_0, CODES_1}}};
    draw_begin(&figure, "The scale of a run of 16 is an e4m3. The first byte of codes holds weight "
                        "0 in its low nibble, and weight 1 in its high one.");
    draw_e4m3(E4M3_HALF, weight(&s, 0), "weight_scale"); // The first code stands for 1.
    draw_codes(&s, 0, 2, 4, "weight");
    example_figure("nvfp4", &figure);

    s = (sample){.decode = as_ggml_nvfp4,
                 .shows_values = true,
                 .data = {{E4M3_HALF, E4M3_HALF, [4] = CODES_0, CODES_1, [12] = CODES_0, CODES_1}}};
    draw_begin(&figure, "A block is four scales and 32 bytes of codes. The first byte of codes "
                        "holds weights 0 and 8, and the ninth holds weights 16 and 24.");
    draw_block((part[]){{"d", 4, DRAW_ORANGE}, {"qs", 32, DRAW_BLUE}}, 2, 36);
    draw_codes(&s, 4, 2, 4, "qs: run 0");
    draw_codes(&s, 12, 2, 4, "qs: run 1");
    example_figure("ggml_nvfp4", &figure);
}

static void tiled_scales(void) {
    enum { ROWS = 128, PER_ROW = 4, LINE = 16 };
    draw_begin(&figure, "A tile's first 16 bytes hold the four scales of rows 0, 32, 64 and 96. "
                        "The next 16 hold those of rows 1, 33, 65 and 97, and so on to row 127.");
    const int lines[] = {0, 1, 31};
    for (int k = 0; k < 3; k++) {
        draw_row *row = draw_boxes(&figure, LINE, PER_ROW, "%s", "");
        row->first = LINE * lines[k];
        for (int i = 0; i < LINE; i++) {
            uint8_t tile[ROWS * PER_ROW] = {0}, scales[ROWS * PER_ROW];
            tile[row->first + i] = 1;
            untile_scales(scales, tile, ROWS, PER_ROW);
            const int at = (int)((uint8_t *)memchr(scales, 1, sizeof scales) - scales);
            draw_box(row, i, "%d", at % PER_ROW);
            if (i % PER_ROW == 0)
                draw_field(row, i, PER_ROW, draw_nth_colour(i / PER_ROW), "row %d", at / PER_ROW);
        }
    }
    example_figure("tiled_scales", &figure);
}

static void as_q4_k(float *w, const stored *data) {
    q4_k_decode(w, data->bytes, 256);
}

/* Names `bits` bits of the block, from `bit` on, by the sub-block that they scale or shift. */
static void name_six_bits(draw_row *row, const sample *s, int bit, int bits, bool is_min) {
    const int j = weight_with(s, bit) / 32;
    // With a dmin of 0, a minimum has no effect.
    sample no_mins = *s;
    no_mins.data.bytes[3] = 0;
    const float before = weight(&no_mins, 32 * j);
    no_mins.data.bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    EXPECT((weight(&no_mins, 32 * j) == before) == is_min);
    const draw_colour whole = is_min ? DRAW_PURPLE : DRAW_ORANGE;
    const draw_colour split = is_min ? DRAW_GREY : DRAW_YELLOW;
    draw_field(row, bit - 8 * row->first, bits, j < 4 ? whole : split, "%c%d", is_min ? 'm' : 's',
               j);
}

static void q4_k(void) {
    sample s = {.decode = as_q4_k,
                .data = {{0x00, 0x3C, 0x00, 0x3C, 0xC2, 0x83, 0x7F, 0xA5, 0x45, 0x09, 0x93, 0xE1,
                          0x17, 0x2C, 0x58, 0xB3}}};
    memset(s.data.bytes + 16, 0x21, 128);
    draw_begin(&figure,
               "A block is d, dmin, 12 bytes of scales and 128 of codes. Four bytes hold scales 0 "
               "to 3, and four hold minimums 0 to 3, each under the top two bits of one from 4 to "
               "7. Four more hold the low nibbles of those. A byte of codes has weights 32 apart.");
    draw_block((part[]){{"d", 2, DRAW_ORANGE},
                        {"dmin", 2, DRAW_PURPLE},
                        {"scales", 12, DRAW_YELLOW},
                        {"qs", 128, DRAW_BLUE}},
               4, 144);
    for (int first = 4; first < 16; first += 4) {
        draw_row *row =
            draw_memory(&figure, s.data.bytes + first, 4, "%s", first == 4 ? "scales" : "");
        const int low_bits = first < 12 ? 6 : 4;
        row->first = first;
        for (int bit = 8 * first; bit < 8 * first + 32; bit += 8) {
            name_six_bits(row, &s, bit, low_bits, first == 8);
            name_six_bits(row, &s, bit + low_bits, 8 - low_bits, first > 4);
        }
    }
    draw_codes(&s, 16, 2, 4, "qs");
    draw_codes(&s, 48, 2, 4, "");
    example_figure("q4_k", &figure);
}

static void as_tq2_0(float *w, const stored *data) {
    tq2_0_decode(w, data->bytes, 256);
}

static void tq2_0(void) {
    const sample s = {.decode = as_tq2_0, .data = {{0x92, 0x49, [32] = 0x24, 0x61, [65] = 0x3C}}};
    draw_begin(&figure, "A block is 64 bytes of codes, then d. From its lowest bits up, byte 0 "
                        "holds weights 0, 32, 64 and 96. Byte 32 holds 128, 160, 192 and 224.");
    draw_block((part[]){{"qs", 64, DRAW_BLUE}, {"d", 2, DRAW_ORANGE}}, 2, 66);
    draw_codes(&s, 0, 2, 2, "qs");
    draw_codes(&s, 32, 2, 2, "");
    example_figure("tq2_0", &figure);
}

static void as_tq1_0(float *w, const stored *data) {
    tq1_0_decode(w, data->bytes, 256);
}

static void tq1_0(void) {
    const sample s = {.decode = as_tq1_0, .data = {{187, [53] = 0x3C}}};
    draw_begin(&figure, "A block is 48 bytes of qs, 4 of qh, then d. Byte 0 is tripled five times. "
                        "The carries are 2, 0, 1, 2 and 0, for weights 0, 32, 64, 96 and 128.");
    draw_block((part[]){{"qs", 48, DRAW_BLUE}, {"qh", 4, DRAW_GREEN}, {"d", 2, DRAW_ORANGE}}, 3,
               54);
    unsigned fraction = s.data.bytes[0];
    for (int k = 0; k < 5; k++) {
        const unsigned tripled = 3 * fraction, digit = tripled >> 8;
        draw_row *row = draw_bits(&figure, tripled, 10, "3 × %u", fraction);
        fraction = tripled & 255;
        draw_field(row, 8, 2, DRAW_BLUE, "%u", digit);
        draw_field(row, 0, 8, DRAW_GREY, "%u", fraction);
        draw_note(row, "w%d = %g", 32 * k, weight(&s, 32 * k));
        EXPECT(digit == (unsigned)("20120"[k] - '0') && weight(&s, 32 * k) == (float)digit - 1);
    }
    example_figure("tq1_0", &figure);
}

static void as_bitnet(float *w, const stored *data) {
    bitnet_decode(w, data->bytes, 1, 8, 2);
}

static void bitnet(void) {
    const sample s = {.decode = as_bitnet, .data = {{0x92, 0x49, 0x24, 0x61}}, .cols = 2};
    draw_begin(&figure, "Eight rows of two columns take four bytes. From its lowest bits up, byte "
                        "0 holds column 0 of rows 0, 2, 4 and 6. Byte 2 has rows 1, 3, 5 and 7.");
    draw_codes(&s, 0, 2, 2, "weight[0]");
    draw_codes(&s, 2, 2, 2, "weight[1]");
    example_figure("bitnet", &figure);
}

int main(void) {
    gptq();
    awq();
    nf4();
    onnx();
    matmul_nbits();
    mxfp4();
    mxfp8();
    nvfp4();
    tiled_scales();
    q4_k();
    tq2_0();
    tq1_0();
    bitnet();
    return 0;
}
