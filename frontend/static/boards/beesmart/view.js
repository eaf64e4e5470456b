/** The shape of BeeSmart's view, and the geometry of its meadow. */

/** @typedef {"red" | "yellow" | "green" | "blue" | "purple" | "white"} Colour */
/** @typedef {{seat: number, tile: number}} Spot */
/** @typedef {Spot & {matches: number[], place: number, pots: number}} Award */
/** @typedef {{awards: Award[], best_matches: number, best_tiles: number[]}} Count */

/**
 * @typedef {object} View
 * @property {"rolling" | "placing" | "counting" | "swapping" | "over"} phase
 * @property {number} round
 * @property {boolean} last_round
 * @property {number} roller
 * @property {number[]} playing
 * @property {number[]} pots
 * @property {number} goal
 * @property {number[]} payout
 * @property {[Colour, Colour][]} tiles
 * @property {Colour | null} colour
 * @property {Spot[]} bees
 * @property {Spot[]} claims
 * @property {number[]} lost
 * @property {Count | null} count
 * @property {number[]} swappers
 */

/** @typedef {import("../../js/types.js").State<View>} State */

export const COLUMNS = 6;
export const ROWS = 5;
export const COLUMN_LETTERS = "ABCDEF";

/** @param {number} tile */
export const rowOf = (tile) => Math.floor(tile / COLUMNS);

/** @param {number} tile */
export const columnOf = (tile) => tile % COLUMNS;

/** @param {number} tile */
export const tileName = (tile) => `${COLUMN_LETTERS[columnOf(tile)]}${rowOf(tile) + 1}`;

/**
 * The award whose count is spelled out: the viewer's own, or else the round's best.
 * @param {State} state
 * @returns {Award | undefined}
 */
export function featuredAward({ view, seat }) {
  return view.count?.awards.find((award) => award.seat === seat) ?? view.count?.awards[0];
}
