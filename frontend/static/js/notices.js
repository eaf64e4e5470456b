/** Shows the player's notices, and takes them to their table. */

import { drawAttention } from "./attention.js";
import { closeCallPanel } from "./call-panel.js";
import { html } from "./dom.js";
import { followChanges, markSeen, refreshInTurn } from "./live.js";
import { localTime, withLocalTimes } from "./local-time.js";
import { refreshDock } from "./queue-dock.js";
import { startRoundCall, stopRoundCall } from "./round-call.js";
import { play } from "./sound.js";
import { toast } from "./toast.js";

/** @import { Message } from "./socket.js" */

const LEAVE_AFTER_MS = 2000;
const PRESSING = [
  "call-answered",
  "draw-held",
  "drawn",
  "event-announcement",
  "event-check-in",
  "event-countdown",
  "event-cut-off",
  "event-promoted",
  "event-resumed",
  "queue-invitation",
  "queue-ready-check",
  "referee-call",
  "scores-reported",
  "seated",
];
/** Words from the staff or a moderator, which wait until they have been read. */
const SPOKEN = ["call-answered", "call-taken", "event-announcement", "event-sanction", "fair-play"];
const SPOKEN_LASTS_MS = 120_000;
const TOLD_LASTS_MS = 8000;
const END_A_COUNTDOWN = ["drawn", "event-cancelled", "event-moved", "event-paused", "seated"];
const OUTDATE_A_DRAW = ["drawn", "event-cancelled", "event-finished"];
/** An event's own page says these in its banner, where they cover nothing. */
const IN_THE_BANNER = [
  "event-cancelled",
  "event-check-in",
  "event-finished",
  "event-paused",
  "event-promoted",
  "event-reminder",
  "event-resumed",
];

/** @type {import("./sound.js").Note[]} */
const CALL = [523, 659, 784].map((hz, index) => ({ hz, ms: 260, after: index * 130 }));

/** @typedef {{fits: (call: Message) => boolean, go: (call: Message) => Promise<void>}} WayToTable */

/** @type {WayToTable | undefined} */
let inPlace;
const shownIds = new Set();

/** @param {WayToTable} way It loads no page, and `go` ends once the table has its state. */
export function offerWayToTable(way) {
  inPlace = way;
}

/** @param {Message} call */
async function goToTable(call) {
  if (!inPlace?.fits(call)) return location.assign(call.path);
  const arrival = inPlace.go(call);
  shownIds.clear(); // Whatever still stands is told again, as on a new page.
  toast(call.text);
  await arrival;
  markSeen(call);
}

/** @param {Message} call */
function callToTable(call) {
  const { text, path } = call;
  // Whoever waits on the event's page needs no warning, unless they are in the middle of something.
  const isBusy = document.querySelector("#stage, dialog[open], :is(input, select, textarea):focus");
  if (!isBusy && inPlace?.fits(call)) return void goToTable(call);
  const stay = html("button", { class: "button small quiet", type: "button" }, "Stay here");
  const go = html("a", { class: "button small primary", href: path }, "Go to the table");
  go.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    clearInterval(timer);
    goToTable(call);
  });
  // Nobody is pulled out of a match in which something is at stake.
  // That is asked again, since a restarted match's end may arrive after the call to the next.
  const timer = setInterval(() => {
    if (document.querySelector("[data-at-stake]")) return;
    clearInterval(timer);
    if (shown.isConnected) goToTable(call);
  }, LEAVE_AFTER_MS);
  const shown = toast(text, { buttons: [go, stay], lastsMs: 120_000 });
  stay.addEventListener("click", () => {
    clearInterval(timer);
    stay.remove();
  });
}

/** @param {Message} notice */
function tell({ kind, text, path, facts }) {
  const link = html("a", { class: "button small", href: path }, "Open");
  const start = facts.starts_at ? ` It starts ${localTime(new Date(facts.starts_at))}.` : "";
  const buttons = path && path !== location.pathname ? [link] : [];
  dismissible(text + start, buttons, TOLD_LASTS_MS).dataset.kind = kind;
}

/** @param {Message} notice */
function passOn({ kind, text }) {
  if (kind === "call-answered") document.querySelector("[data-spoken=call-taken]")?.remove();
  if (kind.startsWith("call-")) closeCallPanel();
  dismissible(text, [], SPOKEN_LASTS_MS).dataset.spoken = kind;
}

/**
 * @param {string} text
 * @param {HTMLElement[]} buttons
 * @param {number} lastsMs
 */
function dismissible(text, buttons, lastsMs) {
  const done = html("button", { class: "button small", type: "button" }, "OK");
  const shown = toast(text, { buttons: [...buttons, done], lastsMs, waits: true });
  done.addEventListener("click", () => shown.remove());
  return shown;
}

/**
 * Whether this page says the same in its own words.
 * @param {Message} notice
 */
function isOnThePage({ kind, path }) {
  if (IN_THE_BANNER.includes(kind)) return path === location.pathname;
  const shown = document.querySelector("[data-shows-report]")?.getAttribute("data-shows-report");
  return kind === "scores-reported" && path === shown;
}

/**
 * @param {Message} notice
 * @returns {boolean} Whether it is done with. A countdown follows the player from page to page,
 * and a call to a table stands until they have been there.
 */
function show(notice) {
  const { id, kind, text, path } = notice;
  if (kind === "seated" && path === location.pathname) return false;
  if (PRESSING.includes(kind)) {
    play(CALL);
    drawAttention(text, `notice-${id}`);
  }
  // The banner must not go on saying "on the waitlist" to someone who has just been given a place.
  if (["event-entry", "scores-reported", ...IN_THE_BANNER].includes(kind))
    refreshInTurn({ isPressing: true });
  if (END_A_COUNTDOWN.includes(kind)) stopRoundCall();
  const mayEndTheWait = kind === "seated" && document.querySelector("#queue-dock:not([hidden])");
  if (mayEndTheWait || kind.startsWith("queue-")) refreshDock();
  // The dock asks the question.
  if (kind === "queue-ready-check") return true;
  if (OUTDATE_A_DRAW.includes(kind)) document.querySelector(".toast[data-kind=drawn]")?.remove();
  if (kind === "seated") callToTable(notice);
  else if (kind === "event-countdown") startRoundCall(notice);
  else if (SPOKEN.includes(kind)) passOn(notice);
  else if (!isOnThePage(notice)) tell(notice);
  return kind !== "seated" && kind !== "event-countdown";
}

export function followNotices() {
  // Whoever put it on the screen may play too. Their notices are left for their other pages.
  const isForTheRoom = document.body.matches(".projected");
  followChanges((notice) => {
    if (shownIds.has(notice.id) || isForTheRoom) return;
    shownIds.add(notice.id);
    notice.text = withLocalTimes(notice.text, notice.moments);
    if (show(notice)) markSeen(notice);
  });
}
