/** The pieces. Each colour also has its own shape of petal and wears its points. */

import { set, svg } from "../../js/dom.js";

/** @typedef {import("./view.js").ColourName} ColourName */

const ROUND = "M0 0C-26-14-22-39 0-39S26-14 0 0Z";
const FRINGED = "M0 0-13-31-9-39-4-35 0-42 4-35 9-39 13-31Z";
const HEART = "M0 0C-30-18-21-46-5-40L0-35 5-40C21-46 30-18 0 0Z";
const RAY = "M0 0C-11-17-9-32 0-42 9-32 11-17 0 0Z";
const LANCE = "M0 0C-20-14-13-32 0-44 13-32 20-14 0 0Z";
const CUP = "M0 0C-26-20-19-37-7-39L0-44 7-39C19-37 26-20 0 0Z";
const LEAF = "M0 0C-3-17 9-29 29-30 29-11 17 0 0 0Z";
const UPPER_BULB = "M-13-26C-13-9-3-6-1.5 0H1.5C3-6 13-9 13-26Z";
const LOWER_BULB = "M-13 26C-13 9-3 6-1.5 0H1.5C3 6 13 9 13 26Z";
const BULB_HEIGHT = 26;

const SPECIES = {
  purple: { petal: ROUND, count: 5, pale: "#d3b4f7", main: "#a36fe3", deep: "#6a3aa8" },
  blue: { petal: FRINGED, count: 8, pale: "#b2dcff", main: "#55a5f5", deep: "#2363b5" },
  pink: { petal: HEART, count: 5, pale: "#ffd6e7", main: "#f892bd", deep: "#c24680" },
  yellow: { petal: RAY, count: 12, pale: "#ffeb99", main: "#fcc92b", deep: "#bd7f06" },
  white: { petal: LANCE, count: 6, pale: "#ffffff", main: "#f1f0e8", deep: "#8b90a3" },
  red: { petal: CUP, count: 7, pale: "#ff8f7d", main: "#e83a3a", deep: "#9c1626" },
};

/**
 * @param {string} d
 * @param {string} fill
 * @param {import("../../js/dom.js").Attributes} [more]
 */
function shape(d, fill, more = {}) {
  return svg("path", { d, fill, ...more });
}

/**
 * A flower head, about 88 wide, around the origin.
 * @param {ColourName} colour
 * @param {number} points
 * @param {number} [heart] The radius of its centre.
 */
export function bloom(colour, points, heart = 15) {
  const { petal, count, pale, main, deep } = SPECIES[colour];
  /** @type {(fill: string, turn: number, scale: number) => SVGElement[]} */
  const ring = (fill, turn, scale) =>
    Array.from({ length: count }, (_, index) => {
      const angle = Math.round(((index + turn) * 360) / count);
      return shape(petal, fill, { transform: `rotate(${angle}) scale(${scale})` });
    });
  const size = heart * 1.15;
  return svg(
    "g",
    { "stroke-linejoin": "round" },
    svg("g", { stroke: deep, "stroke-width": 1.3 }, ...ring(deep, 0.5, 0.86), ...ring(main, 0, 1)),
    ...ring(pale, 0, 0.68),
    svg("circle", { r: heart, fill: "#fff6d8", stroke: deep, "stroke-width": 2 }),
    svg(
      "text",
      {
        y: (size * 0.36).toFixed(1),
        fill: "#3a2708",
        "text-anchor": "middle",
        "font-size": size,
        "font-weight": 800,
      },
      String(points),
    ),
  );
}

/**
 * The tube that hides a timer: 64 high, standing on the origin.
 * @param {ColourName} colour
 */
export function tube(colour) {
  const { pale, main, deep } = SPECIES[colour];
  const outline = { stroke: deep, "stroke-width": 1.4 };
  return svg(
    "g",
    {},
    svg(
      "g",
      { class: "hb-tube" },
      shape("M-19-64H19V-3Q0 5-19-3Z", main, outline),
      shape("M9-62H18.3V-3.5Q14-1.5 9-.5Z", deep, { opacity: 0.3 }),
      svg("rect", { x: -14, y: -56, width: 5, height: 48, rx: 2.5, fill: pale }),
      svg("rect", { x: -22, y: -68, width: 44, height: 9, rx: 4, fill: pale, ...outline }),
    ),
    shape(LEAF, "#2f8a4b", { transform: "translate(-14 1) scale(-1 .8)" }),
    shape(LEAF, "#3fa35a", { transform: "translate(13 2) scale(.95 .7)" }),
    shape(LEAF, "#6cc26a", { transform: "translate(-6 3) rotate(-22) scale(-.7 .45)" }),
  );
}

/**
 * A sand timer, 62 high, around the origin.
 * @param {ColourName} colour
 */
export function hourglass(colour) {
  const { main, deep } = SPECIES[colour];
  const sand = colour === "white" ? deep : main;
  // A nested <svg> crops its content, and unlike a clip path it needs no id.
  const upper = svg("svg", {}, shape(UPPER_BULB, sand));
  const lower = svg("svg", {}, shape(LOWER_BULB, sand));
  const trickle = svg("path", { d: "M0 0V26", stroke: sand, "stroke-width": 1.6 });
  const element = svg(
    "g",
    { class: "hb-glass" },
    shape(UPPER_BULB + LOWER_BULB, "#fbfeff"),
    upper,
    lower,
    trickle,
    shape(UPPER_BULB + LOWER_BULB, "none", { stroke: "#4a5568", "stroke-width": 1.3 }),
    ...[-31, 26].map((y) => svg("rect", { x: -16, y, width: 32, height: 5, rx: 2.5, fill: deep })),
  );
  /** @type {(sand: SVGElement, floor: number, share: number) => void} */
  const fill = (sand, floor, share) => {
    const height = BULB_HEIGHT * share;
    const y = floor - height;
    set(sand, { x: -14, y, width: 28, height, viewBox: `-14 ${y} 28 ${height}` });
  };
  /** @param {number | null} left The share of the sand still to fall; null shows only a trickle. */
  function pour(left) {
    fill(upper, 0, left ?? 0);
    fill(lower, BULB_HEIGHT, left === null ? 0 : (1 - left) * 0.8);
    set(trickle, { opacity: left === 0 ? 0 : 1 });
  }
  pour(null);
  return { element, pour };
}

/**
 * A stack of nectar tokens. The top one is around the origin, and each adds `step` below it.
 * @param {ColourName} colour
 * @param {number} points
 * @param {number} [count]
 * @param {number} [step]
 */
export function tokens(colour, points, count = 1, step = 9) {
  const { pale, main, deep } = SPECIES[colour];
  const edges = Array.from({ length: count }, (_, index) =>
    svg("circle", { cy: (count - index) * step, r: 47, fill: index % 2 ? pale : main }),
  );
  return svg(
    "g",
    {},
    svg("g", { stroke: deep, "stroke-width": 3 }, ...edges, svg("circle", { r: 47, fill: pale })),
    bloom(colour, points, 28),
  );
}

/** A hummingbird in `currentColor`, 100 by 90, facing left. Its wings are drawn apart. */
export function birdBody() {
  const outline = { stroke: "#fffaf0", "stroke-width": 3, "paint-order": "stroke" };
  const body =
    "M26 35C25 22 42 16 50 27 55 35 70 42 76 64L92 80 79 77 80 89 66 72C44 71 33 58 32 45Z";
  return svg(
    "g",
    { "stroke-linejoin": "round" },
    shape("M28 32Q13 36 1 46 15 40 30 38Z", "#2c2530", { ...outline, "stroke-width": 1.5 }),
    shape(body, "currentColor", outline),
    shape("M76 64 92 80 79 77 80 89 66 72Q74 71 76 64Z", "#000", { opacity: 0.28 }),
    shape("M33 49Q40 50 44 46C47 59 55 67 66 72 47 71 36 61 33 49Z", "#fff3dc"),
    shape("M28 38Q38 37 45 43 42 52 33 51 32 43 28 38Z", "#ffc531"),
    shape("M31 27Q38 20 46 26 38 24 31 27Z", "#fff", { opacity: 0.55 }),
    svg("circle", { cx: 37, cy: 32, r: 4, fill: "#fff" }),
    svg("circle", { cx: 36.4, cy: 32.2, r: 2.5, fill: "#1d1720" }),
  );
}

export function birdWings() {
  const near = "M52 42C55 20 74 6 98 5 96 13 92 16 89 18 89 25 84 28 80 29 79 37 70 47 62 50Z";
  return svg(
    "g",
    { stroke: "#fffaf0", "stroke-width": 1.5, "stroke-linejoin": "round" },
    shape("M50 40C45 22 52 8 66 1 71 16 68 33 60 46Z", "currentColor", { opacity: 0.6 }),
    shape(near, "currentColor"),
    shape("M60 39Q72 23 88 18M62 43Q70 33 80 29", "none", { opacity: 0.6 }),
  );
}

/**
 * A drawing that says nothing to a screen reader.
 * @param {string} className
 * @param {string} viewBox
 * @param {...SVGElement} parts
 */
export function picture(className, viewBox, ...parts) {
  return svg("svg", { class: className, viewBox, "aria-hidden": "true" }, ...parts);
}
