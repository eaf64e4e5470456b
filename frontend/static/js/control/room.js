/** Sends the control room's forms and searches without leaving the page. */

import { find } from "../dom.js";
import { refresh, update } from "../live.js";
import { fieldsOf, post } from "../once.js";
import { toast } from "../toast.js";

const TYPING_PAUSE_MS = 250;
const PROBLEM_LASTS_MS = 8000;

const room = find("#room");
let searchTimer = 0;

const updateRoom = () => update([room]).catch(refresh);

/**
 * The server searches, since it also knows those who are at no table. The address keeps the
 * search, so that Back returns to it.
 */
function search() {
  clearTimeout(searchTimer);
  const { value } = /** @type {HTMLInputElement} */ (find("#find-table"));
  const query = value.trim() ? `?${new URLSearchParams({ q: value })}` : "";
  history.replaceState(null, "", location.pathname + query);
  updateRoom();
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
async function send(form, button) {
  const token = find("#room-token input").getAttribute("value") ?? "";
  try {
    const response = await post(form.action, fieldsOf(form, button), {
      headers: { Accept: "application/json", "X-CSRFToken": token },
    });
    const { message } = await response.json();
    toast(message, response.ok ? {} : { lastsMs: PROBLEM_LASTS_MS });
    if (!response.ok) return;
    form.reset();
    form.closest("details")?.removeAttribute("open");
  } catch {
    toast("That did not get through. Try again, or reload.", { lastsMs: PROBLEM_LASTS_MS });
  }
}

room.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!(event.target instanceof HTMLFormElement)) return;
  if (event.target.id === "find") return search();
  await send(event.target, event.submitter);
  updateRoom();
});

room.addEventListener("input", ({ target }) => {
  if (target !== find("#find-table")) return;
  clearTimeout(searchTimer);
  searchTimer = setTimeout(search, TYPING_PAUSE_MS);
});
room.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLAnchorElement && target.hash)) return;
  room.querySelector(`${target.hash} details`)?.setAttribute("open", "");
});
