/** Every legal move as a large button. */

import { html, set } from "../../js/dom.js";
import { badge, bee, icon, inline } from "./art.js";
import { groundOf } from "./view.js";
import { labelOf } from "./words.js";

/** @typedef {import("./view.js").Action} Action */
/** @typedef {import("./view.js").State} State */

/**
 * What the buttons and the marks on the loop share. An index counts into the legal moves.
 * @typedef {object} Chooser
 * @property {(index: number) => void} play
 * @property {(index: number | null) => void} light
 * @property {(element: HTMLElement | SVGElement, index: number) => void} lightOnHover
 */

/** More targets than this are set out as a column of numbers for each opponent. */
const MOST_ROWS = 5;
/** @type {Record<string, number>} */
const ARROWS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/**
 * @param {import("./view.js").Host} host
 * @param {Chooser} chooser
 */
export function createChoices(host, chooser) {
  const element = html("div", {
    class: "bc-choices",
    role: "group",
    "aria-label": "Your moves",
    tabindex: -1,
  });
  /** @type {HTMLButtonElement[]} */
  let buttons = [];

  element.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS) || !buttons.length) return;
    event.preventDefault();
    const current = buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    buttons.at((current + ARROWS[event.key]) % buttons.length)?.focus();
  });

  /**
   * @param {State} state
   * @param {Action} action
   * @param {number} index
   */
  function createButton(state, action, index) {
    const { title, detail } = labelOf(action, state.view, host.name);
    const crowded = state.legal.length > MOST_ROWS;
    const button = html("button", {
      type: "button",
      class: "bc-choice",
      "data-move": true,
      "data-choice": index,
      "aria-label": `${title}: ${detail}`,
    });
    if (crowded) {
      const seats = [...new Set(state.legal.map(({ seat }) => seat))].sort();
      button.style.gridColumn = String(seats.indexOf(action.seat) + 1);
      button.append(badge(action.seat), html("b", {}, String(action.space)));
    } else {
      button.append(
        action.type === "move" ? icon(groundOf(action.to)) : inline(bee(action.seat)),
        html("span", {}, html("b", {}, title), " ", html("small", {}, detail)),
      );
    }
    button.addEventListener("click", () => chooser.play(index));
    button.addEventListener(
      "focus",
      () => button.matches(":focus-visible") && chooser.light(index),
    );
    button.addEventListener("blur", () => chooser.light(null));
    chooser.lightOnHover(button, index);
    return button;
  }

  return {
    element,
    /** @param {State} state */
    render(state) {
      // The group holds the focus between turns, and hands it to the next turn's first move.
      const focused = element.contains(document.activeElement);
      if (focused) element.focus({ preventScroll: true });
      buttons = state.legal.map((action, index) => createButton(state, action, index));
      set(element, { "data-crowded": buttons.length > MOST_ROWS });
      element.replaceChildren(...buttons);
      if (focused) buttons[0]?.focus({ preventScroll: true });
    },
  };
}
