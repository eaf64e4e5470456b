/** Sends the forms and searches of the control room and the Entrants tab without leaving them. */

import { find } from "./dom.js";
import { refresh, update } from "./live.js";
import { fieldsOf, post } from "./once.js";
import { toast } from "./toast.js";

const TYPING_PAUSE_MS = 250;
const PROBLEM_LASTS_MS = 8000;
const GIVE_UP_MS = 30_000;
const FILTERS = "[name=q], [name=state]:checked";

const part = find("#room, #desk");
let searchTimer = 0;
/** Forms go one at a time, so that names typed in a row are added in that order. */
let queue = Promise.resolve(true);

const updatePart = () => update([part]).catch(refresh);

/** The server searches. The address keeps the search, for each refresh and for Back. */
function search() {
  clearTimeout(searchTimer);
  const address = new URL(location.pathname, location.href);
  for (const field of part.querySelectorAll(FILTERS)) {
    const { name, value } = /** @type {HTMLInputElement} */ (field);
    if (value.trim()) address.searchParams.set(name, value);
  }
  history.replaceState(null, "", address);
  return updatePart();
}

/**
 * @param {string} address
 * @param {FormData} fields
 * @returns {Promise<boolean>} Whether it was done.
 */
async function send(address, fields) {
  const token = find("[name=csrfmiddlewaretoken]").getAttribute("value") ?? "";
  const headers = { Accept: "application/json", "X-CSRFToken": token };
  try {
    const answer = await post(address, fields, {
      headers,
      signal: AbortSignal.timeout(GIVE_UP_MS),
    });
    const { message } = await answer.json();
    document.querySelector(".toast[data-said]")?.remove();
    toast(message, answer.ok ? {} : { lastsMs: PROBLEM_LASTS_MS }).dataset.said = "";
    return answer.ok;
  } catch {
    const advice = "That may not have gone through. Check your connection, and try again.";
    toast(advice, { lastsMs: PROBLEM_LASTS_MS });
    return false;
  }
}

part.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const button = event.submitter;
  if (button?.matches("[data-previews]")) return;
  event.preventDefault();
  if (form.method === "get") return search();
  if (button?.ariaDisabled) return;
  const fields = fieldsOf(form, button);
  // The next name can be typed at once. This one comes back if it is refused.
  const who = form.querySelector("input#who");
  if (who instanceof HTMLInputElement) who.value = "";
  else if (part.id === "desk") button?.setAttribute("aria-disabled", "true");
  const address = button?.getAttribute("formaction") ?? form.action;
  queue = queue.then(() => send(address, fields));
  const isDone = await queue;
  if (who instanceof HTMLInputElement) who.value ||= isDone ? "" : String(fields.get("who"));
  // A row's own button leaves the ticks of the other rows alone.
  else if (isDone && !fields.has("only")) form.reset();
  if (isDone) form.closest("details:not(#more)")?.removeAttribute("open");
  await updatePart();
  button?.removeAttribute("aria-disabled");
});

part.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.matches(FILTERS))) return;
  clearTimeout(searchTimer);
  searchTimer = setTimeout(search, target.checked ? 0 : TYPING_PAUSE_MS);
});

// A call links to its table, whose menu the referee will need. It may not be among those shown.
part.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLAnchorElement && target.matches("[href^='#table-']"))) return;
  if (!part.querySelector(target.hash)) {
    /** @type {HTMLInputElement} */ (find("#find-table")).value = target.text;
    await search();
    part.querySelector(target.hash)?.scrollIntoView();
  }
  part.querySelector(`${target.hash} details`)?.setAttribute("open", "");
});
