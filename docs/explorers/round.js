"use strict";

const controls = {x: textBox("x", "2.5")};

function drawRounding({x}, library) {
    x = Math.fround(x);
    const magic = library.plus_magic(0);
    const sum = library.plus_magic(x);
    const result = library.round_f32(x);
    const floatRow = (label, value, change) =>
        bitRow(label, library.f32_bits(value), 32, {fieldOf: floatFields(8, 23), note: `= ${floatText(value)}`, change});
    const setX = (value) => (controls.x.input.value = floatText(value));

    let verdict = `${floatText(x)} rounds to ${result}.`;
    if (!(Math.abs(x) <= 2 ** 22))
        verdict = `${floatText(x)} is not within 2²² = 4194304 of zero, so ${result} cannot be trusted.`;
    else if (Math.abs(x - result) === 0.5)
        verdict += " It is a tie, and ties go to the even neighbour.";
    return {
        picture: [
            floatRow("x", x, (bits) => setX(library.f32_from_bits(bits))),
            floatRow("magic", magic),
            floatRow("x + magic", sum),
            bitRow("the sum's bits - magic's bits", result, 32, {note: `= ${result}`}),
        ],
        verdict,
    };
}

explore("Type a number, or click a bit of x. Try 3.5, -2.5 and 5000000.5.", controls, drawRounding);
