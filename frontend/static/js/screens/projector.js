/** An event on a projector or a stream, with nobody attending to it. */

import "../full-screen.js";
import "./screen.js";
import { chooseTable } from "./featured.js";
import { showPages } from "./paging.js";

const TOOLS_MS = 3000;

function arrange() {
  chooseTable();
  showPages();
}

document.addEventListener("htmx:afterSwap", arrange);
arrange();

let toolsTimer = 0;
addEventListener("pointermove", () => {
  document.body.classList.add("attended");
  clearTimeout(toolsTimer);
  toolsTimer = setTimeout(() => document.body.classList.remove("attended"), TOOLS_MS);
});

// Browsers offer this only over HTTPS, and take it back whenever the page is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => null);
stayAwake();
document.addEventListener("visibilitychange", stayAwake);
