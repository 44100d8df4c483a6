"use strict";

function parseWord(text) {
    const digits = text.trim().match(/^(?:0x)?([0-9a-f]{1,8})$/i);
    if (!digits) throw new TypingError(`"${text.trim()}" is not a word of up to 8 hexadecimal digits.`);
    return parseInt(digits[1], 16);
}

const wordText = (value, digits = 8) => `0x${hex(value, digits)}`;
const wordBox = (label, value, digits) => textBox(label, wordText(value, digits), parseWord);
const typeInto = (name, digits) => (value) => (controls[name].input.value = wordText(value, digits));

function boxRow(label, cells, groupSize, note) {
    const drawn = row(label, inGroups(cells, groupSize), note);
    drawn.classList.add("roomy");
    return drawn;
}

function drawHalves({word, isBf16, zeroPoint, interleave, pair}, library) {
    const stored = interleave ? library.interleave_nibbles(word) >>> 0 : word;
    library.nibbles_to_halves(stored, zeroPoint, isBf16);
    const half = (i) => library.half_to_f32(library.words[i >> 1] >>> (16 * (i & 1)), isBf16);
    // A word whose nibbles are their own numbers shows where each one goes.
    const numbers = interleave ? library.interleave_nibbles(0x76543210) : 0x76543210;
    const nibbleFields = range(8).map((i) => ({
        name: `w${(numbers >>> (4 * i)) & 15}`,
        colour: i % 4 === pair ? nthColour(i >> 2) : GREY,
    }));
    const halfFields = (bits) => {
        const fields = range(2).map((i) => ({
            name: floatText(library.half_to_f32(bits >>> (16 * i), isBf16)),
            colour: nthColour(i),
        }));
        return (bit) => fields[bit >> 4];
    };
    const marked = library.under_magic(stored, pair, isBf16);
    const results = range(8).map((i) => {
        const field = nibbleFields[(i >> 1) + 4 * (i & 1)];
        return {number: i, text: floatText(half(i)), field};
    });
    const [low, high] = results.slice(2 * pair);
    return {
        picture: [
            bitRow("stored", stored, 32, {
                fieldOf: (bit) => nibbleFields[bit >> 2],
                note: wordText(stored),
                change: (bits) => typeInto("word")(interleave ? library.deinterleave_nibbles(bits) : bits),
            }),
            bitRow("under the magic number", marked, 32, {fieldOf: halfFields(marked), note: wordText(marked)}),
            bitRow(`pair ${pair}`, library.words[pair], 32,
                   {fieldOf: halfFields(library.words[pair]), note: wordText(library.words[pair])}),
            boxRow("results", results, 2, "all four pairs, with the first on the left"),
        ],
        verdict: `Pair ${pair} comes from nibbles ${pair} and ${pair + 4}, which hold ${low.field.name} and ` +
                 `${high.field.name}. Less ${zeroPoint}, they are ${low.text} and ${high.text}.`,
    };
}

function drawPermute({low, high, selector}, library) {
    const result = library.permute_bytes(low, high, selector);
    const digits = range(4).map((i) => (selector >>> (4 * i)) & 15);
    const byteText = (word, i) => hex((word >>> (8 * (i % 4))) & 255, 2);
    const sources = range(8).map((i) => ({
        number: i,
        text: byteText(i < 4 ? low : high, i),
        field: {colour: nthColour(i >> 2)},
        marked: digits.some((digit) => digit % 8 === i),
    }));
    const digitFields = digits.map((digit) => ({name: hex(digit, 1), colour: nthColour((digit >> 2) & 1)}));
    const picked = digitFields.map((field, i) => ({number: i, text: byteText(result, i), field}));
    const picks = digits.map((digit) => (digit < 8 ? `byte ${digit}` : `the sign of byte ${digit - 8}`));
    return {
        picture: [
            boxRow("bytes", sources.reverse(), 4, "of high, and of low"),
            bitRow("selector", selector, 16, {fieldOf: (bit) => digitFields[bit >> 2], change: typeInto("selector", 4)}),
            boxRow("result", picked.reverse(), 4),
        ],
        verdict: `The result is ${wordText(result)}. From its low end, it has ${picks.join(", ")}.`,
    };
}

function drawLogic({table, low, high, third}, library) {
    if (table > 255) throw new TypingError("A truth table has only 8 bits.");
    const input = (label, bits, i) => bitRow(`cases of ${label}`, bits, 8, {fieldOf: () => ({colour: nthColour(i)})});
    const result = library.logic3(low, high, third, table);
    return {
        picture: [input("a", 0xf0, 0), input("b", 0xcc, 1), input("c", 0xaa, 2),
                  bitRow("table", table, 8, {note: "click the cases that should give 1", change: typeInto("table", 2)})],
        verdict: `With the table ${wordText(table, 2)}, a = ${wordText(low)}, b = ${wordText(high)} and ` +
                 `c = ${wordText(third)} give ${wordText(result)}.`,
    };
}

// Eight rows of vectors. Eight vectors fill the banks, so a place modulo 8 stands for four banks.
function drawSwizzle({columns, bits, shift, column}, library) {
    if (shift < bits) throw new TypingError("The shift must be at least the number of bits.");
    column %= columns;
    const places = range(8).map((r) => library.swizzle(columns * r + column, bits, 0, shift));
    const waiting = range(8).map((bank) => range(8).filter((r) => places[r] % 8 === bank));
    const turns = Math.max(...waiting.map((rows) => rows.length));
    const turn = (t) => boxRow(`turn ${t + 1}`, waiting.map((rows, bank) => ({
        number: bank,
        text: t < rows.length ? `r${rows[t]}` : "",
        field: {colour: t < rows.length ? BLUE : GREY},
    })), 8, t ? "" : "the rows that are served, by place modulo 8");
    return {
        picture: [boxRow("places", places.map((text, number) => ({number, text})), 8, `of column ${column}, by row`),
                  ...range(turns).map(turn)],
        verdict: `With bl_swizzle(index, ${bits}, 0, ${shift}), eight lanes load column ${column} in ` +
                 `${plural(turns, "turn")}.`,
    };
}

const MOVES = {
    "nibbles to halves": {draw: drawHalves, uses: ["word", "isBf16", "zeroPoint", "interleave", "pair"]},
    "permute": {draw: drawPermute, uses: ["low", "high", "selector"]},
    "three-input logic": {draw: drawLogic, uses: ["table", "low", "high", "third"]},
    "swizzle": {draw: drawSwizzle, uses: ["columns", "bits", "shift", "column"]},
};
const controls = {
    move: choice("move", MOVES, "nibbles to halves"),
    word: wordBox("eight nibbles", 0x39f08d6b),
    isBf16: choice("format", {f16: false, bf16: true}, "f16"),
    zeroPoint: slider("zero point", 0, 16, 8),
    pair: slider("watch pair", 0, 3, 0),
    interleave: toggle("interleave", false),
    low: wordBox("low, or a", 0xb3229100),
    high: wordBox("high, or b", 0x77e655c4),
    third: wordBox("c", 0x64006400),
    selector: wordBox("selector", 0x5140, 4),
    table: wordBox("truth table", 0xca, 2),
    columns: choice("vectors in a row", [2, 4, 8, 16, 32], "8"),
    bits: slider("bits", 0, 3, 0),
    shift: slider("shift", 1, 5, 3),
    column: slider("column", 0, 31, 2),
};

// Only the chosen move's controls are shown, and so only those may complain of what was typed.
for (const [name, control] of Object.entries(controls).slice(1)) {
    const read = control.read;
    control.read = () => {
        const isUsed = controls.move.read().uses.includes(name);
        control.input.closest("label").style.display = isUsed ? "" : "none";
        return isUsed ? read() : null;
    };
}

explore("Watch each pair in turn, and then interleave the word. The other moves belong to the sections below.",
        controls, (values, library) => values.move.draw(values, library));
