/**
 * Turns an entrant's open page into their next table, so that a round's call loads no page.
 * The table is the server's own page for a match that does not exist, fetched while they wait.
 */

import { wireDialogs } from "./dialogs.js";
import { find, html } from "./dom.js";
import { needHtmx } from "./late-htmx.js";
import { watchAnew } from "./live.js";
import { offerWayToTable } from "./notices.js";

/** @import { Message } from "./socket.js" */

/** A crowd that arrives together, or ends its matches together, asks over this long. */
const SPREAD_MS = 3000;
const LONGEST_WAIT_MS = 600_000;
const IN_PLAY = "#stage:not([data-status=finished], [data-status=abandoned])";
const SHEETS = "link[rel=stylesheet]";
/** These have listeners, or show something that outlasts a match. */
const KEPT = ["theme", "queue-dock", "toasts"];

/** @param {string} text */
const parse = (text) => new DOMParser().parseFromString(text, "text/html");

/**
 * @param {ParentNode} page
 * @param {string} selector
 * @param {string} name
 */
const valuesIn = (page, selector, name) =>
  [...page.querySelectorAll(selector)].map((element) => element.getAttribute(name) ?? "");

/** @param {string} href It takes no effect yet. */
function loadSheet(href) {
  const link = html("link", { rel: "stylesheet", media: "not all", href });
  document.head.append(link);
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => reject(link.remove());
  });
}

async function fetchAhead() {
  const address = find("[data-next-table]").dataset.nextTable ?? "";
  const answer = await fetch(address, { headers: { "X-Refresh": "1" }, redirect: "manual" });
  if (!answer.ok) throw new Error("There is no table to fetch ahead.");
  const text = await answer.text();
  const blank = parse(text);
  // After an upgrade of the site, or a change of visitor, only a new page will do.
  const isOurs = valuesIn(blank, "script[src]", "src").includes(new URL(import.meta.url).pathname);
  if (!isOurs || blank.body.dataset.visitor !== document.body.dataset.visitor) return;
  const { match: blankId = "", board = "" } = find("#stage", blank).dataset;
  const loaded = valuesIn(document, SHEETS, "href");
  const sheets = valuesIn(blank, SHEETS, "href").filter((href) => !loaded.includes(href));
  const [{ openTable }] = await Promise.all([
    import("./match/table.js"),
    import(board),
    needHtmx(),
    ...sheets.map(loadSheet),
  ]);
  const fits = Object.entries(JSON.parse(find("#fits", blank).textContent ?? ""));
  offerWayToTable({
    fits: ({ facts }) =>
      fits.every(([key, one]) => JSON.stringify(facts[key]) === JSON.stringify(one)),
    go(call) {
      become(parse(text.replaceAll(blankId, call.facts.match)), call);
      return openTable();
    },
  });
}

/**
 * @param {Document} table
 * @param {Message} call
 */
function become(table, { path, facts }) {
  history.pushState(null, "", path);
  document.title = table.title;
  const sheets = valuesIn(table, SHEETS, "href");
  for (const link of document.querySelectorAll(SHEETS)) {
    if (sheets.includes(link.getAttribute("href") ?? "")) link.removeAttribute("media");
    else link.remove();
  }
  find("noscript", table).remove();
  find("#table-title", table).textContent = facts.table;
  // Words from the event's staff or a moderator wait until they have been read.
  for (const old of document.querySelectorAll(".toast:not([data-spoken]), [data-spoken^=call-]"))
    old.remove();
  find("#toasts").classList.remove("above");
  for (const id of KEPT) table.getElementById(id)?.replaceWith(document.getElementById(id) ?? "");
  document.body.replaceChildren(...table.body.children);
  document.body.className = table.body.className;
  document.body.dataset.path = path;
  scrollTo(0, 0);
  htmx.process(document.body);
  wireDialogs();
  watchAnew();
  find("h1").tabIndex = -1;
  find("h1").focus();
}

/** @param {number} spreadMs */
function fetchWhenIdle(spreadMs) {
  setTimeout(() => {
    if (document.querySelector(IN_PLAY)) fetchWhenIdle(spreadMs);
    else fetchAhead().catch(() => fetchWhenIdle(Math.min(spreadMs * 3, LONGEST_WAIT_MS)));
  }, spreadMs * Math.random());
}

fetchWhenIdle(SPREAD_MS);
