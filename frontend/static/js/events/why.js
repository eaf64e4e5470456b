/** Opens "why this table?" and "why this rank?" over the event's page. */

import { closeOnOutsideTap } from "../dialogs.js";
import { find } from "../dom.js";
import { update } from "../live.js";

const dialog = /** @type {HTMLDialogElement} */ (find("#why"));

document.addEventListener("click", async (event) => {
  const link = event.target instanceof Element && event.target.closest("a[data-why]");
  if (!(link instanceof HTMLAnchorElement)) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const body = find("#why-body");
  body.dataset.source = link.href;
  const answer = await update([body]).catch(() => null);
  if (!answer?.ok) location.assign(link.href);
  else {
    if (dialog.open) find("button", dialog).focus();
    else dialog.showModal();
    dialog.scrollTop = 0;
  }
});

closeOnOutsideTap(dialog);
