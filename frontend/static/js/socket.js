/** A WebSocket that comes back by itself. */

import { toast } from "./toast.js";

const NOT_FOUND = 4404;
const PAST_A_LIMIT = [1008, 4429];
const LIMIT_WAIT_MS = 10_000;
const LONGEST_WAIT_MS = 4000;
const OPENING_MS = 8000;

/** @typedef {{type: string, [field: string]: any}} Message */

export class ReconnectingSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #life = new AbortController();
  #handlers;

  /**
   * @param {string} path
   * @param {object} handlers
   * @param {(message: Message) => void} handlers.message
   * @param {() => void} handlers.open
   * @param {() => void} [handlers.lost]
   * @param {() => void} [handlers.gone] There is nothing at this address, so it is not tried again.
   */
  constructor(path, handlers) {
    this.path = path;
    this.#handlers = handlers;
    this.#connect();
    const hurry = () => {
      if (!this.#socket && !document.hidden) this.#connect();
    };
    const { signal } = this.#life;
    addEventListener("online", hurry, { signal });
    addEventListener("pageshow", hurry, { signal });
    document.addEventListener("visibilitychange", hurry, { signal });
    addEventListener("offline", () => this.restart(), { signal });
    addEventListener("pagehide", () => this.#hangUp(), { signal });
  }

  /** For good. */
  close() {
    this.#life.abort();
    this.#hangUp();
  }

  /**
   * @param {Message} message
   * @returns {boolean} False if it is closed, and the message is lost.
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Gives up on a connection that looks open but has gone quiet, as after a change of network. */
  restart() {
    if (!this.#socket) return;
    this.#hangUp();
    this.#handlers.lost?.();
    // Spread out, so that a room full of phones does not return all at once.
    const waitMs =
      Math.min(LONGEST_WAIT_MS, 200 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.#connect(), waitMs);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    socket?.close();
  }

  #connect() {
    clearTimeout(this.#timer);
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.path}`);
    this.#socket = socket;
    this.#timer = setTimeout(() => this.restart(), OPENING_MS);
    socket.onopen = () => {
      clearTimeout(this.#timer);
      this.#handlers.open();
    };
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      this.#failures = 0;
      this.#handlers.message(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      if (socket !== this.#socket) return;
      if (code === NOT_FOUND) return this.#handlers.gone?.();
      this.restart();
      if (!PAST_A_LIMIT.includes(code)) return;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#connect(), LIMIT_WAIT_MS);
      if (document.querySelector("#toasts")) toast(reason, { lastsMs: LIMIT_WAIT_MS });
    };
  }
}
