/** What every page does. */

import { askBeforeSending } from "./asking.js";
import { wireDialogs } from "./dialogs.js";
import { find } from "./dom.js";
import { keepTimesLocal } from "./local-time.js";
import { followNotices } from "./notices.js";
import { addKeysToForms } from "./once.js";
import { prefer } from "./preferences.js";
import { followDock } from "./queue-dock.js";
import { toast } from "./toast.js";
import { followVisitor } from "./visitor.js";

find("#theme").addEventListener("click", () => {
  const page = document.documentElement.dataset;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  page.theme = (page.theme || system) === "dark" ? "light" : "dark";
  prefer("theme", page.theme);
});

document.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const field = target.closest("[data-copy]")?.querySelector("input");
  if (!field) return;
  field.select();
  // Browsers withhold the clipboard over plain HTTP, where the old command still works.
  const copied = await (navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  ) ?? document.execCommand("copy"));
  target.textContent = copied ? "Copied" : "Selected";
  setTimeout(() => target.replaceChildren("Copy"), 2000);
});

// By itself, htmx says nothing of a form that it could not send.
document.addEventListener("htmx:afterRequest", (event) => {
  const { requestConfig, successful } = /** @type {CustomEvent} */ (event).detail;
  if (requestConfig.verb !== "post") return;
  document.querySelector(".toast[data-unsent]")?.remove();
  const advice = "That may not have gone through. Try again, or load the page again.";
  if (!successful) toast(advice, { lastsMs: 8000 }).dataset.unsent = "";
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());

// A page may have turned into a table (`next-table.js`), and Back then only changes the address.
document.body.dataset.path = location.pathname;
addEventListener("popstate", () => {
  if (location.pathname !== document.body.dataset.path) location.reload();
});

keepTimesLocal();
followVisitor();
addKeysToForms();
askBeforeSending();
wireDialogs();
followNotices();
followDock();
