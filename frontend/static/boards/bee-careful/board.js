/** The Bee-Careful board: a loop through Lisbon, with a panel of moves beside it. */

import { html, set, svg } from "../../js/dom.js";
import { createChoices } from "./choices.js";
import { createCards, createWheel } from "./fortune.js";
import { createLayout } from "./layout.js";
import { createMarks } from "./marks.js";
import { createCaption, createDie, createLegend, createRace } from "./panel.js";
import { drawScenery } from "./scenery.js";
import { createSwarm } from "./swarm.js";
import { createTimeline } from "./timeline.js";
import { HIVE, HOUSE } from "./view.js";

export { describe, lessons, prompt, summarize } from "./words.js";

/** @typedef {import("./choices.js").Chooser} Chooser */
/** @typedef {import("./timeline.js").Timeline} Timeline */
/** @typedef {import("./view.js").Host} Host */
/** @typedef {import("./view.js").State} State */

const STILL = createTimeline([], 1);

/**
 * @param {HTMLElement} root
 * @param {Host} host
 * @returns {import("../../js/types.js").Board<import("./view.js").View>}
 */
export function createBoard(root, host) {
  /** @type {State | null} */
  let shown = null;
  /** @type {ReturnType<typeof createLoop> | null} */
  let loop = null;
  /** The decision that the buttons stand for, and the last one that was answered. */
  let offered = "";
  let answered = "";

  /** @type {Chooser} */
  const chooser = {
    async play(index) {
      if (!shown || answered === offered) return;
      const answering = offered;
      answered = answering;
      chooser.light(index);
      showAnswered();
      if (await host.send(shown.legal[index])) return;
      if (answered === answering) answered = "";
      showAnswered();
    },
    light(index) {
      for (const element of root.querySelectorAll("[data-choice]")) {
        element.classList.toggle("bc-lit", element.getAttribute("data-choice") === String(index));
      }
    },
    lightOnHover(element, index) {
      /** @type {(lit: number | null) => (event: Event) => void} */
      const hover = (lit) => (event) => {
        if (event instanceof PointerEvent && event.pointerType === "mouse") chooser.light(lit);
      };
      element.addEventListener("pointerenter", hover(index));
      element.addEventListener("pointerleave", hover(null));
    },
  };

  const frame = html("div", { class: "bc-map", role: "img" });
  const choices = createChoices(host, chooser);
  const [die, race, caption] = [createDie(host), createRace(host), createCaption(host)];
  const legend = createLegend();
  const panel = html("div", { class: "bc-panel" });
  panel.append(die.element, choices.element, legend.element, race.element);
  root.replaceChildren(html("div", { class: "bc-table" }, frame, panel, caption.element));

  function showAnswered() {
    const waiting = answered === offered;
    for (const button of choices.element.children) {
      set(button, { "data-move": !waiting, "aria-disabled": waiting && "true" });
    }
  }

  /** @param {State} state */
  function fitLoop(state) {
    const upright = frame.clientHeight > frame.clientWidth;
    if (loop?.upright === upright) return loop;
    loop = createLoop(state, upright, chooser);
    frame.replaceChildren(...loop.layers);
    loop.render(state, STILL);
    loop.offer(state, STILL);
    return loop;
  }

  new ResizeObserver(() => shown && fitLoop(shown)).observe(frame);

  return {
    render(state, previous) {
      const timeline = previous ? createTimeline(state.happened, state.clock_rate) : STILL;
      shown = state;
      if (!previous) for (const running of root.getAnimations({ subtree: true })) running.cancel();
      const fitted = fitLoop(state);
      for (const part of [fitted, die, legend, race, caption]) part.render(state, timeline);
      set(frame, { "aria-label": inWords(state, host) });
      host.sound(timeline.notes());

      const offer = JSON.stringify([state.turn, state.legal]);
      if (offer === offered) return;
      offered = offer;
      answered = "";
      fitted.offer(state, timeline);
      choices.render(state);
      timeline.withhold(choices.element);
    },
  };
}

/**
 * The scenery has a layer of its own, so that a flying bee does not repaint the city.
 * @param {State} state
 * @param {boolean} upright
 * @param {Chooser} chooser
 */
function createLoop({ view }, upright, chooser) {
  const layout = createLayout(view.bees.length, upright);
  const swarm = createSwarm(layout, view);
  const marks = createMarks(layout, chooser);
  const [wheel, cards] = [createWheel(layout), createCards(layout)];
  const layer = { viewBox: layout.viewBox, "data-upright": upright, "aria-hidden": "true" };
  const moving = [swarm.shelters, marks.trails, swarm.bees, wheel.element, cards.element];

  return {
    upright,
    layers: [
      svg("svg", layer, ...drawScenery(layout)),
      svg("svg", { ...layer, class: "bc-pieces" }, ...moving, marks.rings),
    ],
    /**
     * @param {State} state
     * @param {Timeline} timeline
     */
    render(state, timeline) {
      for (const part of [swarm, wheel, cards]) part.render(state.view, timeline);
    },
    /**
     * @param {State} state
     * @param {Timeline} timeline
     */
    offer(state, timeline) {
      marks.render(state);
      timeline.withhold(marks.trails);
      timeline.withhold(marks.rings);
    },
  };
}

/**
 * The position, for someone who cannot see the loop.
 * @param {State} state
 * @param {Host} host
 */
function inWords({ view }, host) {
  const place = (/** @type {number} */ space) =>
    ({ [HOUSE]: "home", [HIVE]: "hive" })[space] ?? space;
  const lanes = view.bees.map(
    (lane, index) => `${host.name(index + 1)}: ${lane.map(place).join(", ") || "no bees"}.`,
  );
  return `The loop. ${lanes.join(" ")}`;
}
