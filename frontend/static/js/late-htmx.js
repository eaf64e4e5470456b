/** htmx would be a fifth of a first visit to a board, which is played without it. */

import { find, html } from "./dom.js";

const RETRY_MS = 2000;

/** @type {Promise<unknown> | undefined} */
let loading;

/** @param {(event: Event) => void} done */
function load(done) {
  // Until then htmx would wait for an event that has passed.
  if (document.readyState !== "complete") return addEventListener("load", () => load(done));
  const script = html("script", { src: find("[name=htmx-config]").dataset.src });
  script.onload = done;
  script.onerror = () => setTimeout(load, RETRY_MS, done);
  document.head.append(script);
}

/** To be awaited before anything on a board's page that takes htmx. */
export function needHtmx() {
  loading ??= "htmx" in window ? Promise.resolve() : new Promise(load);
  return loading;
}
