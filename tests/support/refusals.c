/* Bad arguments: each spoils one thing in a call that is otherwise valid. */
#include "trial.h"

#include <limits.h>
#include <stdlib.h>

/* Every array of a call lies in one arena of canaries, which must never change. */
enum { SPACING = 8192, ARENA = (ROLE_COUNT + 1) * SPACING };

static void expect(bl_status expected, const char *fault, call c, pointers p) {
    const bl_status status = backend_call(&c, &p);
    cr_assert(status == expected, "%s with %s should give \"%s\" but gave \"%s\"", describe(c),
              fault, bl_status_text(expected), bl_status_text(status));
}

static pointers with(pointers p, role r, uint8_t *pointer) {
    p.to[r] = pointer;
    return p;
}

static void spoil_pointers(call c, pointers p) {
    for (role r = DST; r < ROLE_COUNT && content_of(c, r) != NOTHING; r++) {
        expect(BL_ERROR_NULL, "a null array", c, with(p, r, NULL));
        for (size_t offset = 1; offset < alignment_of(c, r); offset *= 2)
            expect(BL_ERROR_ALIGNMENT, "a misaligned array", c, with(p, r, p.to[r] + offset));
        if (r == DST)
            continue;
        const size_t unit = alignment_of(c, DST);
        uint8_t *const last = p.to[r] + (size_of(c, r) - 1) / unit * unit;
        expect(BL_ERROR_OVERLAP, "dst on a source", c, with(p, DST, p.to[r]));
        expect(BL_ERROR_OVERLAP, "dst starting on a source's end", c, with(p, DST, last));
        expect(BL_ERROR_OVERLAP, "dst ending on a source's start", c,
               with(p, DST, p.to[r] - size_of(c, DST) + unit));
    }
    if (c.op == ENCODE_SCALED)
        expect(BL_ERROR_OVERLAP, "the scales on the source", c, with(p, EXTRA, p.to[SRC]));
    if (is_reduction(c) && backend != CPU) {
        pointers bad = p;
        bad.workspace = NULL;
        expect(BL_ERROR_NULL, "no workspace", c, bad);
        bad.workspace = (uint8_t *)p.workspace + 4;
        expect(BL_ERROR_ALIGNMENT, "a misaligned workspace", c, bad);
        bad.workspace = p.to[SRC];
        expect(BL_ERROR_OVERLAP, "a workspace on the source", c, bad);
    }
}

static void spoil_lengths(call c, pointers p) {
    call bad = c;
    bad.n = SIZE_MAX - (LONGEST_BLOCK - 1);
    expect(BL_ERROR_OVERFLOW, "a vast length", bad, p);

    // Sizes in bytes that wrap around to something small.
    for (role r = is_reduction(c) ? SRC : DST; r < ROLE_COUNT; r++) {
        if (width_of(c, r) > 1) {
            bad.n = SIZE_MAX / width_of(c, r) + 1 + LONGEST_BLOCK;
            expect(BL_ERROR_OVERFLOW, "a size that wraps", bad, p);
        }
    }
    if (is_product(c) || c.op == COPY_STRUCTS) {
        bad.n = bad.row = (size_t)1 << 40;
        expect(BL_ERROR_OVERFLOW, "a product that wraps", bad, p);
    }
    if (is_product(c) || granule_of(c) > 1) {
        bad = c;
        if (is_product(c))
            bad.row = fewest_columns(c.format) * 3 / 2;
        else
            bad.n = granule_of(c) * 3 / 2;
        expect(BL_ERROR_BLOCKS, "a block and a half", bad, p);
    }
    if (is_scaled(c)) {
        bad = c;
        bad.row = 0;
        expect(BL_ERROR_BLOCKS, "a group of 0", bad, p);
        bad.row = 2 * c.n;
        expect(BL_ERROR_BLOCKS, "a group longer than the array", bad, p);
        bad.n = bad.row = 0;
        expect(BL_OK, "an empty array as one group", bad, (pointers){0});
    }
    if (c.op == MATMUL) {
        bad = c;
        bad.batch = SIZE_MAX / c.n + 2;
        expect(BL_ERROR_OVERFLOW, "a batch that wraps", bad, p);
        bad.batch = 0;
        expect(BL_OK, "no vectors and null pointers", bad, (pointers){0});
    }

    call empty = c;
    empty.n = 0;
    expect(is_reduction(c) ? BL_ERROR_NULL : BL_OK, "no elements and null pointers", empty,
           (pointers){.workspace = p.workspace});
}

static void spoil_format(call c, pointers p) {
    static const int widths[] = {0, 9, -1, 256 + 4, INT_MAX, INT_MIN};
    for (size_t i = 0; (c.op == PACK || c.op == UNPACK) && i < COUNT(widths); i++) {
        c.field.bits = widths[i];
        expect(BL_ERROR_WIDTH, "a bad width", c, p);
    }
    for (int type = -1; is_scaled(c) && type <= 3; type += 4) {
        call bad = c;
        bad.type = (bl_real)type;
        expect(BL_ERROR_FORMAT, "an unknown type", bad, p);
    }
    for (int format = -1; kinds_taken(c) && format <= FORMAT_COUNT; format++) {
        const bool known = format >= 0 && format < FORMAT_COUNT;
        c.format = (bl_format)format;
        if (!known || !takes_format(c, c.format))
            expect(BL_ERROR_FORMAT, "a format that it does not take", c, p);
    }
}

static void spoil_scale(call c, pointers p) {
    static const float scales[] = {NAN, INFINITY, -INFINITY, 0, -0.0F};
    const size_t bad_scales = c.op == QUANTIZE_LINEAR ? 5 : 3;
    for (size_t i = 0; i < bad_scales; i++) {
        call bad = c;
        bad.scale_f64 = bad.scale = scales[i];
        expect(BL_ERROR_SCALE, "a bad scale", bad, p);
    }
    if (c.op != QUANTIZE_LINEAR && c.op != DEQUANTIZE_LINEAR)
        return;
    const bl_field field = field_of(c.format);
    const int low = field.is_signed ? -(1 << (field.bits - 1)) : 0;
    const int zero_points[] = {low - 1, low + (1 << field.bits), INT_MIN, INT_MAX};
    for (size_t i = 0; i < COUNT(zero_points); i++) {
        c.zero_point = zero_points[i];
        expect(BL_ERROR_ZERO_POINT, "a bad zero point", c, p);
    }
}

/* Arrays that only touch do not overlap. */
static void accept_neighbours(call c, pointers p) {
    const size_t unit = alignment_of(c, DST);
    expect(BL_OK, "dst just before src", c, with(p, DST, p.to[SRC] - size_of(c, DST)));
    expect(BL_OK, "dst just after src", c,
           with(p, DST, p.to[SRC] + (size_of(c, SRC) + unit - 1) / unit * unit));
    if (c.op == DECODE_SCALED)
        expect(BL_OK, "two sources that overlap", c, with(p, EXTRA, p.to[SRC]));
}

void check_refusals(call c) {
    uint8_t *const arena = backend_allocate(ARENA, false);
    backend_fill(arena, CANARY, ARENA);
    pointers p = {.workspace = shared_workspace()};
    for (role r = DST; r < ROLE_COUNT; r++)
        p.to[r] = arena + (size_t)(r + 1) * SPACING;

    spoil_pointers(c, p);
    spoil_lengths(c, p);
    spoil_format(c, p);
    if (kinds_taken(c) == 1 << BL_KIND_INTEGER && c.op != TO_NORMALIZED && c.op != FROM_NORMALIZED)
        spoil_scale(c, p);

    uint8_t *const seen = allocate(ARENA);
    backend_download(seen, arena, ARENA);
    compare_canaries(c, (placement){0}, seen, ARENA);
    free(seen);

    accept_neighbours(c, p);
    backend_free(arena, ARENA);
}
