/** An event on a projector or a stream, with nobody attending to it. */

import { find } from "../dom.js";
import { chooseTable } from "./featured.js";
import { keepFresh } from "./freshness.js";
import { showPages } from "./paging.js";

const TOOLS_MS = 3000;

/** @param {boolean} isCurrent */
function arrange(isCurrent) {
  find("#trouble").hidden = isCurrent;
  chooseTable();
  showPages();
}

// No change is announced when a table's players have all come and its board appears.
keepFresh({ parts: ["instead", "ranking", "announcement"], everyMs: 5000, after: arrange });
arrange(true);

let toolsTimer = 0;
addEventListener("pointermove", () => {
  document.body.classList.add("attended");
  clearTimeout(toolsTimer);
  toolsTimer = setTimeout(() => document.body.classList.remove("attended"), TOOLS_MS);
});

find("#full-screen").hidden = !document.fullscreenEnabled;
find("#full-screen").addEventListener("click", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen(),
);

// Browsers offer this only over HTTPS, and take it back whenever the page is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => null);
stayAwake();
document.addEventListener("visibilitychange", stayAwake);
