/** The grid of flowers: what each tile shows, and how the keyboard moves over it. */

import { html, set } from "../../js/dom.js";
import { animate } from "../../js/motion.js";
import { crown, flower } from "./art.js";
import { drawLines } from "./lines.js";
import { COLUMN_LETTERS, COLUMNS, columnOf, featuredAward, ROWS, rowOf, tileName } from "./view.js";
import { matches } from "./words.js";

/** @typedef {import("./view.js").State} State */
/** @typedef {import("./intent.js").Intent} Intent */

export const TALLY_STEP_MS = 130;

/**
 * Arrows wrap round, and a column's letter or a row's number jumps there: this is a race.
 * @param {number} tile
 * @param {string} key
 * @returns {number | undefined}
 */
function tileAfterKey(tile, key) {
  const [row, column] = [rowOf(tile), columnOf(tile)];
  /** @type {(row: number, column: number) => number} */
  const at = (r, c) => ((r + ROWS) % ROWS) * COLUMNS + ((c + COLUMNS) % COLUMNS);
  if (/^[a-f]$/i.test(key)) return at(row, COLUMN_LETTERS.indexOf(key.toUpperCase()));
  if (/^[1-5]$/.test(key)) return at(Number(key) - 1, column);
  return {
    ArrowLeft: at(row, column - 1),
    ArrowRight: at(row, column + 1),
    ArrowUp: at(row - 1, column),
    ArrowDown: at(row + 1, column),
    Home: at(row, 0),
    End: at(row, COLUMNS - 1),
  }[key];
}

/** @param {number} tile */
function createTile(tile) {
  const bloom = html("span", { class: "bloom" });
  const tally = html("span", { class: "tally", "aria-hidden": "true" });
  const perch = html("span", { class: "perch" });
  const button = html("button", { type: "button", class: "tile", "data-tile": tile });
  button.append(bloom, crown(), tally, perch);
  const cell = html("div", { role: "gridcell" }, button);
  if (rowOf(tile) === 0) cell.dataset.column = COLUMN_LETTERS[columnOf(tile)];
  if (columnOf(tile) === 0) cell.dataset.row = String(rowOf(tile) + 1);
  return { cell, button, bloom, tally, perch };
}

/**
 * @param {State} state
 * @param {number} tile
 * @param {import("../../js/types.js").Host["name"]} name
 */
function label({ view }, tile, name) {
  const [petals, centre] = view.tiles[tile];
  const bee = [...view.bees, ...view.claims].find((spot) => spot.tile === tile);
  const parts = [`${tileName(tile)}: ${petals} petals, ${centre} centre`];
  if (bee) parts.push(`${name(bee.seat)}'s bee`);
  else if (view.lost.includes(tile)) parts.push("taken");
  if (view.count?.best_tiles.includes(tile)) {
    parts.push(`best with ${matches(view.count.best_matches)}`);
  }
  return parts.join(", ");
}

/**
 * @param {Intent} intent
 * @param {import("../../js/types.js").Host["name"]} name
 */
export function createMeadow(intent, name) {
  const tiles = Array.from({ length: ROWS * COLUMNS }, (_, tile) => createTile(tile));
  const grid = html("div", { role: "grid", "aria-label": "Meadow" });
  for (let row = 0; row < ROWS; row++) {
    const cells = tiles.slice(row * COLUMNS, (row + 1) * COLUMNS).map(({ cell }) => cell);
    grid.append(html("div", { role: "row" }, ...cells));
  }
  const lines = html("div", { class: "lines" });
  let cursor = 2 * COLUMNS + 2;
  let linesDrawn = "";

  /** The grid is one Tab stop, which is a move whenever there is one. */
  function markTabStop() {
    const firstMove = tiles.findIndex((_, tile) => intent.isMove(tile));
    const stop = intent.isMove(cursor) || firstMove < 0 ? cursor : firstMove;
    for (const [tile, { button }] of tiles.entries()) button.tabIndex = tile === stop ? 0 : -1;
  }

  for (const [tile, { button }] of tiles.entries()) {
    button.addEventListener("click", () => intent.tap(tile));
    button.addEventListener("focus", () => {
      cursor = tile;
      markTabStop();
    });
    button.addEventListener("keydown", (event) => {
      const next = tileAfterKey(tile, event.key);
      if (next === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      tiles[next].button.focus();
    });
  }

  /** @param {State} state */
  function draw(state) {
    const { view } = state;
    const featured = featuredAward(state);
    const swapping = intent.choosing === "swap" || intent.choosing === "plan";
    for (const [tile, { button, bloom, tally }] of tiles.entries()) {
      const colours = view.tiles[tile];
      if (bloom.dataset.flower !== `${colours}`) {
        bloom.dataset.flower = `${colours}`;
        bloom.replaceChildren(flower(...colours));
      }
      set(button, {
        "aria-label": label(state, tile, name),
        "aria-disabled": swapping || intent.isMove(tile) ? null : "true",
        "aria-pressed": intent.picked.includes(tile) && "true",
        "data-move": intent.isMove(tile),
        "data-lost": view.lost.includes(tile),
        "data-faded": !!view.count && !colours.some((colour) => colour === view.colour),
        "data-best": view.count?.best_tiles.includes(tile),
      });
      const position = featured?.matches.indexOf(tile) ?? -1;
      tally.textContent = position < 0 ? "" : String(position + 1);
      set(tally, { "data-seat": featured?.seat });
    }
    markTabStop();
    const wanted = JSON.stringify([view.count, featured?.seat]);
    if (wanted !== linesDrawn) lines.replaceChildren(drawLines(view.count?.awards ?? [], featured));
    linesDrawn = wanted;
  }

  /** @param {State} state */
  function playCount(state) {
    const rate = state.clock_rate;
    animate(lines, [{ opacity: 0 }, { opacity: 1 }], { duration: 300 }, rate);
    for (const [position, tile] of (featuredAward(state)?.matches ?? []).entries()) {
      const timing = { duration: 300, delay: position * TALLY_STEP_MS };
      const { tally, bloom } = tiles[tile];
      const pop = [{ scale: 0 }, { scale: 1.4 }, { scale: 1 }];
      animate(tally, pop, { ...timing, fill: "backwards" }, rate);
      animate(bloom, [{ scale: 1 }, { scale: 1.2, rotate: "12deg" }, { scale: 1 }], timing, rate);
    }
  }

  /**
   * @param {number[]} pair
   * @param {number} rate
   */
  function playSwap([first, second], rate) {
    for (const [to, from] of [
      [first, second],
      [second, first],
    ]) {
      const [here, there] = [to, from].map((tile) => tiles[tile].cell.getBoundingClientRect());
      const translate = `${there.x - here.x}px ${there.y - here.y}px`;
      const path = [
        { translate, rotate: "-180deg", zIndex: 5 },
        { scale: 1.35 },
        { translate: "0 0", rotate: "0deg", zIndex: 5 },
      ];
      animate(tiles[to].bloom, path, { duration: 650 }, rate);
      const glow = { background: "var(--honey)" };
      animate(tiles[to].button, [glow, { ...glow, offset: 0.5 }, {}], { duration: 1600 }, rate);
    }
  }

  /**
   * @param {number} tile
   * @param {number} rate
   */
  function playLoss(tile, rate) {
    const shake = [0, -16, 14, -8, 0].map((degrees) => ({ rotate: `${degrees}deg` }));
    animate(tiles[tile].bloom, shake, { duration: 400 }, rate);
  }

  return {
    element: html("div", { class: "meadow" }, html("div", { class: "bed" }, grid, lines)),
    draw,
    playCount,
    playSwap,
    playLoss,
    focus: () => tiles[cursor].button.focus(),
    /** @param {number} tile */
    perch: (tile) => tiles[tile].perch,
  };
}
