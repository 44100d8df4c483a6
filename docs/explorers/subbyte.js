"use strict";

const BYTES = 4;
const controls = {
    bits: slider("width", 1, 8, 6),
    index: slider("element", 0, 4, 1),
    value: textBox("its value", "0", (text) => text),
    signed: toggle("signed", true),
    msbFirst: toggle("high bits first", false),
};
let filled = false;

function drawPacked({bits, index, value, signed, msbFirst}, library, changed) {
    const field = [bits, signed, msbFirst];
    const count = Math.floor((BYTES * 8) / bits);
    controls.index.input.max = count - 1;
    index = Math.min(index, count - 1);
    if (!filled) [1, 2, 3, 4, -3].forEach((v, i) => library.element_set(v, i, ...field));
    filled = true;
    if (changed === "value") library.element_set(parseNumber(value), index, ...field);
    else controls.value.input.value = library.element_get(index, ...field);

    const owners = range(BYTES * 8).map(() => ({colour: GREY}));
    for (const i of range(count)) {
        const owner = {name: library.element_get(i, ...field), colour: nthColour(i), index: i};
        for (const bit of range(16))
            if ((library.element_mask(i, ...field) >> bit) & 1)
                owners[library.element_byte(i, ...field) * 8 + bit] = owner;
    }
    const cell = (byte, bit) => ({
        number: bit,
        key: `byte ${byte} bit ${bit}`,
        text: (library.bytes[byte] >> bit) & 1,
        field: owners[byte * 8 + bit],
        marked: owners[byte * 8 + bit].index === index,
        click: () => (library.bytes[byte] ^= 1 << bit),
    });
    const groups = range(BYTES).map((byte) => range(8).reverse().map((bit) => cell(byte, bit)));
    const first = library.element_byte(index, ...field);
    const straddles = library.element_mask(index, ...field) > 0xFF;
    return {
        picture: [row("bytes 0 to 3", groups, range(BYTES).map((i) => hex(library.bytes[i], 2)).join(" "))],
        verdict: `Element ${index} starts at bit ${index * bits} of the stream. It ` +
                 (straddles ? `straddles bytes ${first} and ${first + 1}` : `lies in byte ${first}`) +
                 `, and holds ${library.element_get(index, ...field)}.`,
    };
}

explore("Click a bit, type a value, or read the same bytes at another width.", controls, drawPacked);
