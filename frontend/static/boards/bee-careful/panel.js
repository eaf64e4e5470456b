/** What stands beside the loop: the die, the race so far, and the latest result in words. */

import { html, set, svg } from "../../js/dom.js";
import { badge, icon } from "./art.js";
import { HIVE } from "./view.js";
import { EFFECTS, EVENTS, GROUNDS } from "./words.js";

/** @typedef {import("./timeline.js").Timeline} Timeline */
/** @typedef {import("./view.js").Host} Host */
/** @typedef {import("./view.js").State} State */

/** Each face's pips, as cells of a 3 by 3 grid. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

/** @param {Host} host */
export function createDie(host) {
  const pips = Array.from({ length: 9 }, (_, cell) =>
    svg("circle", { cx: ((cell % 3) - 1) * 11, cy: (Math.floor(cell / 3) - 1) * 11, r: 4.2 }),
  );
  const die = svg(
    "svg",
    { class: "bc-die", viewBox: "-24 -24 48 48", role: "img" },
    svg("rect", { x: -22, y: -22, width: 44, height: 44, rx: 10 }),
    ...pips,
  );
  const [who, what] = [html("b"), html("small")];
  const element = html("div", { class: "bc-roll" }, die, html("span", {}, who, " ", what));

  return {
    element,
    /**
     * @param {State} state
     * @param {Timeline} timeline
     */
    render({ view: { decision }, seat, status }, timeline) {
      element.hidden = !decision || status === "finished" || status === "abandoned";
      if (!decision) return;
      const { type, roll, steps } = decision;
      set(element, { "data-seat": decision.seat });
      set(die, { "aria-label": `The die shows ${roll}` });
      for (const [cell, pip] of pips.entries()) {
        set(pip, { display: !PIPS[roll - 1].includes(String(cell)) && "none" });
      }
      who.textContent = decision.seat === seat ? "You" : host.name(decision.seat);
      const flight = steps === roll ? `rolled ${roll}` : `jam: only ${steps}`;
      what.textContent = type === "move" ? flight : "to choose";
      if (!timeline.find("rolled")) return;
      timeline.withhold(element);
      timeline.play(die, [{ transform: "rotate(-400deg) scale(0.4)", offset: 0 }], {
        delay: timeline.revealed,
        duration: 420,
        easing: "cubic-bezier(0.2, 0.8, 0.4, 1.1)",
      });
    },
  };
}

/**
 * How far each player has come, and the effects that wait on them.
 * @param {Host} host
 */
export function createRace(host) {
  const element = html("ul", { class: "bc-race", "aria-label": "The race" });

  /** @param {string} effect */
  const chip = (effect) =>
    html("span", { class: "bc-effect" }, icon(effect), html("span", {}, EFFECTS[effect]));

  return {
    element,
    /** @param {State} state */
    render({ view }) {
      const rows = view.bees.map((lane, index) => {
        if (!lane.length) return "";
        const seat = index + 1;
        const flown = html("progress", {
          max: lane.length * HIVE,
          value: lane.reduce((sum, space) => sum + space),
          "aria-label": `Steps flown by ${host.name(seat)}`,
        });
        return html(
          "li",
          { "data-seat": seat },
          badge(seat),
          flown,
          ...view.effects[index].map(chip),
        );
      });
      element.replaceChildren(...rows);
    },
  };
}

function key() {
  return ["green", "brown", "dark"].map((ground) =>
    html("span", { class: "bc-key" }, icon(ground), GROUNDS[ground]),
  );
}

/** Stands where the moves would be, for someone who has none to make. */
export function createLegend() {
  const element = html("div", { class: "bc-legend" }, ...key());
  return {
    element,
    /** @param {State} state */
    render({ seat }) {
      element.hidden = seat !== null;
    },
  };
}

/**
 * Explains the latest spin or card, and until there is one, the three kinds of space.
 * @param {Host} host
 */
export function createCaption(host) {
  const words = html("p");
  const teaser = html("span", { class: "bc-teaser", "aria-hidden": "true" });

  return {
    element: html("div", { class: "bc-caption" }, teaser, words),
    /**
     * @param {State} state
     * @param {Timeline} timeline
     */
    render({ view: { event }, seat }, timeline) {
      const result = event?.twist ?? event?.card;
      if (!event || !result) {
        words.replaceChildren(...key());
        return;
      }
      const { title, meaning } = EVENTS[result];
      const who = event.seat === seat ? "You" : host.name(event.seat);
      const headline = html(
        "span",
        { class: "bc-headline" },
        html("span", {}, who),
        event.card ? " drew " : " spun ",
        html("b", {}, title),
      );
      words.replaceChildren(
        icon(result),
        html("span", { class: "bc-story" }, headline, " ", html("small", {}, meaning)),
      );
      if (!timeline.revealed) return;
      timeline.withhold(words);
      teaser.textContent = event.card ? "Trouble in the city…" : "A plot twist…";
      const shown = { visibility: "visible" };
      timeline.play(teaser, [shown, shown], { duration: timeline.revealed });
    },
  };
}
