/** A match's socket: moves are resent until they have an answer, and are played at most once. */

import { ReconnectingSocket } from "../socket.js";

/** @import { Message } from "../socket.js" */
/** @import { Action } from "../types.js" */

// The server pings at least every ten seconds, and answers a move at once.
const QUIET_MS = 14_000;
const UNANSWERED_MS = 4000;

/** `crypto.randomUUID` is withheld over plain HTTP. */
const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Connection {
  /** @type {Map<string, {message: Message, settle: (reply: Message) => void}>} */
  #unanswered = new Map();
  #watchdog = 0;
  #seq = 0;
  #hasEnded = false;
  #socket;

  /**
   * @param {string} matchId
   * @param {(message: Message) => void} onMessage
   * @param {() => void} onLost The next `state` message means that the socket is back.
   * @param {{spectates?: boolean}} [options] Whether to watch even from a seat.
   */
  constructor(matchId, onMessage, onLost, { spectates = false } = {}) {
    this.#socket = new ReconnectingSocket(
      `/ws/matches/${matchId}/${spectates ? "?spectate=1" : ""}`,
      {
        open: () => {
          for (const { message } of this.#unanswered.values()) this.#socket.send(message);
          this.#watch();
        },
        lost: onLost,
        gone: () => this.#seq && this.#startAfresh(),
        message: (message) => {
          if (message.type === "state" && this.#isRewound(message)) return this.#startAfresh();
          const waiting =
            ["ack", "refused"].includes(message.type) && this.#unanswered.get(message.id);
          if (waiting) {
            this.#unanswered.delete(message.id);
            waiting.settle(message);
          } else if (message.type === "ping") {
            this.#socket.send({ type: "pong", n: message.n });
          } else {
            onMessage(message);
          }
          this.#watch();
        },
      },
    );
  }

  /**
   * @param {string | null} turn
   * @param {Action} action
   * @returns {Promise<Message>} The `ack` or the refusal.
   */
  act(turn, action) {
    const message = { type: "act", id: randomId(), turn, action };
    this.#socket.send(message);
    return new Promise((settle) => {
      this.#unanswered.set(message.id, { message, settle });
      if (this.#unanswered.size === 1) this.#watch();
    });
  }

  /** @param {string} reaction */
  react(reaction) {
    this.#socket.send({ type: "react", reaction });
  }

  close() {
    clearTimeout(this.#watchdog);
    this.#socket.close();
  }

  /**
   * A log only grows, unless the site has been restored from a backup.
   * @param {Message} state
   */
  #isRewound({ seq, status }) {
    const hasEnded = status === "finished" || status === "abandoned";
    const isRewound = seq < this.#seq || (this.#hasEnded && !hasEnded);
    this.#seq = seq;
    this.#hasEnded = hasEnded;
    return isRewound;
  }

  #startAfresh() {
    this.close();
    location.reload();
  }

  #watch() {
    clearTimeout(this.#watchdog);
    const patienceMs = this.#unanswered.size ? UNANSWERED_MS : QUIET_MS;
    this.#watchdog = setTimeout(() => this.#socket.restart(), patienceMs);
  }
}
