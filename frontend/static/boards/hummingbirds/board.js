/** The Hummingbirds board, for playing, watching and replays. */

import { html } from "../../js/dom.js";
import { createControls } from "./controls.js";
import { createCountdown } from "./countdown.js";
import { enact, SOUNDS } from "./effects.js";
import { createGarden } from "./garden.js";
import { meaning, NO_INTENT } from "./moves.js";
import { scenery } from "./scenery.js";
import { createPerch, createShelf } from "./stacks.js";
import { noticeText } from "./words.js";

export { describe, lessons, prompt, summarize } from "./words.js";

/** @typedef {import("./view.js").State} State */
/** @typedef {import("../../js/types.js").Host} Host */
/** @typedef {import("../../js/types.js").Board<import("./view.js").View>} Board */

/**
 * @param {HTMLElement} root
 * @param {Host} host
 * @returns {Board}
 */
export function createBoard(root, host) {
  /** @type {Board | undefined} */
  let board;
  return {
    render(state, previous) {
      // The flowers and the seats are known only from a view.
      board ??= build(root, host, state);
      board.render(state, previous);
    },
  };
}

/**
 * @param {HTMLElement} root
 * @param {Host} host
 * @param {State} state
 * @returns {Board}
 */
function build(root, host, state) {
  let intent = NO_INTENT;
  /** @type {string | null} The turn for which an action is on its way. */
  let answered = null;

  const garden = createGarden(state.view, press);
  const shelf = createShelf(state.view);
  const perches = state.view.players.map((_, index) => createPerch(state.view, index + 1));
  const countdown = createCountdown(host);
  const notice = html("p", { class: "hb-notice" });
  const controls = createControls({
    pass: () => send(legal().find((action) => action.type === "pass")),
    toggleMoving: () => intend({ moving: !intent.moving, target: null }),
  });
  garden.element.append(notice, countdown.element);
  const table = html(
    "div",
    { class: "hb-table" },
    scenery(),
    shelf.element,
    garden.element,
    html("div", { class: "hb-perches" }, ...perches.map((perch) => perch.element)),
    controls.element,
  );
  table.addEventListener("keydown", (event) => {
    if (event.key === "Escape") intend(NO_INTENT);
  });
  root.replaceChildren(table);

  function legal() {
    return state.status === "playing" && state.turn !== answered ? state.legal : [];
  }

  /** @param {number} flower */
  function press(flower) {
    controls.stopPassing();
    const { offer, action } = meaning(legal(), intent, flower);
    if (action) send(action);
    else if (offer) intend({ moving: false, target: offer === "aim" ? flower : null });
  }

  /** @param {import("../../js/types.js").Action | undefined} action */
  async function send(action) {
    if (!action) return;
    const { turn } = state;
    answered = turn;
    intend(NO_INTENT);
    if ((await host.send(action)) || answered !== turn) return;
    answered = null;
    intend(NO_INTENT);
  }

  /** @param {import("./moves.js").Intent} next */
  function intend(next) {
    intent = next;
    garden.show(state.view, (flower) => meaning(legal(), intent, flower).offer, host.name);
    controls.show(state, legal(), intent.moving);
    notice.textContent = noticeText(state.view, intent);
  }

  return {
    render(next, previous) {
      const sameTurn = next.turn === state.turn && next.status === "playing";
      state = next;
      intend(sameTurn ? intent : NO_INTENT);
      shelf.show(state.view);
      for (const perch of perches) perch.show(state.view, host.name);
      countdown.show(state);
      if (!previous) {
        for (const flower of garden.flowers) flower.settle();
        return;
      }
      for (const happening of previous.seq === state.seq ? [] : state.happened) {
        enact({ root: table, flowers: garden.flowers, perches, shelf }, happening, state);
        const notes = SOUNDS[happening.type];
        if (notes) host.sound(notes);
      }
    },
  };
}
