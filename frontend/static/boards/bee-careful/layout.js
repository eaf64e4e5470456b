/**
 * Where everything is. The loop is two circles joined by straights that cross at right angles.
 * Lanes start and end beside the crossing, so only the upper road has spaces there.
 */

import { HIVE, HOUSE } from "./view.js";

/** @typedef {import("./art.js").Point} Point */
/** @typedef {ReturnType<typeof createLayout>} Layout */

const RADIUS = 190;
const CENTRE = RADIUS * Math.SQRT2;
const ARC = 1.5 * Math.PI * RADIUS;
const LOBE = 2 * RADIUS + ARC;
export const LENGTH = 2 * LOBE;
export const FIRST_SPACE = 146;
const STRIDE = (LENGTH - 2 * FIRST_SPACE) / (HIVE - 2);

/**
 * The middle of the road and its heading, with the loop lying on its side.
 * @param {number} distance From the crossing.
 * @returns {Point & {heading: number}}
 */
function centreLine(distance) {
  if (distance > LOBE) {
    const { x, y, heading } = centreLine(distance - LOBE);
    return { x: -x, y, heading: Math.PI - heading };
  }
  if (distance < RADIUS) {
    const out = -distance / Math.SQRT2;
    return { x: out, y: out, heading: -0.75 * Math.PI };
  }
  if (distance > RADIUS + ARC) {
    const back = (LOBE - distance) / Math.SQRT2;
    return { x: -back, y: back, heading: -0.25 * Math.PI };
  }
  const angle = -Math.PI / 4 - (distance - RADIUS) / RADIUS;
  return {
    x: RADIUS * Math.cos(angle) - CENTRE,
    y: RADIUS * Math.sin(angle),
    heading: angle - Math.PI / 2,
  };
}

/**
 * @param {number} seats
 * @param {boolean} upright
 */
export function createLayout(seats, upright) {
  const laneWidth = [66, 52, 40][seats - 2];
  const turned = (/** @type {number} */ x, /** @type {number} */ y) =>
    upright ? { x: y, y: x } : { x, y };

  /**
   * @param {number} distance
   * @param {number} aside From the middle of the road.
   */
  function point(distance, aside) {
    const { x, y, heading } = centreLine(distance);
    return turned(x - aside * Math.sin(heading), y + aside * Math.cos(heading));
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number} aside
   */
  function stretch(from, to, aside) {
    const pieces = Math.max(1, Math.ceil(Math.abs(to - from) / 12));
    return Array.from({ length: pieces + 1 }, (_, index) =>
      point(from + ((to - from) * index) / pieces, aside),
    );
  }

  const lane = (/** @type {number} */ seat) => (seat - (seats + 1) / 2) * laneWidth;
  const distanceOf = (/** @type {number} */ space) => FIRST_SPACE + (space - 1) * STRIDE;

  /**
   * Houses fill the notch on one side of the crossing, and hives the other.
   * @param {number} seat
   * @param {-1 | 1} side
   */
  function shelter(seat, side) {
    if (!upright) return { x: (seat - (seats + 1) / 2) * 68, y: side < 0 ? -238 : 246 };
    const columns = seats > 2 ? [-32, 32, seats > 3 ? -32 : 0, 32] : [0, 0];
    const lower = seat > Math.ceil(seats / 2);
    return { x: side * 234 + columns[seat - 1], y: (lower ? 42 : -42) + (side < 0 ? 16 : -4) };
  }

  /**
   * @param {number} seat
   * @param {number} space
   */
  function spot(seat, space) {
    if (space === HOUSE) return shelter(seat, -1);
    return space === HIVE ? shelter(seat, 1) : point(distanceOf(space), lane(seat));
  }

  /**
   * The way from one space to another, which follows the lane except back to the house.
   * @param {number} seat
   * @param {number} from
   * @param {number} to
   */
  function route(seat, from, to) {
    if (to === HOUSE) return [spot(seat, from), spot(seat, to)];
    const along = (/** @type {number} */ space) =>
      distanceOf(Math.min(Math.max(space, 1), HIVE - 1));
    return [
      ...(from === HOUSE ? [spot(seat, from)] : []),
      ...stretch(along(from), along(to), lane(seat)),
      ...(to === HIVE ? [spot(seat, to)] : []),
    ];
  }

  return {
    seats: Array.from({ length: seats }, (_, index) => index + 1),
    upright,
    viewBox: upright ? "-302 -556 604 1112" : "-572 -372 1144 752",
    laneWidth,
    roadWidth: laneWidth * seats + 8,
    wheel: turned(-CENTRE, 0),
    cards: turned(CENTRE, 0),
    point,
    stretch,
    lane,
    distanceOf,
    spot,
    route,
  };
}
