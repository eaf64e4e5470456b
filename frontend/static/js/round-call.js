/** The last seconds before a round, on whatever page its players have open. */

import { html } from "./dom.js";
import { asClock } from "./language.js";
import { play } from "./sound.js";
import { toast } from "./toast.js";

const TICK_MS = 200;
const PIPS = 5;

let stop = () => {};

export const stopRoundCall = () => stop();

/** @param {import("./socket.js").Message} notice */
export function startRoundCall({ text, path, facts }) {
  stop();
  // The notice may have waited for this page, and this clock may be wrong. `ms_left` bounds both.
  const byOwnClock = Date.parse(facts.starts_at) - Date.now();
  const leftMs = byOwnClock > 0 ? Math.min(byOwnClock, facts.ms_left) : facts.ms_left;
  const endsAt = Date.now() + leftMs;
  // A timer's own role keeps screen readers from announcing every second.
  const figure = html("strong", { role: "timer", "aria-live": "off", id: "round-call" });
  const shown = toast(text, { buttons: [figure], lastsMs: leftMs });
  // The event's own page counts down in its banner, and needs only the sound.
  shown.hidden = path === location.pathname;

  const tick = () => {
    const seconds = Math.ceil((endsAt - Date.now()) / 1000);
    if (seconds <= 0) return stop();
    const written = asClock(seconds);
    if (figure.textContent === written) return;
    figure.textContent = written;
    if (seconds <= PIPS) play([{ hz: 880, ms: 90 }]);
  };
  const timer = setInterval(tick, TICK_MS);
  stop = () => {
    clearInterval(timer);
    shown.remove();
  };
  tick();
}
