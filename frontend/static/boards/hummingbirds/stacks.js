/** Where tokens are kept: the supply on its shelf, and each player's below their perch. */

import { html, set } from "../../js/dom.js";
import { picture, tokens } from "./art.js";
import { createBird } from "./bird.js";
import { coloursOf } from "./view.js";
import { perchLabel } from "./words.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").ColourName} ColourName */

const TOKENS_TO_A_LAYER = 4;

/**
 * @param {View} view
 * @param {ColourName} colour
 * @param {number} [layers]
 */
export function tokenPicture(view, colour, layers = 1) {
  const drawing = tokens(colour, view.colours[colour].points, layers);
  return picture("hb-token", `-50 -50 100 ${100 + 9 * layers}`, drawing);
}

/**
 * @param {View} view
 * @param {ColourName} colour
 */
function createStack(view, colour) {
  const element = html("span", { class: "hb-stack" });
  let shown = -1;
  return {
    element,
    /** @param {number} count */
    show(count) {
      if (count === shown) return;
      shown = count;
      set(element, { "data-count": count });
      element.replaceChildren(
        tokenPicture(view, colour, Math.ceil(count / TOKENS_TO_A_LAYER)),
        html("span", { class: "hb-count" }, `×${count}`),
      );
    },
  };
}

/** @param {View} view */
export function createShelf(view) {
  const stacks = new Map(coloursOf(view).map((colour) => [colour, createStack(view, colour)]));
  const elements = [...stacks.values()].map((stack) => stack.element);
  const element = html("div", { class: "hb-shelf", role: "img" }, ...elements);
  return {
    element,
    /** @param {ColourName} colour */
    stack: (colour) => stacks.get(colour)?.element ?? element,
    /** @param {View} view */
    show(view) {
      for (const [colour, stack] of stacks) stack.show(view.colours[colour].supply);
      const counts = coloursOf(view).map((colour) => `${view.colours[colour].supply} ${colour}`);
      set(element, { "aria-label": `Tokens left: ${counts.join(", ")}` });
    },
  };
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function createPerch(view, seat) {
  const birds = [createBird(), createBird()];
  const stacks = new Map(coloursOf(view).map((colour) => [colour, createStack(view, colour)]));
  const won = html("span", { class: "hb-won" }, ...[...stacks.values()].map((s) => s.element));
  const element = html(
    "div",
    { class: "hb-perch", role: "img", "data-seat": seat },
    html(
      "span",
      { class: "hb-branch" },
      html("span", { class: "hb-number" }, String(seat)),
      ...birds.map((bird) => bird.element),
    ),
    won,
  );
  return {
    element,
    won,
    birds: birds.map((bird) => bird.element),
    /**
     * @param {View} view
     * @param {(seat: number) => string} name
     */
    show(view, name) {
      const player = view.players[seat - 1];
      for (const [index, bird] of birds.entries()) {
        bird.show(index < player.birds_in_hand ? seat : null);
      }
      for (const [colour, stack] of stacks) stack.show(player.tokens[colour] ?? 0);
      set(element, {
        "aria-label": perchLabel(player, name(seat)),
        "data-mover": view.mover === seat,
        "data-gone": !player.playing,
      });
    },
  };
}
