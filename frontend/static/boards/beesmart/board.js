/** BeeSmart's board: the die and its call, the meadow, and the shelves of honey. */

import { html, set } from "../../js/dom.js";
import { SPECIES } from "./art.js";
import { createDie } from "./die.js";
import { createHive, POUR_AFTER_MS } from "./hive.js";
import { Intent } from "./intent.js";
import { createMeadow, TALLY_STEP_MS } from "./meadow.js";
import { BUMP, BUZZ, ROLLED, rising, SWAP, TICK } from "./sounds.js";
import { featuredAward } from "./view.js";
import { call, payout } from "./words.js";

export { describe, lessons, prompt, summarize } from "./words.js";

/** @typedef {import("./view.js").State} State */

/** @type {import("../../js/types.js").BoardModule<import("./view.js").View>["createBoard"]} */
export function createBoard(root, host) {
  /** @type {State | null} */
  let shown = null;
  const intent = new Intent(
    (action) => {
      if (action.type === "place") host.sound(BUZZ);
      return host.send(action);
    },
    () => shown && draw(shown, true),
  );
  const meadow = createMeadow(intent, host.name);
  const hive = createHive(meadow.perch, host.name);
  const die = createDie(host.sound);
  const headline = html("p", { class: "headline" });
  const detail = html("p", { class: "detail" });
  const prizes = html("p", { class: "prizes" });
  const pass = html("button", { type: "button", class: "button pass" }, "Pass");
  pass.addEventListener("click", () => intent.pass());
  const words = html("div", { class: "words" }, headline, detail);
  const banner = html("div", { class: "call" }, die.element, words, pass);
  const garden = html("div", { class: "garden" }, meadow.element, banner, hive.element, prizes);
  root.replaceChildren(garden);

  /**
   * @param {State} state
   * @param {boolean} moving
   */
  function draw(state, moving) {
    const { view } = state;
    set(garden, { "data-phase": view.phase, "data-choosing": intent.choosing });
    // The meadow's frame takes the colour too, so that nobody need look away from the flowers.
    garden.style.setProperty("--rolled", view.colour && SPECIES[view.colour].fill);
    [headline.textContent, detail.textContent] = call(state, intent, host.name);
    prizes.textContent = payout(view);
    meadow.draw(state);
    hive.draw(state, intent.landing, moving);

    const mayPass = intent.choosing === "swap" || intent.choosing === "plan";
    if (!mayPass && document.activeElement === pass) meadow.focus();
    set(pass, {
      hidden: !mayPass,
      "data-move": intent.choosing === "swap",
      "aria-pressed": intent.choosing === "plan" && String(intent.passing),
    });
    pass.classList.toggle("primary", intent.choosing === "swap" || intent.passing);
  }

  /**
   * @param {import("../../js/types.js").Happening} happening
   * @param {State} state
   */
  function perform(happening, state) {
    const rate = state.clock_rate;
    switch (happening.type) {
      case "round":
        return host.sound(TICK);
      case "rolled":
        die.playLanding(rate);
        return host.sound(ROLLED);
      case "placed":
        return happening.seat === state.seat ? undefined : host.sound(BUZZ);
      case "displaced":
        meadow.playLoss(happening.tile, rate);
        return host.sound(BUMP);
      case "swapped":
        meadow.playSwap(happening.tiles, rate);
        return host.sound(SWAP);
      case "counted": {
        const award = featuredAward(state);
        meadow.playCount(state);
        hive.playPayout(state);
        return host.sound([
          ...rising(award?.matches.length ?? 0, TALLY_STEP_MS / rate),
          ...rising(award?.pots ?? 0, 160 / rate, (2 * POUR_AFTER_MS) / rate),
        ]);
      }
    }
  }

  return {
    render(state, previous) {
      shown = state;
      intent.follow(state);
      draw(state, previous !== null);
      die.draw(state);
      if (previous && previous.seq !== state.seq) {
        for (const happening of state.happened) perform(happening, state);
      }
    },
  };
}
