/** The referee's side of the story, which is the same in every game. */

import { counted, listed } from "../language.js";

/** @import { Happening, Host, State } from "../types.js" */

const LEFT = {
  resigned: "resigned.",
  away: "was away too long and forfeits.",
  removed: "was taken out of the match.",
};

export const PAUSED = {
  organizer: "The organizer has paused this match. Every clock has stopped.",
  outage: "The server was out of reach, so every clock stopped. Play resumes in a few seconds.",
  event_cut_off:
    "Most players of this event lost their connection, so every clock has stopped. " +
    "Play goes on when they are back.",
  cut_off:
    "Everyone at this table lost their connection, so every clock has stopped. " +
    "Play goes on a few seconds after someone is back.",
  other_match:
    "A player at this table is finishing another match. You are called again when they are free, or after 30 minutes.",
  away: "Nobody is at the table, so the match is waiting.",
};

/**
 * @param {Happening} happening
 * @param {Host["name"]} name
 * @returns {string | null}
 */
export function describe(happening, name) {
  switch (happening.type) {
    case "joined":
      return `${name(happening.seat)} took a seat.`;
    case "extended":
      return "A referee has given latecomers more time.";
    case "started":
      return "The match has started.";
    case "timed_out":
      return `${name(happening.seat)} ran out of time.`;
    case "away":
      return `${name(happening.seat)} is away.`;
    case "back":
      return `${name(happening.seat)} is back.`;
    case "left":
      return `${name(happening.seat)} ${LEFT[/** @type {keyof typeof LEFT} */ (happening.why)]}`;
    case "capped":
      return "Time is up for this round. This lap of turns is the last.";
    case "paused":
      return happening.by?.endsWith("cut_off")
        ? "The match is paused, because the connection was lost."
        : "The match is paused.";
    case "resumed":
      return "Play resumes.";
    case "finished":
      return "The match is over.";
    case "abandoned":
      return "The match was abandoned.";
    default:
      return null;
  }
}

/**
 * What to say when it is not the game's turn to speak.
 * @param {State} state
 * @param {Host["name"]} name
 * @returns {string | null}
 */
export function prompt(state, name) {
  if (state.status === "paused") return "Paused";
  if (state.status === "abandoned") return "The match was abandoned.";
  if (state.status === "waiting") {
    const awaited = state.seats.filter(({ status }) => status === "expected");
    const open = state.seats.filter(({ status }) => status === "open").length;
    if (open) return `Waiting for ${counted(open, "{n} more player", "{n} more players")}`;
    return `Waiting for ${listed(awaited.map(({ seat }) => name(seat)))}`;
  }
  if (!state.result) return null;
  const { places, sides } = state.result;
  const winners = state.seats.filter(({ seat }) => places[seat - 1] === 1);
  if (winners.some(({ seat }) => seat === state.seat)) {
    const isShared = sides.filter(({ place }) => place === 1).length > 1;
    if (sides.length < places.length) return `Your team ${isShared ? "shares the win" : "wins"}!`;
    return isShared ? "You share the win!" : "You win!";
  }
  return `${listed(winners.map(({ seat }) => name(seat)))} ${counted(winners.length, "wins", "win")}.`;
}
