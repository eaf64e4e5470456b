/** The colour die, which tumbles through the countdown and then shows its face at once. */

import { html, set } from "../../js/dom.js";
import { animate } from "../../js/motion.js";
import { dieFace, SPECIES } from "./art.js";
import { TICK } from "./sounds.js";

/** @typedef {import("./view.js").State} State */

const BEATS = 3;

/** @param {import("../../js/types.js").Host["sound"]} sound */
export function createDie(sound) {
  const colours = /** @type {import("./view.js").Colour[]} */ (Object.keys(SPECIES));
  const faces = colours.map((colour) => html("span", { "data-face": colour }, dieFace(colour)));
  const cube = html("span", { class: "cube" }, ...faces);
  const numeral = html("span", { class: "numeral" });
  const element = html("div", { class: "die", "aria-hidden": "true" }, cube, numeral);
  /** @type {Animation | null} */
  let tumble = null;
  /** @type {number[]} */
  let timers = [];

  /**
   * @param {number} msLeft
   * @param {number} msTotal
   */
  function countDown(msLeft, msTotal) {
    const beatMs = msTotal / BEATS;
    const current = Math.min(BEATS, Math.max(1, Math.ceil(msLeft / beatMs)));
    numeral.textContent = String(current);
    for (let beat = current - 1; beat > 0; beat--) {
      const show = () => {
        numeral.textContent = String(beat);
        sound(TICK);
      };
      timers.push(setTimeout(show, msLeft - beat * beatMs));
    }
  }

  /** @param {State} state */
  function draw({ view, status, ms_left, ms_total, clock_rate }) {
    set(element, { "data-shows": view.colour });
    for (const face of faces) set(face, { "data-up": face.dataset.face === view.colour });
    for (const timer of timers) clearTimeout(timer);
    timers = [];
    numeral.textContent = "";
    if (view.phase === "rolling" && status === "playing" && ms_left !== null && ms_total) {
      const turns = [
        { transform: "scale3d(0.8, 0.8, 0.8) rotateX(-30deg) rotateY(45deg)" },
        { transform: "scale3d(0.8, 0.8, 0.8) rotateX(330deg) rotateY(765deg)" },
      ];
      const timing = { duration: 1500, iterations: Infinity, easing: "linear" };
      tumble ??= animate(cube, turns, timing, clock_rate);
      countDown(ms_left, ms_total);
    } else {
      tumble?.cancel();
      tumble = null;
    }
  }

  /** @param {number} rate */
  function playLanding(rate) {
    animate(element, [{ scale: 1.3 }, { scale: 0.95 }, { scale: 1 }], { duration: 260 }, rate);
  }

  return { element, draw, playLanding };
}
