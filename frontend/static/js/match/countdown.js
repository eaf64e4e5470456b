/** The time left for a decision, as seconds and as a bar. */

import { find, set } from "../dom.js";
import { asClock } from "../language.js";

/** @import { State } from "../types.js" */

const URGENT_MS = 3000;
const STEP_MS = 100;
let timer = 0;

/** @param {State} state */
export function showCountdown({ ms_left: startMs, ms_total: totalMs, status, clock_rate: rate }) {
  const seconds = find("#seconds");
  const bar = find("#time-bar");
  const shownAt = performance.now();
  clearInterval(timer);

  function draw() {
    const leftMs = Math.max(0, (startMs ?? 0) - (performance.now() - shownAt));
    const text = (leftMs >= 60_000 ? asClock : String)(Math.ceil(leftMs / 1000));
    seconds.textContent = startMs === null ? "" : text;
    // A decision that is short from the start, such as a forced move, is no cause for alarm.
    const isUrgent = (totalMs ?? 0) * rate > 2.5 * URGENT_MS && leftMs * rate < URGENT_MS;
    set(seconds, { "data-urgent": isUrgent });
    bar.style.scale = `${totalMs ? leftMs / totalMs : 0} 1`;
    if (!leftMs) clearInterval(timer);
  }

  if (startMs && status !== "paused") timer = setInterval(draw, STEP_MS);
  draw();
}
