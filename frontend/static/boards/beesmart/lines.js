/** The counted rows and columns, drawn under the flowers at 100 units a tile. */

import { svg } from "../../js/dom.js";
import { COLUMNS, columnOf, ROWS, rowOf } from "./view.js";

/** @typedef {import("./view.js").Award} Award */

/** @param {Award} award */
function band({ tile, seat }) {
  const across = { x: 2, y: rowOf(tile) * 100 + 2, width: COLUMNS * 100 - 4, height: 96 };
  const down = { x: columnOf(tile) * 100 + 2, y: 2, width: 96, height: ROWS * 100 - 4 };
  const bars = [across, down].map((box) => svg("rect", { ...box, rx: 16 }));
  return svg("g", { class: "band", "data-seat": seat }, ...bars);
}

/**
 * Each seat flies a little off the middle, so that two in one row do not hide each other.
 * @param {Award} award
 */
function trail({ tile, seat }) {
  const offset = 50 + (seat - 3) * 9;
  const across = `M8 ${rowOf(tile) * 100 + offset}H${COLUMNS * 100 - 8}`;
  const down = `M${columnOf(tile) * 100 + offset} 8V${ROWS * 100 - 8}`;
  return svg("path", { class: "trail", "data-seat": seat, d: across + down });
}

/**
 * @param {Award[]} awards
 * @param {Award | undefined} featured
 */
export function drawLines(awards, featured) {
  return svg(
    "svg",
    { viewBox: `0 0 ${COLUMNS * 100} ${ROWS * 100}`, "aria-hidden": "true" },
    ...awards.map((award) => (award === featured ? band(award) : trail(award))),
  );
}
