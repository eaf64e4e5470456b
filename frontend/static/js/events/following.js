/** Keeps an event's page current without disturbing its reader or swamping the server. */

import { find } from "../dom.js";
import { refresh } from "../notices.js";
import { restoreBracket } from "./bracket.js";
import { partOf, patch } from "./patch.js";
import { refreshExplanation } from "./why.js";

// A larger event has more people watching and more results coming in, so each asks less often.
const REST_MS_AN_ENTRANT = 40;
/** An answer this slow means a busy server, and doubles the rest. */
const SLOW_MS = 500;
const LONGEST_REST_MS = 20_000;

let isResting = false;
let isWanted = false;

/**
 * @param {string} name
 * @param {(event: Event, xhr: XMLHttpRequest) => void} handler
 */
function onRefresh(name, handler) {
  document.addEventListener(name, (event) => {
    if (event instanceof CustomEvent && event.target === find("#event")) {
      handler(event, event.detail.xhr);
    }
  });
}

onRefresh("htmx:beforeRequest", (event, xhr) => {
  isWanted = isResting;
  if (isResting) return event.preventDefault();
  isResting = true;
  const askedAt = performance.now();
  xhr.addEventListener("loadend", () => {
    const bySize = Number(find("#event").dataset.entrants) * REST_MS_AN_ENTRANT;
    const bySpeed = 1 + (performance.now() - askedAt) / SLOW_MS;
    // Chance spreads out a crowd that was told of the same result at once.
    const restMs = Math.min(bySize * bySpeed, LONGEST_REST_MS) * (0.5 + Math.random());
    setTimeout(() => {
      isResting = false;
      if (isWanted || "lags" in find("#event").dataset) refresh();
    }, restMs);
  });
});

// The banner must not go on saying "on the waitlist" to someone who has just been given a place.
document.addEventListener("entry-changed", () => {
  isResting = false;
  refresh();
});

onRefresh("htmx:beforeSwap", (_, xhr) => {
  const fresh = xhr.status === 200 && partOf(xhr.responseText, "view");
  if (!fresh) return;
  patch(find("#view"), fresh);
  restoreBracket();
  refreshExplanation();
});
