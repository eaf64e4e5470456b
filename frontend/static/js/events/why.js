/** Opens "why this table?" and "why this rank?" over the event's page, and keeps them current. */

import { closeOnOutsideTap } from "../dialogs.js";
import { find } from "../dom.js";
import { partOf, patch } from "./patch.js";

const dialog = /** @type {HTMLDialogElement} */ (find("#why"));
let address = "";

/** Whether the explanation came. An answer to an earlier question is dropped. */
async function load() {
  const asked = address;
  const page = await fetch(asked)
    .then((response) => (response.ok ? response.text() : ""))
    .catch(() => "");
  const fresh = partOf(page, "why-body");
  if (fresh && asked === address) patch(find("#why-body"), fresh);
  return fresh !== null;
}

export function refreshExplanation() {
  if (dialog.open) load();
}

document.addEventListener("click", async (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-why]");
  if (!(link instanceof HTMLAnchorElement)) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const asked = link.href;
  address = asked;
  if (!(await load())) location.assign(asked);
  else if (asked === address) {
    if (dialog.open) find("button", dialog).focus();
    else dialog.showModal();
    dialog.scrollTop = 0;
  }
});

closeOnOutsideTap(dialog);
