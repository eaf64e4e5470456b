/** Places the drawings of pieces.svg and lisbon.svg. */

import { html, svg } from "../../js/dom.js";

/** @typedef {{x: number, y: number}} Point */

/** @param {string} file */
function sheet(file) {
  const address = new URL(file, import.meta.url).href;
  return (/** @type {string} */ name, x = 0, y = 0, scale = 1, className = "") =>
    svg("use", {
      href: `${address}#${name}`,
      transform: `translate(${x} ${y}) scale(${scale})`,
      class: className || null,
    });
}

export const piece = sheet("pieces.svg");
export const sight = sheet("lisbon.svg");

/**
 * A drawing that sits among words, which say the same.
 * @param {...SVGElement} parts
 */
export function inline(...parts) {
  return svg(
    "svg",
    { class: "bc-icon", viewBox: "-28 -28 56 56", "aria-hidden": "true" },
    ...parts,
  );
}

/** @param {string} name */
export function icon(name) {
  return inline(piece(name));
}

/** @param {number} seat */
export function bee(seat) {
  return svg(
    "g",
    { "data-seat": seat },
    svg("g", { class: "bc-wings" }, piece("wings")),
    piece("body"),
    svg("text", { class: "bc-numeral", y: 2 }, String(seat)),
  );
}

/** @param {number} seat */
export function badge(seat) {
  return html("span", { class: "bc-badge", "data-seat": seat }, String(seat));
}

/**
 * @param {Point} point
 * @param {Record<string, string | number>} attributes
 * @param {...SVGElement} children
 */
export function at(point, attributes, ...children) {
  return svg("g", { transform: `translate(${point.x} ${point.y})`, ...attributes }, ...children);
}

/** @param {Point[]} points */
export function line(points) {
  return `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
}
