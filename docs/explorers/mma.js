"use strict";

const F16 = 9; // as bl_format
const PIECE = 16; // A larger tile is drawn in two pieces, so that it fits a phone.
const TILES = {
    "A, of bytes": {name: "a", rows: 16, cols: 32, bits: 8},
    "B, of bytes": {name: "b", rows: 32, cols: 8, bits: 8},
    "A, of f16": {name: "a", rows: 16, cols: 16, bits: 16},
    "B, of f16": {name: "b", rows: 16, cols: 8, bits: 16},
    "C or D": {name: "d", rows: 16, cols: 8, bits: 32},
};
const ARROWS = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]};

const controls = {
    tile: choice("tile", TILES, "A, of bytes"),
    down: slider("row", 0, 15, 9),
    across: slider("column", 0, 31, 26),
};

// Every element of a tile, with its holder and its bits. Each starts as its place in a dot product.
function elementsOf(tile, library) {
    tile.elements ??= range(tile.rows * tile.cols).map((i) => {
        const down = Math.floor(i / tile.cols), across = i % tile.cols;
        const place = ["a", "b", "d"].indexOf(tile.name);
        const index = library.fragment_index(place, down, across, tile.bits);
        const value = {a: across, b: down, d: i}[tile.name];
        return {
            down, across, index,
            lane: library.fragment_lane(place, down, across, tile.bits),
            word: (index * tile.bits) >> 5,
            shift: (index * tile.bits) % 32,
            code: tile.bits === 16 ? library.narrow_encode(value, F16, true) : value,
        };
    });
    return tile.elements;
}

// Only the chosen element is a stop for the Tab key. The arrows move on from it.
function elementButton(element, chosen) {
    const {down, across, lane, word} = element;
    const button = make("button", {className: "cell", tabIndex: element === chosen ? 0 : -1}, String(lane));
    button.dataset.key = `element ${down} ${across}`;
    button.ariaLabel = `row ${down}, column ${across}: lane ${lane}`;
    button.ariaPressed = String(element === chosen);
    button.classList.toggle("marked", lane === chosen.lane);
    if (element !== chosen) button.style.background = `var(--fill-${nthColour(word)})`;
    button.onclick = () => {
        controls.down.input.value = down;
        controls.across.input.value = across;
    };
    button.onkeydown = (event) => {
        const step = ARROWS[event.key];
        if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        document.querySelector(`[data-key="element ${down + step[0]} ${across + step[1]}"]`)?.click();
    };
    return button;
}

function drawPiece(elements, chosen) {
    const rows = inGroups(elements, elements.at(-1).across - elements[0].across + 1);
    const number = (value) => make("small", {ariaHidden: "true"}, String(value));
    const piece = make("div", {className: "tile"}, number(""), ...rows[0].map((each) => number(each.across)),
                       ...rows.flatMap((line) => [number(line[0].down),
                                                  ...line.map((each) => elementButton(each, chosen))]));
    piece.style.setProperty("--count", rows[0].length + 1);
    return piece;
}

function drawRegister(tile, inWord, chosen) {
    const word = inWord.reduce((bits, each) => (bits | (each.code << each.shift)) >>> 0, 0);
    const fields = inWord.map((each) => ({
        name: `row ${each.down}, col ${each.across}`,
        colour: each === chosen ? nthColour(each.word) : PLAIN,
    }));
    const change = (flipped) => {
        for (const each of inWord) each.code = (flipped >>> each.shift) % 2 ** tile.bits;
    };
    return bitRow(`${tile.name}[${chosen.word}]`, word, 32, {
        fieldOf: (bit) => fields[Math.floor(bit / tile.bits)],
        change,
        note: `of lane ${chosen.lane} = 0x${hex(word, 8)}`,
    });
}

function drawTile({tile}, library) {
    controls.down.input.max = tile.rows - 1;
    controls.across.input.max = tile.cols - 1;
    const elements = elementsOf(tile, library);
    const chosen = elements[controls.down.read() * tile.cols + controls.across.read()];
    const {down, across, lane, index, word, shift, code} = chosen;
    const isFirst = (each) => each.down < PIECE && each.across < PIECE;
    const pieces = [elements.filter(isFirst), elements.filter((each) => !isFirst(each))];
    const value = tile.bits === 16 ? floatText(library.narrow_decode(code, F16)) :
                  tile.bits === 8  ? library.sign_extend(code, 8) : code | 0;
    return {
        picture: [
            make("div", {className: "strip", role: "group", ariaLabel: "The tile"},
                 ...pieces.filter((piece) => piece.length).map((piece) => drawPiece(piece, chosen))),
            drawRegister(tile, elements.filter((each) => each.lane === lane && each.word === word), chosen),
        ],
        verdict: `Row ${down}, column ${across} is element ${index} of lane ${lane}: bits ${shift} to ` +
                 `${shift + tile.bits - 1} of ${tile.name}[${word}]. Its value is ${value}.`,
    };
}

explore("Each box is an element, with its lane as a number and its register as a colour. Click one, or " +
        "move with the arrow keys. The rest of its lane's fragment is marked. You can flip the bits below.",
        controls, drawTile);
