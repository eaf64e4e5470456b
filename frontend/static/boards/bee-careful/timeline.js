/** Spreads the happenings of one step over time, so that each can be followed and heard. */

import { animate } from "../../js/motion.js";
import { HIVE, HOUSE } from "./view.js";

/** @typedef {import("./view.js").Happening} Happening */
/** @typedef {import("../../js/sound.js").Note} Note */
/** @typedef {{happening: Happening, delay: number, duration: number}} Beat */
/** @typedef {ReturnType<typeof createTimeline>} Timeline */

/** The stopped wheel stays enlarged for this long, and would hide a bee that flew meanwhile. */
export const LINGER_MS = 500;

/** @param {Happening} happening */
function durationOf({ type, cause, from, to }) {
  if (type === "spun") return 1100;
  if (type === "drew") return 700;
  if (type !== "moved") return 0;
  return cause === "swap" || to === HOUSE ? 800 : 220 + 80 * Math.abs(to - from);
}

/**
 * @param {Happening[]} happened
 * @param {number} clockRate
 */
export function createTimeline(happened, clockRate) {
  let elapsed = 0;
  const beats = happened.map((happening) => {
    const beat = { happening, delay: elapsed, duration: durationOf(happening) };
    // The two bees of a swap fly at once.
    if (happening.cause !== "swap") elapsed += beat.duration;
    if (happening.type === "spun") elapsed += LINGER_MS;
    return beat;
  });
  const suspense = beats.find(({ happening }) => ["spun", "drew"].includes(happening.type));
  const revealed = suspense ? suspense.delay + suspense.duration : 0;

  /**
   * @param {Element} element
   * @param {Keyframe[]} keyframes
   * @param {KeyframeAnimationOptions & {duration: number}} timing
   */
  function play(element, keyframes, timing) {
    return animate(element, keyframes, { fill: "backwards", ...timing }, clockRate);
  }

  return {
    beats,
    /** When the wheel has stopped or the card has turned; 0 if neither is in this step. */
    revealed,
    play,
    /** @param {string} type */
    find: (type) => beats.find(({ happening }) => happening.type === type),
    /**
     * Keeps back what would give the result away, and keeps it from being tapped unseen.
     * @param {Element} element
     */
    withhold(element) {
      for (const running of element.getAnimations()) running.cancel();
      if (!suspense) return;
      const hidden = { opacity: 0, pointerEvents: "none", offset: 0 };
      play(element, [hidden], { delay: revealed, duration: 160 });
    },
    notes: () =>
      beats.flatMap((beat) =>
        notesOf(beat).map((note) => ({
          ...note,
          after: ((note.after ?? 0) + beat.delay) / clockRate,
        })),
      ),
  };
}

/**
 * @param {Beat} beat
 * @returns {Note[]}
 */
function notesOf({ happening, duration }) {
  /** @type {(pitches: number[], after: number, gap: number) => Note[]} */
  const tune = (pitches, after, gap) =>
    pitches.map((hz, index) => ({ hz, ms: 220, after: after + index * gap, wave: "triangle" }));
  /** @type {(after: number) => Note} */
  const click = (after) => ({ hz: 900, ms: 30, after, wave: "square", volume: 0.12 });

  switch (happening.type) {
    case "rolled":
      return [0, 70, 160].map((after) => ({ hz: 320 - after / 2, ms: 50, after, volume: 0.3 }));
    case "moved": {
      const slideTo = happening.to > happening.from ? 240 : 100;
      /** @type {Note} */
      const buzz = { hz: 170, slideTo, ms: duration, wave: "sawtooth", volume: 0.14 };
      return [buzz, ...(happening.to === HIVE ? tune([523, 659, 784, 1047], duration, 80) : [])];
    }
    case "spun":
      return [...[0, 50, 110, 190, 290, 420, 590, 820].map(click), ...tune([880], duration, 0)];
    case "drew":
      return tune([392, 311], duration / 2, 160);
    case "blocked":
    case "distracted":
      return tune([220, 165], 0, 120);
    default:
      return [];
  }
}
