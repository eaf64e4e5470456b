/** Everything that the board says: prompts, the log, labels and the practice. */

import { counted } from "../../js/language.js";

/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").State} State */
/** @typedef {import("../../js/types.js").Happening} Happening */
/** @typedef {(seat: number) => string} Name */

const SAND = ["", "¼", "½", "¾"];

/** @type {Record<string, string>} */
const ENDINGS = {
  last_token: "That was the last token of its colour, so the garden closes.",
  time_limit: "Fifteen minutes are up, so the garden closes.",
  turn_limit: "That was the last turn, so the garden closes.",
  last_lap: "That was the last lap, so the garden closes.",
};

const OFFERS = {
  claim: "Claim",
  check: "Check",
  aim: "Move a bird to",
  chosen: "Cancel the move to",
  fly: "Move the bird from",
  planned: "Cancel your next move at",
};

/** @param {number} count */
const inPoints = (count) => counted(count, "{n} point", "{n} points");

/** @param {number} ms */
function clock(ms) {
  const seconds = Math.ceil(Math.abs(ms) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {number} ms */
function printed(ms) {
  return ms < 60_000 ? `${ms / 1000} s` : `${ms / 60_000} min`;
}

/** @param {number} quarters */
function sand(quarters) {
  return SAND[quarters] ? `up to ${SAND[quarters]} left` : "over ¾ left";
}

/**
 * @param {View} view
 * @param {number} index
 */
export function plateText(view, index) {
  const { colour, elapsed_ms, left_ms } = view.flowers[index];
  if (left_ms !== undefined) return `${left_ms > 0 ? "" : "+"}${clock(left_ms)}`;
  return elapsed_ms === undefined ? printed(view.colours[colour].printed_ms) : clock(elapsed_ms);
}

/**
 * @param {View} view
 * @param {number} index
 * @param {import("./moves.js").Offer} offer
 * @param {Name} name
 */
export function flowerLabel(view, index, offer, name) {
  const { colour, bird, elapsed_ms, left_ms } = view.flowers[index];
  const { points, printed_ms, range_ms } = view.colours[colour];
  const number = index - view.flowers.findIndex((flower) => flower.colour === colour) + 1;
  return [
    `${offer ? OFFERS[offer] : ""} ${colour} flower ${number}`.trim(),
    inPoints(points),
    range_ms ? `runs ${range_ms.map(clock).join(" to ")}` : printed(printed_ms),
    elapsed_ms !== undefined && `${clock(elapsed_ms)} gone`,
    left_ms !== undefined && `${clock(left_ms)} ${left_ms > 0 ? "to go" : "since it ran out"}`,
    bird ? `${name(bird)}’s bird` : "free",
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * @param {import("./view.js").Player} player
 * @param {string} name
 */
export function perchLabel({ birds_in_hand, tokens }, name) {
  const held = Object.entries(tokens).map(([colour, count]) => `${count} ${colour}`);
  return `${name}: ${counted(birds_in_hand, "{n} bird", "{n} birds")} in hand. Tokens: ${held.join(", ") || "none"}`;
}

/**
 * What is said beside a lifted timer. A replay knows the error exactly.
 * @param {Happening} check
 * @param {View} view
 */
export function verdictText(check, { last_check }) {
  const error = last_check && `${(Math.abs(last_check.late_ms) / 1000).toFixed(1)} s`;
  if (check.type === "collected")
    return `Nectar! +${check.points}${error ? `\n${error} late` : ""}`;
  if (error) return `Too early\nby ${error}`;
  return check.quarters_left ? `Too early\n${sand(check.quarters_left)}` : "Not ready";
}

/**
 * A line over the garden, for what the page's prompt cannot know or has no room for.
 * @param {View} view
 * @param {import("./moves.js").Intent} intent
 * @param {boolean} hasPlanned
 */
export function noticeText(view, { moving, target }, hasPlanned) {
  if (hasPlanned) return "Your next move. Tap again to cancel.";
  if (target !== null) return "Which bird flies there?";
  if (moving) return "Where does your bird fly?";
  if (view.phase === "over") return "";
  if (view.last_lap) return "Last lap";
  return view.turns_left === null
    ? ""
    : `${counted(view.turns_left, "{n} turn", "{n} turns")} left`;
}

/**
 * Empty unless a bird is in the way of a tap on this flower.
 * @param {State} state
 * @param {number} flower
 * @param {import("./moves.js").Intent} intent
 * @param {Name} name
 */
export function whyNot({ view, seat }, flower, { moving }, name) {
  const { bird } = view.flowers[flower];
  if (bird === seat) return moving ? "Choose a free flower." : "";
  return bird ? `${name(bird)} has that flower.` : "";
}

/**
 * @param {State} state
 * @param {Name} name
 */
export function prompt({ view, seat }, name) {
  if (view.phase === "countdown") return "Get ready: the timers are about to flip.";
  if (view.mover === null) return "The garden has closed.";
  if (view.mover !== seat) return `${name(view.mover)}’s turn.`;
  return [
    "Check a flower, move a bird or pass.",
    "Claim a flower, check yours or pass.",
    "Claim a flower, or pass.",
  ][view.players[seat - 1].birds_in_hand];
}

/**
 * Passes are left out: most turns are one.
 * @param {Happening} happening
 * @param {Name} name
 */
export function describe({ type, seat, colour, ...facts }, name) {
  switch (type) {
    case "opened":
      return "All thirteen timers are running.";
    case "claimed":
      return `${name(seat)} ${facts.from === null ? "claims" : "moves to"} a ${colour} flower.`;
    case "collected":
      return `${name(seat)} collects ${colour} nectar: ${inPoints(facts.points)}.`;
    case "too_early": {
      const seen = facts.quarters_left ? ` (${sand(facts.quarters_left)})` : "";
      const cost = facts.returned ? ` and returns a ${facts.returned} token` : "";
      return `${name(seat)} checks ${colour} too early${seen}${cost}.`;
    }
    case "closed":
      return ENDINGS[facts.ending];
    default:
      return null;
  }
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function summarize(view, seat) {
  return { score: inPoints(view.players[seat - 1].score), notes: [] };
}

/** @type {(...types: string[]) => (state: State) => boolean} */
const did =
  (...types) =>
  ({ happened, seat }) =>
    happened.some((happening) => types.includes(happening.type) && happening.seat === seat);

/** @type {import("../../js/types.js").Lesson[]} */
export const lessons = [
  {
    text: "Each tube hides a sand timer, and they all start together. Tap a purple flower to send a bird there: its timer runs for 30 seconds.",
    done: did("claimed"),
  },
  {
    text: "Slower flowers pay more, and nobody can take one that you are on. Send your other bird to a blue one: 5 points after a minute.",
    done: did("claimed", "collected"),
  },
  {
    text: "Waiting is part of the game. Pass, or switch on Keep passing.",
    done: did("passed", "collected"),
  },
  {
    text: "Does it feel like 30 seconds since the start? Tap your purple flower to check. Too early costs your lowest token.",
    done: did("collected", "too_early"),
  },
  {
    text: "A timer that pays starts again. Try one more flower: claim it, wait, then check. The match ends when a colour’s tokens run out.",
    done: did("collected", "too_early"),
  },
];
