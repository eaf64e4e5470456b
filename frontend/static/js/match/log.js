/** The running account of the match. Screen readers announce what is added. */

import { find, html } from "../dom.js";

const MOST_LINES = 200;

/** @param {string[]} lines */
export function addToLog(lines) {
  if (!lines.length) return;
  const log = find("#log");
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  for (const line of log.querySelectorAll("[data-latest]")) line.removeAttribute("data-latest");
  log.append(...lines.map((line) => html("p", { "data-latest": true }, line)));
  while (log.children.length > MOST_LINES) log.firstElementChild?.remove();
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}

export function clearLog() {
  find("#log").replaceChildren();
}
