"use strict";

const FORMATS = {f16: 9, bf16: 10, e4m3: 11, e5m2: 12, e2m3: 13, e3m2: 14, e2m1: 15, e8m0: 16}; // as bl_format
const controls = {
    format: choice("format", FORMATS, "e4m3"),
    x: textBox("x", "2.7"),
    saturate: toggle("saturate", true),
};
// Many codes can be NaN, so a clicked code is kept until a control moves.
let clicked = null;

function drawNarrow({format, x, saturate}, library, changed) {
    x = Math.fround(x);
    if (changed) clicked = null;
    const exponentBits = library.narrow_exponent_bits(format);
    const mantissaBits = library.narrow_mantissa_bits(format);
    const bits = library.narrow_is_signed(format) + exponentBits + mantissaBits;
    const code = clicked ?? library.narrow_encode(x, format, saturate);
    const value = library.narrow_decode(code, format);
    const codeRow = bitRow("code", code, bits, {
        fieldOf: floatFields(exponentBits, mantissaBits),
        note: `0x${hex(code, Math.ceil(bits / 4))}`,
        change(flipped) {
            clicked = flipped;
            controls.x.input.value = floatText(library.narrow_decode(flipped, format));
        },
    });
    const magnitudes = 2 ** (exponentBits + mantissaBits);
    const neighbours = [-1, 1]
        .filter((step) => Math.floor((code + step) / magnitudes) === Math.floor(code / magnitudes))
        .map((step) => floatText(library.narrow_decode(code + step, format)));
    return {
        picture: [bitRow("x, as a float", library.f32_bits(x), 32, {fieldOf: floatFields(8, 23)}), codeRow],
        verdict: `${floatText(x)} is stored as ${floatText(value)}. Next to it: ${neighbours.join(" and ")}.`,
    };
}

explore("Pick a format and type a number, or click a bit of the code.", controls, drawNarrow);
