/** The player's own buttons. They stay in place between turns, so that focus does too. */

import { html, set } from "../../js/dom.js";

/** Long enough to tap a flower instead, and to keep two waiting players from flooding the log. */
const KEEP_PASSING_MS = 900;

/** @param {{pass: () => void, toggleMoving: () => void}} handlers */
export function createControls({ pass, toggleMoving }) {
  const move = html("button", { class: "button", type: "button" }, "Move bird");
  const passNow = html("button", { class: "button primary", type: "button" }, "Pass");
  const keepPassing = html("input", { type: "checkbox", role: "switch" });
  const element = html(
    "div",
    { class: "hb-controls" },
    passNow,
    html("label", { class: "hb-switch" }, keepPassing, "Keep passing"),
    move,
  );
  let mayPass = false;
  let clockRate = 1;
  let passing = 0;

  function schedulePass() {
    clearTimeout(passing);
    if (mayPass && keepPassing.checked) passing = setTimeout(pass, KEEP_PASSING_MS / clockRate);
  }

  function stopPassing() {
    keepPassing.checked = false;
    schedulePass();
  }

  passNow.addEventListener("click", pass);
  keepPassing.addEventListener("change", schedulePass);
  move.addEventListener("click", () => {
    stopPassing();
    if (move.hasAttribute("data-move")) toggleMoving();
  });

  return {
    element,
    stopPassing,
    /**
     * @param {import("./view.js").State} state
     * @param {import("../../js/types.js").Action[]} legal
     * @param {boolean} moving
     */
    show(state, legal, moving) {
      element.hidden = state.seat === null;
      mayPass = legal.length > 0;
      clockRate = state.clock_rate;
      const mayMove = legal.some((action) => "from" in action);
      set(passNow, { "data-move": mayPass, "aria-disabled": String(!mayPass) });
      set(move, {
        "data-move": mayMove,
        "aria-disabled": String(!mayMove),
        "aria-pressed": String(moving),
      });
      schedulePass();
    },
  };
}
