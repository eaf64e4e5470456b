/** The game's view as the server sends it, and the lane that it refers to. */

/**
 * @typedef {object} Decision
 * @property {"move" | "swap" | "retreat" | "penalty" | "block" | "pesticides"} type
 * @property {number} seat
 * @property {number} owner Whose bees are flown.
 * @property {number} roll
 * @property {number} steps
 * @property {number | null} landed
 */

/**
 * @typedef {object} View
 * @property {number[][]} bees
 * @property {string[][]} effects
 * @property {boolean} teams
 * @property {number} turns
 * @property {boolean} last_lap
 * @property {number} deck
 * @property {{seat: number, face?: number, twist?: string, card?: string} | null} event
 * @property {Decision | null} decision
 */

/** @typedef {import("../../js/types.js").State<View>} State */
/** @typedef {import("../../js/types.js").Action} Action */
/** @typedef {import("../../js/types.js").Happening} Happening */
/** @typedef {import("../../js/types.js").Host} Host */

export const HOUSE = 0;
export const HIVE = 33;
export const SPACES = Array.from({ length: HIVE - 1 }, (_, index) => index + 1);

const PATTERN = ["green", "brown", "green", "dark", "green", "brown", "dark", "green"];

/** @param {number} space From 1 to the hive. */
export function groundOf(space) {
  return space === HIVE ? "hive" : PATTERN[(space - 1) % PATTERN.length];
}

/** @param {number[]} lane */
export function hived(lane) {
  return lane.filter((space) => space === HIVE).length;
}
