/** Keeps the parts that `{% live %}` marks current, without swamping the server. */

import { html } from "./dom.js";
import { ReconnectingSocket } from "./socket.js";

/** @import { Message } from "./socket.js" */

const SHORTEST_REST_MS = 1000;
const LONGEST_REST_MS = 60_000;
/** So the pages that watch one subject ask a web process at most 17 times a second, in all. */
const REST_MS_A_WATCHER = 60;
/** A crowd that is told of a change at once asks over this long. */
const SPREAD_MS_A_WATCHER = 20;
/** An answer this slow means a busy server, and doubles the rest. */
const SLOW_MS = 500;
/** Some changes are not announced. A page looks this often, or after four rests if that is later. */
const LOOK_EVERY_MS = 15_000;
const PING_GAP_MS = 8000;
const DOUBLE_TAP_MS = 400;
const LONGEST_PRESS_MS = 10_000;
const BUSY = [429, 503];
const OUT_OF_DATE = "This page is out of date. It is trying to reach the site…";

/** When a refresh that has been asked for is due. */
let dueAt = Infinity;
let answeredAt = performance.now() - SHORTEST_REST_MS;
let notBefore = 0;
let watchers = 0;
let slowness = 1;
let luck = Math.random();
let failures = 0;
let isAsking = false;
let timer = 0;
let touchedUntil = 0;
/** @type {ReconnectingSocket | undefined} */
let socket;
let isUnanswered = false;
/** @type {(notice: Message) => void} */
let onNotice = () => {};

/** @type {WeakMap<Element, object>} The last request for each part. Earlier answers are dropped. */
const latest = new WeakMap();

/** @param {string} selector */
const inView = (selector) =>
  [...document.querySelectorAll(selector)].filter(
    (element) => !element.closest("[hidden], dialog:not([open])"),
  );

/** @param {Element} part */
const sourceOf = (part) => part.getAttribute("data-source") ?? location.pathname + location.search;

/** A page that sets its own beat with `data-every` is the staff's or the room's, and no crowd. */
const beatMs = () =>
  Math.min(...inView("[data-every]").map((one) => Number(one.getAttribute("data-every")) * 1000));
const crowd = () => (beatMs() < Infinity ? 0 : watchers);

/** @param {number} among */
const restMs = (among) =>
  Math.min((SHORTEST_REST_MS + among * REST_MS_A_WATCHER) * slowness, LONGEST_REST_MS) *
  (among ? 0.5 + luck : 1);

/**
 * Brings parts that share a source up to date at once, as after a tap.
 * @param {Element[]} parts
 * @param {Record<string, string>} [headers]
 * @returns {Promise<Response>} It fails if the site gives no answer about these parts.
 */
export async function update(parts, headers = {}) {
  const request = {};
  for (const part of parts) latest.set(part, request);
  const address = new URL(sourceOf(parts[0]), location.href);
  const askedAt = performance.now();
  // Not `htmx.ajax`, which makes a tap wait behind a refresh, and cannot hold its swap back.
  const answer = await fetch(address, {
    headers: { "HX-Request": "true", ...headers },
    signal: AbortSignal.timeout(LONGEST_REST_MS),
  });
  const page = await answer.text();
  slowness = 1 + (performance.now() - askedAt) / SLOW_MS;
  // What has been taken down or deleted must not stay on a page that was open at the time.
  if (answer.status === 404 && address.pathname === location.pathname) location.reload();
  if (!answer.ok) return answer;
  if (new URL(answer.url).pathname !== address.pathname) throw new Error("Sent to another page.");
  // Loaded late, since a first visit to a board does without it.
  await import("./morph.js");
  while (performance.now() < touchedUntil) await new Promise((wake) => setTimeout(wake, 50));
  const wanted = parts.filter((part) => part.isConnected && latest.get(part) === request);
  for (const part of wanted) if (!page.includes(` id="${part.id}"`)) part.replaceChildren();
  const selectOOB = wanted.map(({ id }) => `#${id}:morph`).join();
  if (selectOOB)
    htmx.swap(wanted[0], page, { swapStyle: "none", ignoreTitle: true }, { selectOOB });
  return answer;
}

/** One request at a time, for each source. The header lets the server take people's taps first. */
async function updateAll() {
  isAsking = true;
  dueAt = Infinity;
  let failure = null;
  for (const source of new Set(inView("[data-live]").map(sourceOf))) {
    const parts = inView("[data-live]").filter((part) => sourceOf(part) === source);
    if (!parts.length) continue;
    const answer = await update(parts, { "X-Refresh": "1" }).catch(() => undefined);
    if (answer && answer.status < 500 && ![403, ...BUSY].includes(answer.status)) continue;
    const waitMs = Number(answer?.headers.get("Retry-After")) * 1000 || 0;
    failure = { waitMs, isBusy: BUSY.includes(answer?.status ?? 0) };
    break;
  }
  answeredAt = performance.now();
  luck = Math.random();
  failures = failure ? failures + 1 : 0;
  if (failure) {
    const waitMs = Math.min(failures * SHORTEST_REST_MS, LOOK_EVERY_MS);
    notBefore = answeredAt + Math.max(failure.waitMs, waitMs) * (1 + luck);
    dueAt = answeredAt + restMs(crowd());
  }
  sayIfOutOfDate(failures > (failure?.isBusy ? 2 : 0));
  isAsking = false;
  plan();
}

/** @param {boolean} isOutOfDate */
function sayIfOutOfDate(isOutOfDate) {
  const shown = document.getElementById("out-of-date");
  if (!isOutOfDate) shown?.remove();
  else if (!shown) {
    const attributes = { class: "banner error", id: "out-of-date", role: "alert" };
    document.body.append(html("p", attributes, OUT_OF_DATE));
  }
}

function plan() {
  clearTimeout(timer);
  if (isAsking || document.hidden) return;
  const lookMs = Math.min(beatMs() * slowness, Math.max(LOOK_EVERY_MS, 4 * restMs(watchers)));
  const at = Math.max(Math.min(dueAt, answeredAt + lookMs), notBefore);
  timer = setTimeout(updateAll, at - performance.now());
}

/** @param {number} at */
function refreshBy(at) {
  dueAt = Math.min(dueAt, at);
  plan();
}

/** For a reason of this page's own: at once, and after that at most once a second. */
export const refresh = () => refreshBy(answeredAt + SHORTEST_REST_MS);

/** For news that the whole crowd gets at once. News that concerns the reader cuts the rest short. */
export function refreshInTurn({ isPressing = false } = {}) {
  const turn = performance.now() + crowd() * SPREAD_MS_A_WATCHER * luck;
  const restedAt = (isAsking ? performance.now() : answeredAt) + restMs(isPressing ? 0 : crowd());
  refreshBy(Math.max(turn, restedAt));
}

/** Since the request that brought this page. Every delay errs on the side of a refresh. */
function pageAgeMs() {
  const [visit] = performance.getEntriesByType("navigation");
  const askedAt = visit instanceof PerformanceNavigationTiming ? visit.requestStart : 0;
  return performance.now() - askedAt;
}

/** Opens the socket for the subjects of the page's live parts, unless it is open for just those. */
function watch() {
  const parts = [...document.querySelectorAll("[data-live]")];
  const subjects = new Set(parts.map((part) => part.getAttribute("data-live") ?? ""));
  const path = `/ws/notices/?${new URLSearchParams([...subjects].map((one) => ["watch", one]))}`;
  if (socket?.path === path || (!subjects.size && !document.body.dataset.player)) return;
  let wasLost = false;
  socket?.close();
  isUnanswered = false;
  watchers = 0;
  socket = new ReconnectingSocket(path, {
    open: () => wasLost && refreshInTurn({ isPressing: true }),
    lost: () => {
      wasLost = true;
      isUnanswered = false;
    },
    message(message) {
      isUnanswered = false;
      watchers = message.watchers ?? watchers;
      const wasMissed = message.type === "last_changed" && message.ms_ago < pageAgeMs();
      if (message.type === "changed" || wasMissed) refreshInTurn();
      if (message.type === "notice") onNotice(message);
    },
  });
}

/** For a page that has turned into another, as a whole round's do at once. Their tables go first. */
export const watchAnew = () => setTimeout(watch, LOOK_EVERY_MS * (0.2 + 0.8 * Math.random()));

/** @param {Message} notice It is then never sent again. */
export const markSeen = ({ id }) => socket?.send({ type: "seen", id });

/**
 * Listens for changes to the subjects of the page's live parts.
 * @param {(notice: Message) => void} [listener] Is given the player's notices.
 */
export function followChanges(listener = onNotice) {
  onNotice = listener;
  watch();
  // A router that fails closes nothing, and a dead socket would miss the call to a table.
  setInterval(() => {
    if (isUnanswered) socket?.restart();
    isUnanswered = Boolean(socket?.send({ type: "ping" }));
  }, PING_GAP_MS);
  plan();
}

document.addEventListener("visibilitychange", plan);
// Nothing moves under a finger, or between the two halves of a double tap.
const holdsMs = { down: LONGEST_PRESS_MS, up: DOUBLE_TAP_MS, cancel: 0 };
for (const [name, holdMs] of Object.entries(holdsMs)) {
  const hold = () => {
    touchedUntil = performance.now() + holdMs;
  };
  addEventListener(`pointer${name}`, hold, { capture: true });
}
