/** Panels that open over the page. They are dialogs, since Safari has no `popover` before 17. */

import { find } from "./dom.js";

/** @param {HTMLDialogElement} dialog */
export function closeOnOutsideTap(dialog) {
  dialog.addEventListener("click", ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
    if (target === dialog && isOutside) dialog.close();
  });
}

/** A button with `data-opens="ID"` opens that dialog. */
export function wireDialogs() {
  for (const button of document.querySelectorAll("[data-opens]")) {
    const dialog = /** @type {HTMLDialogElement} */ (find(`#${button.getAttribute("data-opens")}`));
    button.addEventListener("click", () => dialog.showModal());
    closeOnOutsideTap(dialog);
  }
}
