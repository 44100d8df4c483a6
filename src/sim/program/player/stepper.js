// Plays the trace in each element of class "stepper": on the page that `bitlane run --trace` writes,
// and in the book. ../steps.c writes the trace. A page may load this script more than once.
"use strict";
(() => {

const LANES = 32, SECTOR = 32, BANKS = 32, MOST_DRAWN = 64, PLAY_MILLISECONDS = 1200;
const HUES = [210, 30, 130, 280, 55, 180, 340, 90];

function make(tag, attributes, ...children) {
    const isDrawn = ["svg", "marker", "path", "line"].includes(tag);
    const element = isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", tag)
                            : document.createElement(tag);
    for (const [name, value] of Object.entries(attributes))
        element.setAttribute(name, value);
    element.append(...children);
    return element;
}

const range = (count) => Array.from({length: count}, (_, i) => i);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const fillOf = (lane) => `--fill:hsl(${HUES[lane % HUES.length]} 75% 50% / 32%)`;
const volume = ([x, y, z]) => x * y * z;
const dimensions = (size) => size[2] > 1 ? 3 : size[1] > 1 ? 2 : 1;
const sizeText = (size) => size.slice(0, dimensions(size)).join(" × ");
const indexText = (index, size) =>
    dimensions(size) > 1 ? `(${index.slice(0, dimensions(size)).join(", ")})` : `${index[0]}`;

// Such as "lanes 0-3, 7".
function lanesText(lanes) {
    const firsts = lanes.filter((lane) => !lanes.includes(lane - 1));
    const lasts = lanes.filter((lane) => !lanes.includes(lane + 1));
    const runs = firsts.map((first, i) => first === lasts[i] ? first : `${first}-${lasts[i]}`);
    return `${lanes.length === 1 ? "lane" : "lanes"} ${runs.join(", ")}`;
}

// Values. A trace has bytes and no types, so the reader says how to read them, or we guess.

const bytesOf = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const unsigned = (bytes) => bytes.reduceRight((sum, byte) => sum << 8n | BigInt(byte), 0n);
const signed = (bytes) => BigInt.asIntN(8 * bytes.length, unsigned(bytes));
const hex = (bytes) => "0x" + unsigned(bytes).toString(16).padStart(2 * bytes.length, "0");
const float = (bytes) => viewOf(bytes).getFloat32(0, true);
const double = (bytes) => viewOf(bytes).getFloat64(0, true);
const realText = (x) => Object.is(x, -0) ? "-0" : `${x}`;

function half([low, high]) {
    const exponent = high >> 2 & 31, mantissa = (high & 3) << 8 | low;
    const size = exponent === 31 ? (mantissa ? NaN : Infinity)
                                 : (mantissa + (exponent ? 1024 : 0)) * 2 ** ((exponent || 1) - 25);
    return high >> 7 ? -size : size;
}

// The shortest text that reads back as the same float.
function floatText(x) {
    const rounded = range(9).map((i) => Number(x.toPrecision(i + 1)));
    return realText(x && rounded.find((y) => Math.fround(y) === x) || x);
}

const exactly = (size, text) => ({size, text: (bytes) => (bytes.length < size ? hex : text)(bytes)});
const READINGS = {
    hex: {size: 4, text: hex},
    int: {size: 4, text: signed},
    unsigned: {size: 4, text: unsigned},
    int8: {size: 1, text: (bytes) => `${hex(bytes)} = ${signed(bytes)}`},
    int64: {size: 8, text: signed},
    half: exactly(2, (bytes) => floatText(half(bytes))),
    bfloat16: exactly(2, (bytes) => floatText(float(Uint8Array.of(0, 0, ...bytes)))),
    float: exactly(4, (bytes) => floatText(float(bytes))),
    double: exactly(8, (bytes) => realText(double(bytes))),
};

const piecesOf = (bytes, size) =>
    range(Math.ceil(bytes.length / size)).map((i) => bytes.subarray(i * size, (i + 1) * size));

// The bits of an integer seldom make a float of an everyday size.
function guessReading(step) {
    const values = (step.offers ?? step.after ?? step.before).map(bytesOf);
    const areEveryday = (size, read, slack) => {
        if (values.some((bytes) => bytes.length % size))
            return false;
        const sizes = values.flatMap((bytes) => piecesOf(bytes, size))
                            .filter(unsigned).map((piece) => Math.abs(read(piece)));
        const everyday = sizes.filter((x) => x > 1e-9 && x < 1e12);
        return everyday.length > 0 && everyday.length >= sizes.length * (1 - slack);
    };
    const areShort = values.every((bytes) => !unsigned(bytes.subarray(0, 4)));
    if (areEveryday(8, double, 0) && (areShort || !areEveryday(4, float, 0)))
        return "double";
    if (areEveryday(4, float, 0.25))
        return "float";
    return values[0].length === 1 ? "int8" : "int";
}

// The highest bit comes first. Those that differ from `old` are marked.
function drawBits(bytes, old) {
    const bitsOf = (piece) => unsigned(piece).toString(2).padStart(8 * piece.length, "0");
    const bits = bitsOf(bytes), before = bitsOf(old ?? bytes);
    const shown = [...bits].flatMap((bit, i) =>
        [i && i % 4 === 0 ? " " : "", bit === before[i] ? bit : make("mark", {}, bit)]);
    const element = make("span", {class: "stepper-bits"}, ...shown);
    element.normalize();
    return element;
}

// A line for each piece of a value, from the lowest address up.
function drawValue(label, value, reading, old) {
    const olds = old ? piecesOf(bytesOf(old), reading.size) : [];
    return piecesOf(bytesOf(value), reading.size).map((piece, i) =>
        make("div", {class: "stepper-value"}, make("span", {}, i ? `+${i * reading.size}` : label),
             drawBits(piece, olds[i]), make("b", {}, `${reading.text(piece)}`)));
}

// Pictures.

const drawRow = (columns, cells) =>
    make("div", {class: "stepper-row", style: `--columns:${columns}`}, ...cells);
const drawCell = (text, style) => make("div", {class: "stepper-cell", style}, text);
const drawPicture = (label, ...parts) =>
    make("div", {class: "stepper-picture", role: "img", "aria-label": label}, ...parts);
const ownersText = (lanes) => `${lanes[0]}${lanes.length > 1 ? "+" : ""}`;
const keyFor = (units) =>
    units.some(({bytes}) => bytes.some((lanes) => lanes.length > 1))
        ? "The numbers are lanes. A + means that later lanes use the same bytes."
        : "The numbers are lanes.";

function drawShuffle(step, reading) {
    const columns = Math.max(...step.lanes, ...step.sources) + 1;
    const id = `arrowhead-${Math.random().toString(36).slice(2)}`; // Each stepper needs its own.
    const centre = (lane) => `${100 * (lane + 0.5) / columns}%`;
    const arrows = step.lanes.map((lane, i) => make("line", {
        x1: centre(step.sources[i]), y1: 1, x2: centre(lane), y2: 63, "marker-end": `url(#${id})`,
        class: step.lanes.includes(step.sources[i]) ? "" : "stepper-absent"}));
    const head = make("marker", {id, markerWidth: 7, markerHeight: 6, refX: 7, refY: 3,
                                 orient: "auto"}, make("path", {d: "M0 0L7 3L0 6z"}));

    const textsOf = (values) => values.map((value) => `${reading.text(bytesOf(value))}`);
    const offers = textsOf(step.offers), gets = textsOf(step.gets);
    const fit = offers.every((text) => text.length * columns <= 96);
    const cells = (texts, colours) => drawRow(columns, range(columns).map((lane) => {
        const i = step.lanes.indexOf(lane);
        if (i < 0)
            return drawCell("·", "");
        if (!step.lanes.includes(colours[i]))
            return drawCell("?", "");
        return drawCell(fit ? texts[i] : "\u00a0", fillOf(colours[i]));
    }));
    const numbers = () => drawRow(columns, range(columns).map((lane) => make("div", {}, lane)));
    return drawPicture("An arrow runs to each lane from the lane that it reads.",
                       "Each lane offers", numbers(), cells(offers, step.lanes),
                       make("svg", {}, head, ...arrows), cells(gets, step.sources), numbers(),
                       "and gets");
}

// For each unit of memory that a step touches, in order: the lanes that use each of its bytes.
function unitsOf(accesses, unit) {
    const units = new Map();
    for (const {lane, region, offset, size} of accesses) {
        const start = region.lead + offset;
        for (let at = start; at < start + Math.min(size, MOST_DRAWN * SECTOR); at++) {
            const number = Math.floor(at / unit), key = `${region.number} ${number}`;
            if (!units.has(key))
                units.set(key, {region, number, bytes: range(unit).map(() => [])});
            units.get(key).bytes[at % unit].push(lane);
        }
    }
    return [...units.values()].sort((a, b) => a.region.number - b.region.number ||
                                              a.number - b.number);
}

function drawSector({region, number, bytes}) {
    const starts = range(SECTOR).filter((i) => `${bytes[i]}` !== `${bytes[i - 1]}`);
    const cells = starts.flatMap((start, i) => {
        const lanes = bytes[start], end = starts[i + 1] ?? SECTOR;
        const place = `grid-column:${start + 1}/${end + 1}`;
        return lanes.length ? [drawCell(ownersText(lanes), `${place};${fillOf(lanes[0])}`)] : [];
    });
    const first = number * SECTOR - region.lead;
    return make("div", {}, `${region.name}, bytes ${first} to ${first + SECTOR - 1}`,
                drawRow(SECTOR, cells));
}

function drawSectors(accesses) {
    const sectors = unitsOf(accesses, SECTOR);
    return drawPicture("The sectors that are touched, and the lanes that use their bytes.",
                       make("div", {class: "stepper-sectors"},
                            ...sectors.slice(0, MOST_DRAWN).map(drawSector)),
                       keyFor(sectors),
                       sectors.length > MOST_DRAWN ? ` Only ${MOST_DRAWN} sectors are drawn.` : "");
}

// The words that are asked of one bank stand in its column.
function drawBanks(accesses) {
    const heights = range(BANKS).fill(0);
    const cells = unitsOf(accesses, 4).flatMap(({number, bytes}) => {
        const bank = number % BANKS, lanes = [...new Set(bytes.flat())];
        const place = `grid-area:${++heights[bank]}/${bank + 1}`;
        return heights[bank] > MOST_DRAWN ? []
            : [drawCell(ownersText(lanes), `${place};${fillOf(lanes[0])}`)];
    });
    return drawPicture("The banks, and the lanes that ask each of them for a word.",
                       "Each bank, and the lanes that ask it for a word",
                       drawRow(BANKS, range(BANKS).map((bank) => make("div", {}, bank))),
                       drawRow(BANKS, cells));
}

// `describe` gives the end of a lane's heading, then its values.
function drawLanes(step, describe) {
    const size = step.launch.blockDim, [x, y] = size;
    const cards = step.lanes.map((lane, i) => {
        const n = step.warp * LANES + lane;
        const index = [n % x, Math.floor(n / x) % y, Math.floor(n / x / y)];
        const thread = step.warp || dimensions(size) > 1 ? `, thread ${indexText(index, size)}` : "";
        const [heading, ...values] = describe(i);
        return make("div", {class: "stepper-lane", style: fillOf(lane)},
                    make("div", {}, make("b", {}, `lane ${lane}`), thread + heading), ...values);
    });
    const isNarrow = step.sizes?.every((bytes) => bytes === 1);
    return make("div", {class: "stepper-lanes", tabindex: 0, role: "group", "aria-label": "Lanes",
                        style: `--least:${isNarrow ? 240 : 380}px`}, ...cards);
}

// Each kind of step gives a sentence, then its pictures.

function showAccess(step, reading, regions) {
    const accesses = step.lanes.map((lane, i) =>
        ({lane, region: regions[step.regions[i]], offset: step.offsets[i], size: step.sizes[i]}));
    const shared = accesses.filter(({region}) => region.shared);
    const global = accesses.filter(({region}) => !region.shared);
    const action = {load: "A load", store: "A store", atomic: "An atomic"}[step.kind];
    const most = Math.max(...step.sizes);
    const size = (step.sizes.every((each) => each === most) ? "" : "up to ") + plural(most, "byte");
    const costs = [step.requests > 1 && plural(step.requests, "request"),
                   step.sectors && plural(step.sectors, "sector"),
                   step.wavefronts && plural(step.wavefronts, "wavefront"),
                   step.wavefronts && plural(step.conflicts, "bank conflict")].filter(Boolean);
    const sentence = `${action} of ${size} by ${lanesText(step.lanes)}` +
                     (costs.length ? `: ${costs.join(", ")}.` : ".");
    const lanes = drawLanes(step, (i) => {
        const {region, offset, size} = accesses[i];
        const before = step.before?.[i], after = step.after?.[i], kept = (after ?? before).length / 2;
        return [`: byte ${offset} of ${region.name}${kept < size ? ` (first ${kept} bytes)` : ""}`,
                ...before ? drawValue(after ? "was" : "loads", before, reading) : [],
                ...after ? drawValue(before ? "now" : "stores", after, reading, before) : []];
    });
    return [sentence, global.length ? drawSectors(global) : "",
            shared.length ? drawBanks(shared) : "", lanes];
}

function showMeeting(step, reading) {
    const sentence = `${step.call} by ${lanesText(step.lanes)}.`;
    if (!step.offers)
        return [sentence];
    const readsText = (source) =>
        `: reads lane ${source}${step.lanes.includes(source) ? "" : ", which takes no part"}`;
    const lanes = drawLanes(step, (i) => [step.sources ? readsText(step.sources[i]) : "",
                                          ...drawValue("offers", step.offers[i], reading),
                                          ...drawValue("gets", step.gets[i], reading)]);
    return [sentence, step.sources ? drawShuffle(step, reading) : "", lanes];
}

function showBarrier(step) {
    const arrived = step.threads.reduce((a, b) => a + b), all = volume(step.launch.blockDim);
    const cells = step.threads.map((count, warp) =>
        drawCell(`warp ${warp}: ${count}`, count ? fillOf(warp) : ""));
    return [`A barrier: ${arrived} of the block's ${plural(all, "thread")} meet here, and go on` +
            (arrived < all ? ". The others have ended." : "."),
            drawPicture("The threads of each warp that wait at the barrier.",
                        drawRow(Math.min(cells.length, 4), cells))];
}

const SHOW = {
    launch: ({kernel, gridDim, blockDim}) =>
        [`${kernel} is launched with ${sizeText(gridDim)} block${volume(gridDim) > 1 ? "s" : ""} ` +
         `of ${sizeText(blockDim)} thread${volume(blockDim) > 1 ? "s" : ""}.`],
    load: showAccess,
    store: showAccess,
    atomic: showAccess,
    meeting: showMeeting,
    barrier: showBarrier,
    finding: ({text}) =>
        ["The simulator reports a fault.", make("div", {class: "stepper-finding"}, text)],
    limit: () => ["The recording reached its limit here, and the run went on unseen."],
};

// The player.

const blockText = (step) => `block ${indexText(step.block, step.launch.gridDim)}`;
const warpText = (step) => `${blockText(step)}, warp ${step.warp}`;

function placeText(step) {
    const line = step.lines.length ? [`line ${step.lines[0].split(":")[1]}`] : [];
    const isAlone = !step.block ||
                    volume(step.launch.gridDim) === 1 && volume(step.launch.blockDim) <= LANES;
    return [...line, ...isAlone ? [] : [step.lanes ? warpText(step) : blockText(step)]];
}

// What the reader may follow, each with its test of a step: all, one launch, or one warp.
function choicesFor(steps) {
    const launches = steps.filter((step) => step.kind === "launch");
    const choices = [["the whole run", () => true]];
    if (steps.some((step) => step.kind === "finding"))
        choices.push(["the faults", (step) => step.kind === "finding"]);
    const warps = new Map(launches.map((launch) => [launch, new Map()]));
    for (const step of steps.filter((each) => each.lanes))
        warps.get(step.launch).set(warpText(step), step);
    launches.forEach((launch, i) => {
        if (launches.length > 1)
            choices.push([`launch ${i + 1}: ${launch.kernel}`, (step) => step.launch === launch]);
        for (const [name, model] of warps.get(launch).size > 1 ? warps.get(launch) : [])
            choices.push([launches.length > 1 ? `launch ${i + 1}, ${name}` : name,
                          (step) => step.launch === launch && `${step.block}` === `${model.block}` &&
                                    (step.warp ?? model.warp) === model.warp]);
    });
    return choices;
}

function markLines(source, names) {
    for (const line of source.querySelectorAll("[aria-current], .stepper-caller")) {
        line.removeAttribute("aria-current");
        line.classList.remove("stepper-caller");
    }
    const [own, ...callers] = names.map((name) => source.querySelector(`[data-line="${name}"]`));
    callers.forEach((line) => line?.classList.add("stepper-caller"));
    if (!own)
        return;
    own.setAttribute("aria-current", "step");
    // scrollIntoView() would move the page too.
    const top = own.offsetTop - source.scrollTop;
    if (top < 0 || top + own.offsetHeight > source.clientHeight)
        source.scrollTop = own.offsetTop - source.clientHeight / 2;
}

function play(root) {
    const {regions, steps} = JSON.parse(root.querySelector("script").textContent);
    if (!steps.length)
        return;
    regions.forEach((region, number) => region.number = number);
    let launch;
    for (const step of steps)
        step.launch = launch = step.kind === "launch" ? step : launch;
    const choices = choicesFor(steps);
    let followed = steps, at = 0, timer = null;

    const button = (name, onclick) => Object.assign(make("button", {type: "button"}, name), {onclick});
    const select = (names) => make("select", {}, ...names.map((name) => make("option", {}, name)));
    const back = button("Back", () => go(at - 1)), next = button("Next", () => go(at + 1));
    const player = button("Play", () => setPlaying(!timer));
    const slider = make("input", {type: "range", min: 1, "aria-label": "Step"});
    const follow = select(choices.map(([name]) => name));
    const readAs = select(["a guess", ...Object.keys(READINGS)]);
    readAs.value = root.dataset.reading || "a guess";
    const status = make("p", {class: "stepper-status", role: "status"});
    const stage = make("div", {});
    const source = root.querySelector(".stepper-source");

    function show() {
        const step = followed[at], hasValues = step.offers || step.sizes;
        const guess = hasValues && readAs.selectedIndex === 0 ? guessReading(step) : "";
        const [sentence, ...pictures] =
            SHOW[step.kind](step, READINGS[guess || readAs.value], regions);
        readAs.options[0].text = guess ? `a guess: ${guess}` : "a guess";
        const place = [`Step ${at + 1} of ${followed.length}`, ...placeText(step)].join(", ");
        status.replaceChildren(make("b", {}, `${place}.`), ` ${sentence}`);
        // The keys would stop working if the focus went with the old pictures.
        const hadFocus = stage.contains(document.activeElement);
        stage.replaceChildren(...pictures);
        if (hadFocus)
            root.focus({preventScroll: true});
        slider.max = followed.length;
        slider.value = at + 1;
        back.setAttribute("aria-disabled", at === 0);
        next.setAttribute("aria-disabled", at === followed.length - 1);
        if (source)
            markLines(source, step.lines);
    }

    function go(to, keepsPlaying) {
        at = Math.max(0, Math.min(to, followed.length - 1));
        if (!keepsPlaying || at === followed.length - 1)
            setPlaying(false);
        show();
    }

    function setPlaying(plays) {
        if (plays)
            go(at === followed.length - 1 ? 0 : at);
        clearInterval(timer);
        timer = plays ? setInterval(() => go(at + 1, true), PLAY_MILLISECONDS) : null;
        player.textContent = plays ? "Pause" : "Play";
    }

    slider.oninput = () => go(slider.value - 1);
    readAs.onchange = show;
    follow.onchange = () => {
        const current = followed[at];
        followed = steps.filter(choices[follow.selectedIndex][1]);
        go(followed.indexOf(current));
    };
    // On a page of its own, the keys work wherever the focus is.
    (root.closest(".stepper-page") ?? root).addEventListener("keydown", (event) => {
        const to = {ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: Infinity}[event.key];
        if (to === undefined || event.altKey || event.ctrlKey || event.metaKey ||
            event.target.matches("select, input"))
            return;
        event.preventDefault();
        event.stopPropagation();
        go(to);
    });

    root.setAttribute("role", "group");
    root.setAttribute("aria-label", `A run of ${launch?.kernel ?? "the program"}, step by step`);
    root.setAttribute("aria-keyshortcuts", "ArrowLeft ArrowRight Home End");
    root.tabIndex = -1;
    root.prepend(make("div", {class: "stepper-bar"}, back, next, player, slider,
                      choices.length > 1 ? make("label", {}, "Follow ", follow) : "",
                      make("label", {}, "Read as ", readAs)));
    root.append(status, stage,
                make("p", {class: "stepper-keys"}, "Keys: ← and → step, Home and End jump."));
    show();
}

document.querySelectorAll(".stepper:not([role])").forEach(play);

})();
