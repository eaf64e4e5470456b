/** The players' shelves of honey, and their bees, which fly between a shelf and a flower. */

import { html, set } from "../../js/dom.js";
import { animate } from "../../js/motion.js";
import { bee, pot } from "./art.js";
import { pots } from "./words.js";

/** @typedef {import("./view.js").State} State */

export const POUR_AFTER_MS = 900;
const FLIGHT_MS = 260;

/**
 * @param {number} seat
 * @param {number} goal
 */
function createShelf(seat, goal) {
  const found = html("span", { class: "found" });
  const flier = html("span", { class: "flier", "data-seat": seat, "aria-hidden": "true" });
  flier.append(bee(seat), found);
  const home = html("span", { class: "home" }, html("span", {}, String(seat)));
  const owner = html("span", { class: "owner" });
  const gain = html("span", { class: "gain" });
  const jars = Array.from({ length: goal }, pot);
  const element = html("div", { class: "shelf", role: "img", "data-seat": seat });
  element.append(home, owner, html("span", { class: "pots" }, ...jars), gain);
  return { element, flier, found, home, owner, gain, jars };
}

/**
 * Moves an element at once, and draws it arriving from where it was.
 * @param {HTMLElement} flier
 * @param {HTMLElement} perch
 * @param {number | null} rate Null for no motion.
 */
function fly(flier, perch, rate) {
  if (flier.parentElement === perch) return;
  const from = flier.getBoundingClientRect();
  for (const flight of flier.getAnimations()) flight.cancel();
  perch.append(flier);
  if (rate === null || !from.width) return;
  const to = flier.getBoundingClientRect();
  const [dx, dy] = [from.x - to.x, from.y - to.y];
  const path = [
    { translate: `${dx}px ${dy}px`, scale: from.width / to.width },
    { translate: `${dx / 2}px ${dy / 2 - to.height / 2}px`, scale: 1.4, rotate: "-14deg" },
    { translate: "0 0", scale: 1 },
  ];
  animate(flier, path, { duration: FLIGHT_MS, easing: "ease-out" }, rate);
  const flap = [{ scale: "1 1" }, { scale: "1 0.55" }, { scale: "1 1" }];
  const wings = flier.querySelector(".wings");
  if (wings) animate(wings, flap, { duration: 90, iterations: 8 }, rate);
}

/**
 * @param {(tile: number) => HTMLElement} perchOn
 * @param {import("../../js/types.js").Host["name"]} name
 */
export function createHive(perchOn, name) {
  const element = html("div", { class: "hive" });
  /** @type {ReturnType<typeof createShelf>[]} */
  let shelves = [];

  /**
   * @param {State} state
   * @param {number | undefined} landing The tile that the viewer has just tapped.
   * @param {boolean} moving
   */
  function draw(state, landing, moving) {
    const { view } = state;
    if (!shelves.length) {
      shelves = view.pots.map((_, index) => createShelf(index + 1, view.goal));
      element.append(...shelves.map((shelf) => shelf.element));
      element.dataset.shelves = String(shelves.length);
    }
    for (const [index, shelf] of shelves.entries()) {
      const seat = index + 1;
      const own = seat === state.seat;
      const award = view.count?.awards.find((item) => item.seat === seat);
      set(shelf.element, {
        "aria-label": `${name(seat)}: ${view.pots[index]} of ${pots(view.goal)}`,
        "data-own": own,
        "data-gone": !view.playing.includes(seat),
      });
      shelf.owner.textContent = name(seat);
      shelf.gain.textContent = award?.pots ? `+${award.pots}` : "";
      shelf.found.textContent = award ? String(award.matches.length) : "";
      for (const [count, jar] of shelf.jars.entries()) {
        set(jar, { "data-full": count < view.pots[index] });
      }
      const spot = [...view.bees, ...view.claims].find((item) => item.seat === seat);
      const tile = spot?.tile ?? (own ? landing : undefined);
      const perch = tile === undefined ? shelf.home : perchOn(tile);
      fly(shelf.flier, perch, moving ? state.clock_rate : null);
    }
  }

  /**
   * Carries each pot that was won from the bee's flower to its shelf.
   * @param {State} state
   */
  function playPayout({ view, clock_rate }) {
    for (const { seat, tile, pots: won } of view.count?.awards ?? []) {
      const total = view.pots[seat - 1];
      const from = perchOn(tile).getBoundingClientRect();
      for (const [order, jar] of shelves[seat - 1].jars.slice(total - won, total).entries()) {
        const to = jar.getBoundingClientRect();
        const translate = `${from.x - to.x}px ${from.y - to.y}px`;
        const path = [
          { translate, scale: 0 },
          { translate, scale: from.width / to.width, offset: 0.3 },
          { translate: "0 0", scale: 1 },
        ];
        const delay = POUR_AFTER_MS + order * 160;
        animate(jar, path, { duration: 900, delay, fill: "backwards" }, clock_rate);
      }
    }
  }

  return { element, draw, playPayout };
}
