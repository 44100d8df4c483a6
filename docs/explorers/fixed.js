"use strict";

const controls = {
    x: textBox("x", "0.3"),
    gain: textBox("gain", "127"),
    bits: slider("width", 2, 16, 8),
    signed: toggle("signed", true),
};

function drawFixed({x, gain, bits, signed}, library) {
    x = Math.fround(x);
    if (!Number.isFinite(Math.fround(gain)) || !Number.isFinite(Math.fround(1 / gain)))
        throw new TypingError("The gain must be finite, and not zero.");
    const scaled = library.mul_f32(x, gain);
    const q = library.fixed_from_f32(x, gain, bits, signed);
    const back = library.fixed_to_f32(q, 1 / gain);
    const sign = {name: "±", colour: PURPLE};
    const rest = {colour: BLUE};
    const floatRow = (label, value) =>
        bitRow(label, library.f32_bits(value), 32, {fieldOf: floatFields(8, 23), note: `= ${floatText(value)}`});
    const integerRow = bitRow("q", q, bits, {
        fieldOf: (bit) => (signed && bit === bits - 1 ? sign : rest),
        note: `= ${q}`,
        change(raw) {
            const flipped = signed ? library.sign_extend(raw, bits) : raw;
            controls.x.input.value = floatText(library.fixed_to_f32(flipped, 1 / gain));
        },
    });

    const how = Math.abs(scaled - q) > 0.5 ? "is out of range, and saturates" : "rounds";
    return {
        picture: [floatRow("x × gain", scaled), integerRow, floatRow("q × (1 / gain)", back)],
        verdict: Number.isNaN(scaled) ? `NaN gives ${q}.` :
                 `${floatText(scaled)} ${how} to ${q}. It comes back as ${floatText(back)}, ` +
                 `an error of ${floatText(Number((back - x).toPrecision(3)))}.`,
    };
}

explore("Change the value, the gain or the width, or click a bit of q. Try 2 and nan.", controls, drawFixed);
