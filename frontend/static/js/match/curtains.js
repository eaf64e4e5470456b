/** The panels over the board: before the start, in a pause, and after the end. */

import { find, html } from "../dom.js";
import { refresh } from "../live.js";
import { animate } from "../motion.js";
import { play } from "../sound.js";
import { PAUSED } from "./words.js";

/** @import { State } from "../types.js" */

/** The last move is left to play out before the result covers it. */
const LAST_LOOK_MS = 2200;
const FANFARE = [523, 659, 784, 1047].map((hz, step) => ({ hz, ms: 420, after: step * 140 }));
const CLOSE = [440, 392].map((hz, step) => ({ hz, ms: 380, after: step * 200, volume: 0.35 }));

/** @param {State} state */
export const hasEnded = (state) => state.status === "finished" || state.status === "abandoned";

/** @param {State} state */
export const myStatus = (state) => (state.seat ? state.seats[state.seat - 1].status : null);

/** @param {boolean} shown */
export function showResult(shown) {
  find("#ended").hidden = !shown;
  find("#show-result").hidden = shown;
  find(shown ? "#ended-card" : "#show-result").focus();
  if (shown) refresh();
}

export function wireCurtains() {
  find("#keep-watching").addEventListener("click", () => {
    find("#gone").hidden = true;
  });
  find("#hide-result").addEventListener("click", () => showResult(false));
  find("#show-result").addEventListener("click", () => showResult(true));
}

/**
 * @param {State} state
 * @param {State | null} before The last state that was shown, however long ago.
 */
export function showCurtains(state, before) {
  find("#waiting").hidden = state.status !== "waiting";
  const hasRoom = state.seats.some(({ status }) => status === "open");
  document.querySelector("#join")?.toggleAttribute("hidden", !hasRoom);
  if (state.status === "waiting" && state.seq !== before?.seq) refresh();
  const isOut = ["left", "absent"].includes(myStatus(state) ?? "") && !hasEnded(state);
  if (!isOut || !before || myStatus(before) !== myStatus(state)) find("#gone").hidden = !isOut;
  showPause(state, before);
  if (!hasEnded(state)) return;
  if (before && hasEnded(before)) refresh();
  else if (!before?.view) showResult(true);
  else {
    const wasLeft = state.happened.some(({ type }) => type === "left");
    const stage = find("#stage"); // The next match may take its place meanwhile.
    const waitMs = wasLeft ? 0 : LAST_LOOK_MS / state.clock_rate;
    setTimeout(() => stage.isConnected && celebrate(state), waitMs);
  }
}

/**
 * @param {State} state
 * @param {State | null} before
 */
function showPause(state, before) {
  const isAway = myStatus(state) === "away" && !hasEnded(state);
  find("#paused").hidden = !isAway && !state.paused_by;
  if (state.paused_by === "organizer" && before?.paused_by !== "organizer") refresh();
  find("#back").hidden = !isAway;
  find("#paused-title").textContent = isAway ? "Are you still there?" : "Paused";
  let reason = state.paused_by ? PAUSED[state.paused_by] : "";
  if (isAway && !state.paused_by) {
    reason = find("#stage").hasAttribute("data-at-stake")
      ? "You missed three moves in a row. After a minute away, you forfeit."
      : "You missed three moves in a row, so an easy bot is keeping your seat.";
  }
  find("#paused-reason").textContent = reason;
}

/** @param {State} state */
function celebrate(state) {
  showResult(true);
  const hasWon = state.seat !== null && state.result?.places[state.seat - 1] === 1;
  play(hasWon ? FANFARE : CLOSE);
  if (!hasWon) return;
  for (let index = 0; index < 40; index++) {
    const petal = html("span", { class: "petal", "data-seat": (index % 5) + 1 });
    find(".board-frame").append(petal);
    const [x, y] = [(Math.random() - 0.5) * 620, -90 - Math.random() * 240];
    const flight = animate(
      petal,
      [
        { translate: "0 0", easing: "ease-out" },
        { translate: `${x * 0.7}px ${y}px`, opacity: 1, offset: 0.3, easing: "ease-in" },
        { translate: `${x}px ${y + 480}px`, rotate: `${x * 3}deg`, opacity: 0 },
      ],
      { duration: 1800 + Math.random() * 900, easing: "linear" },
      state.clock_rate,
    );
    if (flight) flight.onfinish = () => petal.remove();
    else petal.remove();
  }
}
