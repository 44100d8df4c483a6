/* The library's primitives for the explorers, in WebAssembly, where only numbers cross a call. */
#include <bitlane/bitlane.h>
#include <bitlane/mma.h>

/* The bytes that an explorer shows, and the words that they lyse into. */
static _Alignas(32) uint8_t bytes[64];
static uint32_t words[BL_WORDS(sizeof bytes)];

BL_API uint8_t *bytes_address(void) {
    return bytes;
}

BL_API uint32_t *words_address(void) {
    return words;
}

static bl_ref element(int index, int bits, bool is_signed, bool msb_first) {
    const bl_field field = {bits, is_signed, msb_first};
    return bl_ref_at(bytes, index, field);
}

BL_API int element_get(int index, int bits, bool is_signed, bool msb_first) {
    return bl_ref_get(element(index, bits, is_signed, msb_first));
}

BL_API void element_set(int value, int index, int bits, bool is_signed, bool msb_first) {
    bl_ref_set(element(index, bits, is_signed, msb_first), value);
}

BL_API int element_byte(int index, int bits, bool is_signed, bool msb_first) {
    return (int)(element(index, bits, is_signed, msb_first).byte - bytes);
}

BL_API uint32_t element_mask(int index, int bits, bool is_signed, bool msb_first) {
    return bl_ref_place(element(index, bits, is_signed, msb_first), UINT32_MAX);
}

BL_API void lyse(size_t size) {
    bl_lyse(words, bytes, size);
}

BL_API void fuse(size_t size) {
    bl_fuse(bytes, words, size);
}

BL_API size_t word_count(size_t size) {
    return BL_WORDS(size);
}

BL_API size_t word_size(size_t size, size_t alignment) {
    return bl_word_size(size, alignment);
}

BL_API size_t split_head(size_t offset, size_t size, size_t width) {
    return bl_split_for(bytes + offset, size, width).head;
}

BL_API size_t split_body(size_t offset, size_t size, size_t width) {
    return bl_split_for(bytes + offset, size, width).body;
}

BL_API size_t split_tail(size_t offset, size_t size, size_t width) {
    return bl_split_for(bytes + offset, size, width).tail;
}

BL_API uint32_t f32_bits(float x) {
    return bl_f32_bits(x);
}

BL_API float f32_from_bits(uint32_t bits) {
    return bl_f32_from_bits(bits);
}

BL_API float plus_magic(float x) {
    return bl_add_f32(x, BL_MAGIC_F32);
}

BL_API int32_t round_f32(float x) {
    return bl_round_f32(x);
}

BL_API float mul_f32(float a, float b) {
    return bl_mul_f32(a, b);
}

BL_API int32_t fixed_from_f32(float x, float gain, int bits, bool is_signed) {
    return bl_fixed_from_f32(x, gain, is_signed ? bl_int_range(bits) : bl_uint_range(bits));
}

BL_API float fixed_to_f32(int32_t q, float step) {
    return bl_fixed_to_f32(q, step);
}

BL_API int32_t sign_extend(uint32_t raw, int bits) {
    return bl_sign_extend(raw, bits);
}

BL_API int shuffle_source(bl_shuffle_mode mode, int lane, int operand, int width) {
    return bl_shuffle_source(mode, lane, operand, width);
}

BL_API int narrow_exponent_bits(bl_format format) {
    return bl_narrow_format(format).exponent_bits;
}

BL_API int narrow_mantissa_bits(bl_format format) {
    return bl_narrow_format(format).mantissa_bits;
}

BL_API bool narrow_is_signed(bl_format format) {
    return !bl_narrow_format(format).is_scale;
}

BL_API uint32_t narrow_encode(float x, bl_format format, bool saturate) {
    return saturate ? bl_narrow_encode(x, bl_narrow_format(format))
                    : bl_narrow_encode_nonsaturating(x, bl_narrow_format(format));
}

BL_API float narrow_decode(uint32_t code, bl_format format) {
    return bl_narrow_decode(code, bl_narrow_format(format));
}

/* A block's 32 values on their way in or out. The block of weights is in `bytes`. */
static float values[BL_BLOCK];
static bl_q8_0 vector;

BL_API float *values_address(void) {
    return values;
}

/* Returns the block's size. */
BL_API size_t weights_encode(bool is_q4_0) {
    if (is_q4_0)
        bl_q4_0_encode((bl_q4_0 *)bytes, values);
    else
        bl_q8_0_encode((bl_q8_0 *)bytes, values);
    return is_q4_0 ? sizeof(bl_q4_0) : sizeof(bl_q8_0);
}

BL_API void weights_decode(bool is_q4_0) {
    if (is_q4_0)
        bl_q4_0_decode(values, (bl_q4_0 *)bytes);
    else
        bl_q8_0_decode(values, (bl_q8_0 *)bytes);
}

BL_API int weights_code(bool is_q4_0, int j) {
    return is_q4_0 ? bl_block_nibble(((bl_q4_0 *)bytes)->q, j) : ((bl_q8_0 *)bytes)->q[j];
}

BL_API float weights_scale(void) {
    return bl_block_step(bytes);
}

BL_API float weights_dot(bool is_q4_0) {
    return is_q4_0 ? bl_q4_0_dot((bl_q4_0 *)bytes, &vector)
                   : bl_q8_0_dot((bl_q8_0 *)bytes, &vector);
}

BL_API void vector_encode(void) {
    bl_q8_0_encode(&vector, values);
}

BL_API int vector_code(int j) {
    return vector.q[j];
}

BL_API float vector_scale(void) {
    return bl_block_step(vector.scale);
}

BL_API uint32_t permute_bytes(uint32_t low, uint32_t high, uint32_t selector) {
    return bl_permute_bytes(low, high, selector);
}

BL_API uint32_t logic3(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
    return bl_logic3(a, b, c, table);
}

BL_API uint32_t swizzle(uint32_t index, int bits, int base, int shift) {
    return bl_swizzle(index, bits, base, shift);
}

BL_API uint32_t interleave_nibbles(uint32_t word) {
    return bl_interleave_nibbles(word);
}

BL_API uint32_t deinterleave_nibbles(uint32_t word) {
    return bl_deinterleave_nibbles(word);
}

/* Leaves the four pairs in `words`. */
BL_API void nibbles_to_halves(uint32_t word, int zero_point, bool is_bf16) {
    if (is_bf16)
        bl_u4_to_bf16x2(words, word, zero_point);
    else
        bl_u4_to_f16x2(words, word, zero_point);
}

/* One of those pairs before its arithmetic. An odd pair of f16 is four bits up the mantissa. */
BL_API uint32_t under_magic(uint32_t word, int pair, bool is_bf16) {
    const int up = is_bf16 ? 0 : pair % 2 * 4;
    const uint32_t magic = is_bf16 ? BL_MAGIC_BF16_BITS : BL_MAGIC_F16_BITS;
    return bl_select_bits(0x000F000Fu << up, word >> (4 * pair - up), magic << 16 | magic);
}

/* The low half of a word. */
BL_API float half_to_f32(uint32_t word, bool is_bf16) {
    return is_bf16 ? bl_bf16_to_f32((uint16_t)word) : bl_f16_to_f32((uint16_t)word);
}

/* Tiles 0, 1 and 2 are A, B and C. */
static bl_mma_holder holder_in(int tile, int row, int col, int bits) {
    return tile == 0   ? bl_mma_a_holder(row, col, bits)
           : tile == 1 ? bl_mma_b_holder(row, col, bits)
                       : bl_mma_c_holder(row, col);
}

BL_API int fragment_lane(int tile, int row, int col, int bits) {
    return holder_in(tile, row, col, bits).lane;
}

BL_API int fragment_index(int tile, int row, int col, int bits) {
    return holder_in(tile, row, col, bits).index;
}
