/** The list of players beside the board. */

import { find, html, set } from "../dom.js";

/** @import { BoardModule, Seat, State } from "../types.js" */

const BUBBLE_MS = 2500;
/** @type {Partial<Record<Seat["status"], string>>} */
const TROUBLE = { away: "away", left: "left", absent: "did not come" };

/** @param {number} seat */
function rowOf(seat) {
  const list = find("#players");
  while (list.children.length < seat) {
    const number = list.children.length + 1;
    list.append(
      html(
        "li",
        { class: "player", "data-seat": number },
        html("span", { class: "seat-mark" }, String(number)),
        html("bdi", { class: "player-name" }),
        html("span", { class: "player-score" }),
        html("span", { class: "player-notes" }),
      ),
    );
  }
  return list.children[seat - 1];
}

/**
 * @param {State} state
 * @param {BoardModule["summarize"]} summarize
 * @param {number[] | null} connected Null where it is not known, as in a replay.
 */
export function showPlayers(state, summarize, connected) {
  for (const { seat, name, is_guest, is_bot, bot_level, status } of state.seats) {
    const row = rowOf(seat);
    const summary = state.view && status !== "absent" ? summarize(state.view, seat) : null;
    const isOffline =
      status === "present" && seat !== state.seat && connected?.includes(seat) === false;
    const trouble = TROUBLE[status] ?? (isOffline && !state.result ? "offline" : "");
    const notes = [
      seat === state.seat && "you",
      status === "expected" && state.status === "waiting" && "on the way",
      ...(summary?.notes ?? []),
      is_guest && seat !== state.seat && "guest",
      is_bot && (bot_level ? `${bot_level} bot` : "bot"),
    ]
      .filter(Boolean)
      .join(" · ");
    set(row, { "data-status": status, "data-asked": state.asked.includes(seat) });
    find(".player-name", row).textContent = name ?? "Open seat";
    find(".player-score", row).textContent = summary?.score ?? "";
    find(".player-notes", row).replaceChildren(
      html("strong", {}, trouble),
      trouble && notes ? " · " : "",
      notes,
    );
  }
}

/**
 * @param {number} seat
 * @param {string} words
 */
export function showBubble(seat, words) {
  const bubble = html("span", { class: "bubble" }, words);
  rowOf(seat).querySelector(".bubble")?.remove();
  rowOf(seat).append(bubble);
  setTimeout(() => bubble.remove(), BUBBLE_MS);
}
