/** Draws a state on the parts that playing and replaying share. */

import { find } from "../dom.js";
import { hasSound, play, switchSound } from "../sound.js";
import { addToLog } from "./log.js";
import { showPlayers } from "./players.js";
import * as words from "./words.js";

/** @import { Board, BoardModule, Happening, Host, State } from "../types.js" */

const RELOAD_MS = 4000;
const NAME_IN_A_SENTENCE = 18;

export class Stage {
  /** @type {State | null} */
  state = null;
  /** @type {number[] | null} */
  #connected = null;
  /** @type {Board | null} */
  #board = null;
  #send;

  /**
   * @param {BoardModule} game
   * @param {Host["send"]} send
   */
  constructor(game, send) {
    this.game = game;
    this.#send = send;
    wireSoundButton();
  }

  /** @param {Host["send"]} send */
  static async load(send) {
    try {
      return new Stage(await import(find("#stage").dataset.board ?? ""), send);
    } catch (error) {
      // A browser never retries a module that failed to load, short of loading the page again.
      find("#prompt").textContent = "The board did not load. Trying again…";
      setTimeout(() => location.reload(), RELOAD_MS);
      throw error;
    }
  }

  /** @type {Host["name"]} */
  name = (seat) => {
    const letters = [...(this.state?.seats[seat - 1].name ?? `Seat ${seat}`)];
    const fits = letters.length <= NAME_IN_A_SENTENCE;
    return fits ? letters.join("") : `${letters.slice(0, NAME_IN_A_SENTENCE - 1).join("")}…`;
  };

  /**
   * @param {State} state
   * @param {State | null} previous Null after a jump.
   */
  show(state, previous) {
    this.state = state;
    if (state.view) {
      this.#board ??= this.#createBoard(find("#board"));
      this.#board.render(state, previous?.view ? previous : null);
    }
    showPlayers(state, this.game.summarize, this.#connected);
    const prompt = words.prompt(state, this.name) ?? this.game.prompt(state, this.name);
    // Writing the same words again would make a screen reader repeat them.
    if (find("#prompt").textContent !== prompt) find("#prompt").textContent = prompt;
  }

  /** @param {HTMLElement} root A board's timers can outlive its match, and then do nothing. */
  #createBoard(root) {
    return this.game.createBoard(root, {
      name: this.name,
      send: async (action) => root.isConnected && this.#send(action),
      sound: (notes) => root.isConnected && play(notes),
    });
  }

  /** Makes way for another match of the same game. */
  clear() {
    this.state = this.#board = this.#connected = null;
    // A board may leave listeners and observers on its root.
    find("#board").replaceWith(find("#board").cloneNode());
    find("#players").replaceChildren();
  }

  /** @param {Happening[]} happened */
  tell(happened) {
    const lines = happened.map(
      (happening) =>
        words.describe(happening, this.name) ?? this.game.describe(happening, this.name),
    );
    addToLog(lines.filter((line) => line !== null));
  }

  /** @param {number[]} seats */
  showConnected(seats) {
    this.#connected = seats;
    if (this.state) showPlayers(this.state, this.game.summarize, seats);
  }
}

function wireSoundButton() {
  const button = find("#sound");
  button.setAttribute("aria-pressed", String(hasSound()));
  button.addEventListener("click", () => {
    switchSound();
    button.setAttribute("aria-pressed", String(hasSound()));
  });
}
