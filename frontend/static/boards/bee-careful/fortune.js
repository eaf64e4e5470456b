/** The wheel and the cards, one in each eye of the loop. */

import { set, svg } from "../../js/dom.js";
import { at, piece } from "./art.js";
import { LINGER_MS } from "./timeline.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./timeline.js").Timeline} Timeline */
/** @typedef {import("./view.js").View} View */

const FACES = "swap pass retreat penalty boost pollination pass double block pollination".split(
  " ",
);
const FACE_DEGREES = 360 / FACES.length;
const WEDGE = "M0 0L-28.4-87.5A92 92 0 0 1 28.4-87.5z";

/**
 * Swells while it has everyone's attention, and more on a small screen.
 * @param {Layout} layout
 * @returns {Keyframe[]}
 */
function spotlight(layout) {
  const transform = `scale(${layout.upright ? 2.1 : 1.5})`;
  return [
    { transform, offset: 0.15 },
    { transform, offset: 0.85 },
  ];
}

/** @param {Layout} layout */
export function createWheel(layout) {
  const wedges = FACES.map((twist, index) =>
    svg(
      "g",
      { transform: `rotate(${index * FACE_DEGREES})` },
      svg("path", { class: "bc-wedge", d: WEDGE }),
      piece(twist, 0, -67, 0.68),
      svg("circle", { class: "bc-stud", cx: 30, cy: -92.3, r: 2.6 }),
    ),
  );
  const disc = svg("g", { class: "bc-disc" }, ...wedges);
  const wheel = svg(
    "g",
    {},
    svg("circle", { class: "bc-rim", r: 101 }),
    disc,
    piece("brown", 0, 0, 1.05),
    svg("path", { class: "bc-pointer", d: "M0-84l-11-18a12 12 0 1 1 22 0z" }),
  );
  let degrees = 0;

  return {
    element: at(layout.wheel, {}, svg("g", { transform: "scale(0.9)" }, wheel)),
    /**
     * @param {View} view
     * @param {Timeline} timeline
     */
    render({ event }, timeline) {
      const before = degrees;
      if (event?.face) degrees = (1 - event.face) * FACE_DEGREES;
      disc.style.transform = `rotate(${degrees}deg)`;
      const spin = timeline.find("spun");
      if (!spin) return;
      const { delay, duration } = spin;
      timeline.play(disc, [{ transform: `rotate(${before - 1080}deg)`, offset: 0 }], {
        delay,
        duration,
        easing: "cubic-bezier(0.2, 0.6, 0.25, 1)",
      });
      timeline.play(wheel, spotlight(layout), {
        delay,
        duration: duration + LINGER_MS,
        easing: "linear",
      });
    },
  };
}

/** @param {string} className */
function blank(className) {
  return svg("rect", { class: className, x: -40, y: -58, width: 80, height: 116, rx: 9 });
}

/** @param {Layout} layout */
export function createCards(layout) {
  const back = () => [
    blank("bc-card-back"),
    ...[-14, 14].flatMap((x) => [-28, 0, 28].map((y) => piece("azulejo", x, y, 28 / 48))),
  ];
  const left = svg("text");
  const pile = at(
    { x: -44, y: 0 },
    {},
    svg("g", { transform: "rotate(-7)" }, blank("bc-card-back")),
    ...back(),
    at({ x: 0, y: 60 }, { class: "bc-tally" }, svg("circle", { r: 14 }), left),
  );
  const picture = svg("g");
  const face = svg("g", { class: "bc-card" }, blank("bc-card-face"), picture);
  const turning = svg("g", { opacity: 0 }, ...back());
  const drawn = svg("g", {}, turning, face);

  return {
    element: at(layout.cards, {}, pile, at({ x: 44, y: 0 }, {}, blank("bc-card-place"), drawn)),
    /**
     * @param {View} view
     * @param {Timeline} timeline
     */
    render({ event, deck }, timeline) {
      left.textContent = String(deck);
      const card = event?.card;
      if (card && card !== face.dataset.card) {
        picture.replaceChildren(
          piece(card, 0, -10, 1.3),
          svg("path", { class: "bc-card-lines", d: "M-24 34h48M-16 44h32" }),
        );
      }
      set(face, { "data-card": card, display: !card && "none" });
      const draw = timeline.find("drew");
      if (!draw) return;
      const { delay, duration } = draw;
      const edgeOn = "translateX(-44px) scaleX(0)";
      const half = duration / 2;
      timeline.play(
        turning,
        [
          { transform: "translateX(-88px) scaleX(1)", opacity: 1 },
          { transform: edgeOn, opacity: 1 },
        ],
        { delay, duration: half, fill: "none" },
      );
      timeline.play(face, [{ transform: edgeOn, offset: 0 }], {
        delay: delay + half,
        duration: half,
      });
      timeline.play(drawn, spotlight(layout), {
        delay: delay + half,
        duration: 1400,
        easing: "linear",
      });
    },
  };
}
