/** Motion and sound for what has just happened, played over a board that is already up to date. */

import { animate } from "../../js/motion.js";
import { tokenPicture } from "./stacks.js";
import { verdictText } from "./words.js";

/**
 * @typedef {object} Scene
 * @property {HTMLElement} root
 * @property {ReturnType<typeof import("./flower.js").createFlower>[]} flowers
 * @property {ReturnType<typeof import("./stacks.js").createPerch>[]} perches
 * @property {ReturnType<typeof import("./stacks.js").createShelf>} shelf
 */

/** @type {(pitches: number[], gap: number) => import("../../js/sound.js").Note[]} */
const chime = (pitches, gap) =>
  pitches.map((hz, index) => ({ hz, ms: 320, after: index * gap, volume: 0.4 }));

/** @type {Record<string, import("../../js/sound.js").Note[] | undefined>} */
export const SOUNDS = {
  opened: chime([523, 659, 784, 1047], 70),
  claimed: [
    { hz: 1900, slideTo: 2700, ms: 70, volume: 0.2 },
    { hz: 2200, slideTo: 3100, ms: 80, after: 100, volume: 0.2 },
  ],
  collected: chime([784, 988, 1319], 90),
  too_early: [{ hz: 311, slideTo: 196, ms: 380, wave: "triangle" }],
};

/**
 * The transform that would lay an element over another.
 * @param {Element} element
 * @param {Element} other
 */
function offset(element, other) {
  const here = element.getBoundingClientRect();
  const there = other.getBoundingClientRect();
  const x = there.left + there.width / 2 - here.left - here.width / 2;
  const y = there.top + there.height / 2 - here.top - here.height / 2;
  return { x, y, scale: there.width / here.width };
}

/**
 * @param {HTMLElement} bird Where it has landed.
 * @param {Element} from
 * @param {number} clockRate
 */
function fly(bird, from, clockRate) {
  const { x, y, scale } = offset(bird, from);
  const path = [
    { transform: `translate(${x}px, ${y}px) scale(${scale})` },
    { transform: `translate(${x * 0.4}px, ${y * 0.4 - 36}px) scale(${Math.max(scale, 1) * 1.1})` },
    { transform: "none" },
  ];
  animate(bird, path, { duration: 700 }, clockRate);
}

/**
 * @param {HTMLElement} root
 * @param {SVGElement} token
 * @param {Element} from
 * @param {Element} to
 * @param {number} clockRate
 */
function toss(root, token, from, to, clockRate) {
  token.classList.add("hb-tossed");
  root.append(token);
  const [start, end] = [from, to].map((place) => {
    const { x, y } = offset(token, place);
    return `translate(${x}px, ${y}px)`;
  });
  const path = [
    { transform: `${start} scale(0.3)`, opacity: 0 },
    { transform: `${start} scale(1.2)`, opacity: 1, offset: 0.3 },
    { transform: `${end} scale(0.7)`, opacity: 1, offset: 0.9 },
    { transform: `${end} scale(0.5)`, opacity: 0 },
  ];
  const flight = animate(token, path, { duration: 1100 }, clockRate);
  if (flight) flight.onfinish = () => token.remove();
  else token.remove();
}

/**
 * @param {Scene} scene
 * @param {import("../../js/types.js").Happening} happening
 * @param {import("./view.js").State} state
 */
export function enact({ root, flowers, perches, shelf }, happening, { view, clock_rate: rate }) {
  if (happening.type === "opened") for (const flower of flowers) flower.open(rate);
  if (!["claimed", "collected", "too_early"].includes(happening.type)) return;

  const flower = flowers[happening.flower];
  const perch = perches[happening.seat - 1];
  const inHand = view.players[happening.seat - 1].birds_in_hand;
  if (happening.type === "claimed") {
    const from = happening.from === null ? perch.birds[inHand] : flowers[happening.from].bird;
    fly(flower.bird, from ?? perch.element, rate);
    return;
  }

  if (inHand) fly(perch.birds[inHand - 1], flower.bird, rate);
  const text = verdictText(happening, view);
  if (happening.type === "collected") {
    flower.lift({ left: 0, flips: true, text }, rate);
    toss(root, tokenPicture(view, happening.colour), flower.element, perch.won, rate);
    return;
  }
  const { quarters_left, returned } = happening;
  flower.lift({ left: quarters_left && quarters_left / 4, flips: false, text }, rate);
  if (returned) toss(root, tokenPicture(view, returned), perch.won, shelf.stack(returned), rate);
}
