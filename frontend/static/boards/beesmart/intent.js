/** What the player has tapped but the server has not yet answered, or not yet been asked. */

/** @typedef {import("./view.js").State} State */
/** @typedef {import("../../js/types.js").Action} Action */

export class Intent {
  /** The tiles chosen for a swap. @type {number[]} */
  picked = [];
  passing = false;
  /** @type {{turn: string | null, action: Action} | null} */
  #sent = null;
  /** @type {State | null} */
  #state = null;
  #send;
  #changed;

  /**
   * @param {import("../../js/types.js").Host["send"]} send
   * @param {() => void} changed Called when a tap or a refusal changes what should be drawn.
   */
  constructor(send, changed) {
    this.#send = send;
    this.#changed = changed;
  }

  /**
   * What a tap on a tile does now. "plan" is choosing a swap ahead of one's turn.
   * @returns {"place" | "swap" | "plan" | null}
   */
  get choosing() {
    if (!this.#state || this.#sent || this.#state.status !== "playing") return null;
    const { legal, view, seat } = this.#state;
    if (legal.length) return view.phase === "placing" ? "place" : "swap";
    return view.phase === "swapping" && seat && view.swappers.includes(seat) ? "plan" : null;
  }

  /**
   * Where the player's bee is drawn while the claim is on its way.
   * @returns {number | undefined}
   */
  get landing() {
    return this.#sent?.action.tile;
  }

  /**
   * Whether a tap on this tile plays a legal move, or starts one.
   * @param {number} tile
   */
  isMove(tile) {
    if (this.choosing === "swap") return !this.picked.includes(tile);
    return this.choosing === "place" && !!this.#state?.legal.some((move) => move.tile === tile);
  }

  /** @param {State} state */
  follow(state) {
    const before = this.#state?.view.tiles;
    this.#state = state;
    if (this.#sent?.turn !== state.turn || !state.legal.length) this.#sent = null;
    if (state.view.phase === "swapping" && state.view.swappers.includes(state.seat ?? 0)) {
      // A plan was about the flowers that were there, so it does not outlive their move.
      this.picked = this.picked.filter((t) => `${before?.[t]}` === `${state.view.tiles[t]}`);
      this.#sendPlan();
    } else {
      this.#forgetPlan();
    }
  }

  /** @param {number} tile */
  tap(tile) {
    if (this.choosing === "place") {
      if (this.isMove(tile)) this.#play({ type: "place", tile });
    } else if (this.choosing) {
      this.passing = false;
      this.picked = this.picked.includes(tile)
        ? this.picked.filter((other) => other !== tile)
        : [...this.picked.slice(0, 1), tile];
      this.#sendPlan();
    }
    this.#changed();
  }

  pass() {
    if (this.choosing !== "swap" && this.choosing !== "plan") return;
    this.picked = [];
    this.passing = !this.passing;
    this.#sendPlan();
    this.#changed();
  }

  #sendPlan() {
    if (this.choosing !== "swap") return;
    if (this.passing) this.#play({ type: "pass" });
    else if (this.picked.length === 2) this.#play({ type: "swap", tiles: this.picked });
  }

  #forgetPlan() {
    this.picked = [];
    this.passing = false;
  }

  /** @param {Action} action */
  async #play(action) {
    const sent = { turn: this.#state?.turn ?? null, action };
    this.#sent = sent;
    if ((await this.#send(action)) || this.#sent !== sent) return;
    this.#sent = null;
    this.#forgetPlan();
    this.#changed();
  }
}
