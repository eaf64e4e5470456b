/** Everything that BeeSmart says. */

import { counted, listed } from "../../js/language.js";
import { SPECIES } from "./art.js";
import { featuredAward, tileName } from "./view.js";

/** @typedef {import("./view.js").State} State */
/** @typedef {import("./view.js").View} View */
/** @typedef {import("./view.js").Award} Award */
/** @typedef {import("./intent.js").Intent} Intent */
/** @typedef {import("../../js/types.js").Host["name"]} Name */

const PLACES = ["1st", "2nd", "3rd"];

/** @param {number} count */
export const pots = (count) => counted(count, "{n} pot", "{n} pots");

/** @param {number} count */
export const matches = (count) => counted(count, "{n} match", "{n} matches");

/** @param {Award} award */
const outcome = (award) =>
  `${matches(award.matches.length)}, ${award.pots ? pots(award.pots) : "no honey"}`;

/** @param {View} view */
export const payout = (view) =>
  view.payout.map((count, index) => `${PLACES[index]}: ${pots(count)}`).join(" · ");

/**
 * @param {State} state
 * @param {Name} name
 */
export function prompt(state, name) {
  const { view, seat, legal } = state;
  if (view.phase === "rolling") return "Get ready: the die is rolling.";
  if (view.phase === "placing") {
    if (!legal.length) return `The colour is ${view.colour}. Waiting for every bee to land.`;
    if (view.lost.length) return "Another bee was quicker. Choose another flower!";
    return `Pick the flower with most ${view.colour} in its row and column.`;
  }
  if (view.phase === "swapping") {
    if (view.swappers[0] === seat) return "Pick two flowers to swap, or pass.";
    return `${name(view.swappers[0])} may swap two flowers.`;
  }
  const award = featuredAward(state);
  if (!award) return view.count ? "No bee landed, so no honey." : "The match is over.";
  return `${award.seat === seat ? "You" : name(award.seat)} found ${matches(award.matches.length)}.`;
}

/**
 * The words beside the die.
 * @param {State} state
 * @param {Intent} intent
 * @param {Name} name
 * @returns {[headline: string, detail: string]}
 */
export function call(state, intent, name) {
  const { view, seat } = state;
  if (view.phase === "rolling") {
    const roll = view.roller === seat ? "Your roll" : `${name(view.roller)} rolls`;
    return [view.last_round ? "Last round" : `Round ${view.round}`, roll];
  }
  if (view.phase === "placing" && view.colour) {
    const sought = `${view.colour} ${SPECIES[view.colour].symbolName}s`;
    const beaten = view.lost.length > 0 && intent.choosing === "place";
    return [`Find ${sought}`, beaten ? "Just beaten to it. Pick again!" : "Petals or centre count"];
  }
  if (view.phase === "swapping") return swapCall(state, intent, name);
  if (!view.count) return ["Time is up", `After round ${view.round}`];
  const award = featuredAward(state);
  const best = `The best tile had ${view.count.best_matches}`;
  if (!award) return ["No bee landed", best];
  const who = award.seat === seat ? "You" : name(award.seat);
  const perfect = view.count.best_tiles.includes(award.tile);
  return [`${who} found ${award.matches.length}`, perfect ? "No tile had more!" : best];
}

/**
 * @param {State} state
 * @param {Intent} intent
 * @param {Name} name
 * @returns {[string, string]}
 */
function swapCall({ view, seat }, { choosing, picked, passing }, name) {
  const headline = view.swappers[0] === seat ? "Your swap" : `${name(view.swappers[0])} swaps`;
  if (passing) return [headline, "You will pass"];
  if (picked.length === 2) return [headline, `You will swap ${listed(picked.map(tileName))}`];
  if (picked.length === 1) return [headline, "Pick a second flower"];
  if (choosing === "swap") return [headline, "Pick two flowers"];
  return [
    headline,
    choosing === "plan" ? "You can choose ahead" : `Round ${view.round + 1} is next`,
  ];
}

/**
 * @param {import("../../js/types.js").Happening} happening
 * @param {Name} name
 */
export function describe(happening, name) {
  switch (happening.type) {
    case "rolled":
      return `Round ${happening.round}: the die shows ${happening.colour}.`;
    case "displaced":
      return `Another bee reached ${tileName(happening.tile)} just before yours.`;
    case "counted": {
      /** @type {Award[]} */
      const awards = happening.awards;
      const lines = awards.map((a) => `${name(a.seat)} on ${tileName(a.tile)}: ${outcome(a)}.`);
      return lines.join(" ") || "No bee landed.";
    }
    case "swapped":
      return `${name(happening.seat)} swapped ${listed(happening.tiles.map(tileName))}.`;
    case "passed":
      return `${name(happening.seat)} did not swap.`;
    default:
      return null;
  }
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function summarize(view, seat) {
  return { score: pots(view.pots[seat - 1]), notes: [] };
}

/** @type {import("../../js/types.js").Lesson[]} */
export const lessons = [
  {
    text: "The die picks a colour. Tap the flower whose row and column show it most often, on petals or centres.",
    done: ({ view }) => view.count !== null || view.round > 1,
  },
  {
    text: "The most matches wins honey; crowns show the best tiles. Then you may swap any two flowers, or pass.",
    done: ({ view }) => view.round > 1,
  },
  {
    text: "A flower holds one bee, so be quick! Look for a rich row and a rich column, and land where they cross.",
    done: ({ view }) => view.round > 2 || (view.round === 2 && view.count !== null),
  },
  {
    text: "Swap to build a line that you will remember. The match ends when someone has 10 pots.",
    done: ({ view }) => view.round > 2,
  },
];
