/** BeeSmart's sounds. */

/** @typedef {import("../../js/sound.js").Note} Note */

/** @type {Note[]} */
export const TICK = [{ hz: 440, ms: 70, wave: "triangle", volume: 0.35 }];

/** @type {Note[]} */
export const ROLLED = [
  { hz: 880, ms: 240, wave: "triangle" },
  { hz: 1320, ms: 240, volume: 0.25 },
];

/** @type {Note[]} */
export const BUZZ = [{ hz: 170, slideTo: 260, ms: 200, wave: "sawtooth", volume: 0.2 }];

/** @type {Note[]} */
export const BUMP = [{ hz: 240, slideTo: 110, ms: 220, wave: "square", volume: 0.25 }];

/** @type {Note[]} */
export const SWAP = [
  { hz: 390, slideTo: 620, ms: 160, volume: 0.3 },
  { hz: 620, slideTo: 390, ms: 160, after: 170, volume: 0.3 },
];

const SCALE_HZ = [523, 587, 659, 784, 880, 1047, 1175, 1319, 1568, 1760];

/**
 * One rising note for each thing counted.
 * @param {number} count
 * @param {number} stepMs
 * @param {number} [startMs]
 * @returns {Note[]}
 */
export function rising(count, stepMs, startMs = 0) {
  const pitches = SCALE_HZ.slice(0, count);
  return pitches.map((hz, step) => ({ hz, ms: 140, after: startMs + step * stepMs, volume: 0.35 }));
}
