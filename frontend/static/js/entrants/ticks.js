/** Selecting rows of the Entrants tab, and offering the buttons that fit them. */

import { find } from "../dom.js";

/** @param {string} selector */
const inputs = (selector) =>
  [...document.querySelectorAll(selector)].filter((one) => one instanceof HTMLInputElement);

function showTicks() {
  const ticked = inputs("#rows :checked").length;
  find("#tick-count").textContent = `${ticked} selected`;
  for (const button of document.querySelectorAll("#bulk [data-for]")) {
    const fitting = `#rows > [data-states~="${button.getAttribute("data-for")}"] :checked`;
    button.toggleAttribute("hidden", !document.querySelector(fitting));
  }
  for (const all of inputs("#tick-all")) {
    all.checked = ticked > 0 && ticked === inputs("#rows input").length;
    all.indeterminate = ticked > 0 && !all.checked;
  }
}

find("#desk").addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && target.id === "tick-all") {
    for (const tick of inputs("#rows input")) tick.checked = target.checked;
  }
  showTicks();
});
document.addEventListener("htmx:afterSwap", showTicks);
showTicks();
