"use strict";

const controls = {
    offset: slider("starts at address", 0, 24, 5),
    size: slider("bytes", 0, 40, 36),
    width: choice("bytes in a vector", [2, 4, 8, 16], "8"),
};

function drawSplit({offset, size, width}, library) {
    const head = library.split_head(offset, size, width);
    const body = library.split_body(offset, size, width);
    const tail = library.split_tail(offset, size, width);
    const parts = [
        {end: offset, field: null},
        {end: offset + head, field: {name: "head", colour: ORANGE}},
        {end: offset + head + body, field: {name: "body", colour: BLUE}},
        {end: offset + size, field: {name: "tail", colour: GREEN}},
    ];
    const cell = (address) => {
        const field = parts.find((part) => address < part.end)?.field;
        return {number: address, text: field ? address - offset : "", field};
    };
    const groups = range(64 / width).map((v) => range(width).map((i) => cell(v * width + i)));
    return {
        picture: [row("memory", groups, `in aligned groups of ${width}`)],
        verdict: `Head: ${plural(head, "byte")}. Body: ${plural(body / width, "vector")}. ` +
                 `Tail: ${plural(tail, "byte")}. Moving head and tail a byte at a time, that is ` +
                 `${plural(head + body / width + tail, "move")} in all, in place of ${size}.`,
    };
}

explore("Slide the array through memory, and see which part can move in whole vectors.", controls, drawSplit);
