/** The panel in which a player calls a referee lies over the board, while their clock runs. */

import { needHtmx } from "./late-htmx.js";
import { toast } from "./toast.js";

/** @returns {boolean} Whether it was open. */
export function closeCallPanel() {
  const panel = document.querySelector("#call-panel[open]");
  if (panel instanceof HTMLDialogElement) panel.close();
  return panel !== null;
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("#call-referee");
  if (button) needHtmx().then(() => button.dispatchEvent(new Event("ask")));
});

document.addEventListener("htmx:afterSwap", (event) => {
  const wasSent = /** @type {CustomEvent} */ (event).detail?.requestConfig?.verb === "post";
  const state = document.querySelector("#call-panel #call-state");
  if (wasSent && state && closeCallPanel()) toast(state.textContent ?? "", { lastsMs: 6000 });
});
