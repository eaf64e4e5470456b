/** The drawings. Each is made in a square from -50 to 50. */

import { svg } from "../../js/dom.js";

/** @typedef {import("./view.js").Colour} Colour */

/**
 * A colour is never alone: it has a symbol, and a petal of its own shape.
 * @typedef {object} Species
 * @property {string} fill
 * @property {string} shade
 * @property {string} edge
 * @property {string} ink What can be read on `fill`.
 * @property {string} symbolName
 * @property {string} symbol A path from -10 to 10.
 * @property {string} petal A path from the middle, pointing up.
 * @property {number} petals
 */

/** @type {Record<Colour, Species>} */
export const SPECIES = {
  red: {
    fill: "#e2372f",
    shade: "#b81f22",
    edge: "#741216",
    ink: "#ffffff",
    symbolName: "heart",
    symbol: "M0 9C-15-1-8-14 0-5C8-14 15-1 0 9Z",
    petal: "M0-4C-16-14-27-30-19-41C-14-47-5-47 0-42C5-47 14-47 19-41C27-30 16-14 0-4Z",
    petals: 5,
  },
  yellow: {
    fill: "#ffd21f",
    shade: "#f0b000",
    edge: "#8f6200",
    ink: "#5c3d00",
    symbolName: "star",
    symbol: "M0-10.5 3-3.6 10.4-2.9 4.8 2.1 6.5 9.4 0 5.6-6.5 9.4-4.8 2.1-10.4-2.9-3-3.6Z",
    petal: "M0-6C-17-18-14-36 0-48C14-36 17-18 0-6Z",
    petals: 6,
  },
  green: {
    fill: "#4cbf4f",
    shade: "#2a963c",
    edge: "#12551f",
    ink: "#06300f",
    symbolName: "triangle",
    symbol: "M0-10 9.5 6.5H-9.5Z",
    petal: "M0-4C-9-14-17-26-15-38Q-14-45-7-43Q0-53 7-43Q14-45 15-38C17-26 9-14 0-4Z",
    petals: 5,
  },
  blue: {
    fill: "#1f8bf0",
    shade: "#1466c9",
    edge: "#0b3d80",
    ink: "#ffffff",
    symbolName: "drop",
    symbol: "M0-11C3-6 7.5-2 7.5 2.5A7.5 7.5 0 0 1-7.5 2.5C-7.5-2-3-6 0-11Z",
    petal: "M0-6C-10-12-18-19-18-29A18 17.5 0 0 1 18-29C18-19 10-12 0-6Z",
    petals: 5,
  },
  purple: {
    fill: "#8a35c9",
    shade: "#a45ddd",
    edge: "#431568",
    ink: "#ffffff",
    symbolName: "diamond",
    symbol: "M0-11 8.5 0 0 11-8.5 0Z",
    petal: "M0-4C-12-12-24-22-18-33C-14-41-5-42 0-48C5-42 14-41 18-33C24-22 12-12 0-4Z",
    petals: 4,
  },
  white: {
    fill: "#ffffff",
    shade: "#e4e7ee",
    edge: "#6a7182",
    ink: "#3d4455",
    symbolName: "moon",
    symbol: "M2-9.5A9.6 9.6 0 1 0 9.3 3.5A7.6 7.6 0 0 1 2-9.5Z",
    petal: "M0-6C-7-14-11-26-11-35C-11-51 11-51 11-35C11-26 7-14 0-6Z",
    petals: 6,
  },
};

const OUTLINE = "#33230f";
const FUR = "#ffcb2e";

/**
 * @param {string} className
 * @param {...SVGElement} parts
 */
function picture(className, ...parts) {
  const frame = { class: className, viewBox: "-50 -50 100 100", "aria-hidden": "true" };
  return svg("svg", { ...frame, "stroke-linejoin": "round", "stroke-linecap": "round" }, ...parts);
}

/**
 * @param {string} d
 * @param {string} fill
 * @param {string} [stroke]
 * @param {number} [width]
 */
function shape(d, fill, stroke, width) {
  return svg("path", { d, fill, stroke, "stroke-width": width });
}

/**
 * @param {Colour} colour
 * @param {string} transform
 */
function symbol(colour, transform) {
  return svg("path", { d: SPECIES[colour].symbol, fill: SPECIES[colour].ink, transform });
}

/** @param {Colour} colour */
function corolla(colour) {
  const { petal, petals, fill, shade, edge } = SPECIES[colour];
  const step = 360 / petals;
  const angles = Array.from({ length: petals }, (_, index) => index * step);
  /** @type {(transform: string, paint: string) => SVGElement} */
  const leaf = (transform, paint) => svg("path", { d: petal, fill: paint, transform });
  return svg(
    "g",
    {},
    svg(
      "g",
      { stroke: edge, "stroke-width": 1.3 },
      ...angles.map((angle) => leaf(`rotate(${angle + step / 2}) scale(.9)`, shade)),
      ...angles.map((angle) => leaf(`rotate(${angle})`, fill)),
    ),
    svg(
      "g",
      { opacity: 0.7 },
      ...angles.map((a) => symbol(colour, `rotate(${a}) translate(0 -32) rotate(${-a}) scale(.6)`)),
    ),
  );
}

/**
 * @param {Colour} petals
 * @param {Colour} centre
 */
export function flower(petals, centre) {
  const { fill, edge } = SPECIES[centre];
  return picture(
    "flower",
    corolla(petals),
    svg("circle", { r: 21.5, cy: 1.5, fill: SPECIES[petals].edge, opacity: 0.45 }),
    svg("circle", { r: 19.5, fill, stroke: edge, "stroke-width": 1.8 }),
    svg("path", {
      d: "M-15-6A16 16 0 0 1-6-15",
      fill: "none",
      stroke: "#fff",
      "stroke-width": 2,
      opacity: 0.55,
    }),
    symbol(centre, "scale(1.1)"),
  );
}

/** @param {Colour} colour */
export function dieFace(colour) {
  const { fill, edge } = SPECIES[colour];
  return picture(
    "face",
    shape("M-49-49H49V49H-49Z", "#fff6dd"),
    svg("circle", { r: 40, fill, stroke: edge, "stroke-width": 2.5 }),
    symbol(colour, "scale(2.4)"),
  );
}

/**
 * A bee in a jersey with its seat's number. The jersey takes the current colour.
 * @param {number} seat
 */
export function bee(seat) {
  const numeral = {
    x: -5,
    y: 25,
    fill: "#fff",
    "font-size": 36,
    "font-weight": 800,
    "text-anchor": "middle",
  };
  const body = "M-40 12A35 28 0 1 1 30 12A35 28 0 1 1-40 12Z";
  return picture(
    "bee",
    svg(
      "g",
      { class: "wings" },
      shape("M-6-12C-34-14-44-40-28-43C-14-45-6-28-6-12Z", "#d9f1ff", OUTLINE, 2.5),
      shape("M-4-12C-16-30-10-49 3-47C17-44 10-24-4-12Z", "#f4fbff", OUTLINE, 2.5),
    ),
    shape("M-38 7-49 14-38 19Z", OUTLINE, OUTLINE, 2),
    shape(body, FUR),
    shape("M-29-8Q-37 12-29 32L-22 36Q-30 12-22-12Z", OUTLINE),
    shape("M-20-13Q-5-19 12-12.5V36.5Q-5 43-20 37Q-27 12-20-13Z", "currentColor"),
    shape(body, "none", OUTLINE, 3),
    shape("M26-14Q24-26 18-29M35-13Q38-24 44-26", "none", OUTLINE, 2.5),
    svg("circle", { cx: 18, cy: -29, r: 3.5, fill: OUTLINE }),
    svg("circle", { cx: 44, cy: -26, r: 3.5, fill: OUTLINE }),
    svg("circle", { cx: 29, cy: 4, r: 19, fill: FUR, stroke: OUTLINE, "stroke-width": 3 }),
    svg("circle", { cx: 21, cy: 10, r: 4, fill: "#f58a5c" }),
    svg("ellipse", { cx: 27, cy: 0, rx: 2.8, ry: 4, fill: OUTLINE }),
    svg("ellipse", { cx: 39, cy: 0, rx: 2.6, ry: 4, fill: OUTLINE }),
    shape("M29 10Q34 15 39 9", "none", OUTLINE, 2.2),
    svg("text", numeral, String(seat)),
  );
}

const POT = "M-24-26C-50-6-46 32-24 44H24C46 32 50-6 24-26Z";
const RIM = "M-26-42H26A8 8 0 0 1 26-26H-26A8 8 0 0 1-26-42Z";

/** A honey pot, over the outline that shows while it is yet to be won. */
export function pot() {
  return picture(
    "pot",
    svg("path", { class: "unwon", d: POT + RIM }),
    svg(
      "g",
      { class: "full" },
      shape(POT, "#d97a16", "#6b3a08", 5),
      shape(
        "M-24-26Q-33-18-36-9Q-28-2-22-9C-20 16-4 16-4-4Q2-10 7-3C9 28 25 24 23-6Q30-2 36-9Q33-18 24-26Z",
        "#ffd54a",
      ),
      shape("M-29 8Q-29 22-21 31", "none", "#f6b566", 5),
      shape(RIM, "#ffe9a8", "#6b3a08", 5),
    ),
  );
}

/** Marks a tile that nothing could have beaten. */
export function crown() {
  return picture("crown", shape("M-36 30-44-24-20-2 0-36 20-2 44-24 36 30Z", FUR, OUTLINE, 7));
}
