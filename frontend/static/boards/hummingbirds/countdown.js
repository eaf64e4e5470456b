/** The three seconds counted aloud: before the first flip, and at a player who is stalling. */

import { html, set } from "../../js/dom.js";
import { animate } from "../../js/motion.js";

/** @param {import("../../js/types.js").Host} host */
export function createCountdown(host) {
  const element = html("div", { class: "hb-countdown", "aria-hidden": "true", hidden: true });
  /** @type {number[]} */
  let pending = [];

  /**
   * @param {number} number
   * @param {import("./view.js").State} state
   */
  function count(number, state) {
    if (!element.hidden && element.textContent === String(number)) return;
    element.hidden = false;
    element.textContent = String(number);
    const pop = [{ transform: "scale(1.35)" }, { transform: "scale(1)" }];
    animate(element, pop, { duration: 250, easing: "ease-out" }, state.clock_rate);
    if (element.dataset.for !== "another") {
      host.sound([{ hz: 660, ms: 70, wave: "triangle", volume: 0.3 }]);
    }
  }

  return {
    element,
    /** @param {import("./view.js").State} state */
    show(state) {
      for (const timeout of pending) clearTimeout(timeout);
      pending = [];
      const { ms_left, clock_rate, view } = state;
      const running = state.status === "playing" && ms_left !== null;
      const secondMs = 1000 / clock_rate;
      const mover = view.mover === state.seat ? "you" : "another";
      set(element, { "data-for": view.mover === null ? "all" : mover });
      if (!running || ms_left > 3 * secondMs) element.hidden = true;
      if (!running) return;
      const current = Math.max(1, Math.ceil(ms_left / secondMs));
      pending = [3, 2, 1]
        .filter((number) => number <= current)
        .map((number) => setTimeout(count, ms_left - number * secondMs, number, state));
    },
  };
}
