/** The bees, with their houses and hives. */

import { set, svg } from "../../js/dom.js";
import { at, bee, piece, sight } from "./art.js";
import { HIVE, HOUSE, hived } from "./view.js";

/** @typedef {import("./art.js").Point} Point */
/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./timeline.js").Beat} Beat */
/** @typedef {import("./timeline.js").Timeline} Timeline */
/** @typedef {import("./view.js").View} View */

const CELL = "M0-6.5l5.6 3.25v6.5l-5.6 3.25-5.6-3.25v-6.5z";

/**
 * @param {Layout} layout
 * @param {View} view Says how many bees each player has.
 */
export function createSwarm(layout, view) {
  const size = Math.max(...view.bees.map((lane) => lane.length));
  const colonies = layout.seats.map((seat) => createColony(layout, seat, size));
  return {
    shelters: svg("g", {}, ...colonies.map(({ shelters }) => shelters)),
    bees: svg("g", {}, ...colonies.map(({ bees }) => bees)),
    /**
     * @param {View} view
     * @param {Timeline} timeline
     */
    render(view, timeline) {
      for (const [index, colony] of colonies.entries()) colony.render(view.bees[index], timeline);
    },
  };
}

/**
 * @param {Layout} layout
 * @param {number} seat
 * @param {number} size
 */
function createColony(layout, seat, size) {
  const numeral = (/** @type {number} */ y) =>
    svg("text", { class: "bc-numeral", y }, String(seat));
  const cells = Array.from({ length: size }, (_, index) =>
    svg("path", { d: CELL, transform: `translate(${(index - (size - 1) / 2) * 12} 37)` }),
  );
  const hive = svg(
    "g",
    {},
    piece("hive", 0, 0, 1.25),
    svg("circle", { class: "bc-plaque", cy: -5, r: 12 }),
    numeral(-5),
  );
  const shelters = svg(
    "g",
    { "data-seat": seat },
    at(layout.spot(seat, HOUSE), {}, sight("house", 0, 22), numeral(-42)),
    at(layout.spot(seat, HIVE), { class: "bc-hive" }, hive, ...cells),
  );
  const flock = Array.from({ length: size }, () => {
    const count = svg("text");
    const tally = at(
      { x: -17, y: 17 },
      { class: "bc-tally" },
      svg("ellipse", { rx: 14, ry: 10 }),
      count,
    );
    const halo = svg("ellipse", { class: "bc-halo", cy: 2, rx: 29, ry: 18 });
    const element = svg("g", { class: "bc-bee", "data-seat": seat }, halo, bee(seat), tally);
    return { element, tally, count };
  });

  /**
   * @param {Point} point
   * @param {number} [space] Where the bee rests, if it does.
   */
  function pose({ x, y }, space) {
    const onLane = Math.min(layout.laneWidth / 36, 1.3) * (layout.upright ? 1.15 : 1);
    /** @type {Record<number, number>} */
    const scales = { [HOUSE]: 1, [HIVE]: 0 };
    const scale = space === undefined ? onLane * 1.2 : (scales[space] ?? onLane);
    return `translate(${x}px, ${y}px) scale(${scale})`;
  }

  /**
   * @param {SVGElement} element
   * @param {Beat[]} legs A move by the die may be followed by a boost or a setback.
   * @param {Timeline} timeline
   */
  function fly(element, legs, timeline) {
    const duration = Math.max(...legs.map((leg) => leg.delay + leg.duration));
    const keyframes = legs.flatMap(({ happening: { from, to, cause }, ...leg }) => {
      const direct = cause === "swap" || to === HOUSE;
      const points = direct
        ? arc(layout.spot(seat, from), layout.spot(seat, to))
        : layout.route(seat, from, to);
      const last = points.length - 1;
      return points.map((point, index) => ({
        transform: pose(point, { 0: from, [last]: to }[index]),
        offset: (leg.delay + (leg.duration * index) / last) / duration,
      }));
    });
    timeline.play(element, [{ ...keyframes[0], offset: 0 }, ...keyframes], {
      duration,
      easing: "linear",
    });
    const wings = /** @type {Element} */ (element.querySelector(".bc-wings"));
    timeline.play(wings, [{ transform: "scaleY(0.45)", offset: 0.5 }], {
      duration: 90,
      iterations: Math.ceil(duration / 90),
    });
  }

  /** @type {number[]} */
  let drawn = [];

  /**
   * @param {number[]} lane
   * @param {Timeline} timeline
   */
  function render(lane, timeline) {
    const flights = flightsOf(seat, timeline);
    if (String(lane) === String(drawn) && lane.length && !flights.length) return;
    drawn = lane;
    shelters.classList.toggle("bc-gone", !lane.length);
    for (const [index, cell] of cells.entries()) set(cell, { "data-full": index < hived(lane) });

    for (const [index, { element, tally, count }] of flock.entries()) {
      const space = lane[index];
      for (const running of element.getAnimations({ subtree: true })) running.cancel();
      set(element, { "data-space": space, display: space === undefined && "none" });
      if (space === undefined) continue;
      const together = lane.filter((other) => other === space).length;
      const onTop = lane.lastIndexOf(space) === index;
      element.style.transform = pose(layout.spot(seat, space), space);
      count.textContent = `×${together}`;
      set(tally, { display: (together < 2 || !onTop) && "none" });

      const legs = onTop && flights.find((flight) => flight.at(-1)?.happening.to === space);
      if (!legs) continue;
      fly(element, legs, timeline);
      const delay = Math.max(...legs.map((leg) => leg.delay + leg.duration));
      timeline.play(tally, [{ opacity: 0, offset: 0 }], { delay, duration: 120 });
      if (space === HIVE) {
        timeline.play(hive, [{ transform: "scale(1.3)", offset: 0.4 }], { delay, duration: 400 });
      }
    }
  }

  return { shelters, bees: svg("g", {}, ...flock.map(({ element }) => element)), render };
}

/**
 * The legs flown by each of a seat's bees that moved in this step.
 * @param {number} seat
 * @param {Timeline} timeline
 */
function flightsOf(seat, timeline) {
  /** @type {Beat[][]} */
  const flights = [];
  for (const beat of timeline.beats) {
    if (beat.happening.type !== "moved" || beat.happening.seat !== seat) continue;
    const begun = flights.find((legs) => legs.at(-1)?.happening.to === beat.happening.from);
    if (begun) begun.push(beat);
    else flights.push([beat]);
  }
  return flights;
}

/**
 * A flight over the rooftops.
 * @param {Point} from
 * @param {Point} to
 */
function arc(from, to) {
  return Array.from({ length: 17 }, (_, index) => {
    const part = (1 - Math.cos((Math.PI * index) / 16)) / 2;
    return {
      x: from.x + (to.x - from.x) * part,
      y: from.y + (to.y - from.y) * part - 240 * part * (1 - part),
    };
  });
}
