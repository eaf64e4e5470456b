/** The strip that shows the wait for a ranked match. The server draws it, and htmx fetches it. */

import { needHtmx } from "./late-htmx.js";

const dock = () => document.querySelector("#queue-dock");

export async function refreshDock() {
  if (dock()) await needHtmx();
  dock()?.dispatchEvent(new Event("refresh"));
}

function runCountdown() {
  if (dock()?.querySelector("[data-left-ms]")) import("./events/countdown.js");
}

export function followDock() {
  if (dock()?.matches(":not([hidden])")) needHtmx();
  runCountdown();
  document.addEventListener("htmx:afterSettle", runCountdown);
  // The player may have joined or left in another tab, or a sleeping phone may have missed a call.
  document.addEventListener("visibilitychange", () => document.hidden || refreshDock());
}
