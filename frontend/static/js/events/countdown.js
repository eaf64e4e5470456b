/** Runs the countdowns that `{% countdown %}` writes, including those that a refresh brings. */

import { asClock, counted } from "../language.js";

const TICK_MS = 250;

/** @type {WeakMap<Element, {leftMs: number, end: number}>} */
const known = new WeakMap();

/** @param {number} seconds */
function spell(seconds) {
  if (seconds <= 0) return "a moment";
  const days = Math.floor(seconds / 86_400);
  const hours = Math.floor(seconds / 3600) % 24;
  const minutes = Math.floor(seconds / 60) % 60;
  if (days) return `${counted(days, "{n} day", "{n} days")} ${hours} h`;
  if (hours) return `${hours} h ${minutes} min`;
  // A figure such as 23:00 reads as a time of day.
  if (minutes >= 10) return `${minutes} minutes`;
  return asClock(seconds);
}

export function tick() {
  // Unlike `performance.now()`, this keeps running while a phone sleeps.
  const now = Date.now();
  for (const countdown of document.querySelectorAll("[data-left-ms]")) {
    const leftMs = Number(countdown.getAttribute("data-left-ms"));
    const before = known.get(countdown);
    // A refresh gives an element a new time without replacing it.
    const end = before?.leftMs === leftMs ? before.end : now + leftMs;
    known.set(countdown, { leftMs, end });
    const text = spell(Math.ceil((end - now) / 1000));
    if (countdown.textContent !== text) countdown.textContent = text;
  }
}

tick();
setInterval(tick, TICK_MS);
document.addEventListener("htmx:afterSwap", tick);
