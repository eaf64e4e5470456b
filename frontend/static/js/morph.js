/** htmx's `morph` swap: it changes an element in place, and keeps what its reader has done there. */

import { Idiomorph } from "../vendor/idiomorph/idiomorph.js";
import { needHtmx } from "./late-htmx.js";

/** What can hold focus, typing or scrolling, and so must never turn into one of its neighbours. */
const KEYED = "[data-key], [tabindex], a, button, details, form, input, select, summary, textarea";

/**
 * Idiomorph knows an element again only by its id, so these get one from their place and purpose.
 * @param {Element} part
 */
function addIds(part) {
  const counts = new Map();
  for (const element of part.querySelectorAll(`:is(${KEYED}):not([id])`)) {
    const within = element.parentElement?.closest("[id]")?.getAttribute("id");
    const purpose = ["data-key", "action", "name"].map((name) => element.getAttribute(name));
    const key = [within, element.localName, ...purpose].join("/");
    counts.set(key, (counts.get(key) ?? 0) + 1);
    element.setAttribute("id", `${key}/${counts.get(key)}`);
  }
}

/**
 * A list keeps its order for as long as one of its rows has its menu open. If it comes in pages,
 * it keeps that row too, which may only have slipped to another page.
 * @param {Element} shown
 * @param {Element} fresh
 */
function keepOrder(shown, fresh) {
  const open = shown.querySelector("li[id] details[open]")?.closest("li");
  const kept = open && fresh.querySelector("a[rel=prev], a[rel=next]") && open.cloneNode(true);
  const staying = [...(open?.parentElement?.children ?? [])].flatMap(
    (row) =>
      (row.id && fresh.querySelector(`#${CSS.escape(row.id)}`)) || (row === open && kept) || [],
  );
  staying.find((row) => row !== kept)?.parentElement?.prepend(...staying);
}

/**
 * Whether this attribute is now the reader's or a script's, and no longer the server's.
 * @param {string} name
 * @param {Element} element
 */
function isTheReaders(name, element) {
  if (name === "open" || name === "style") return true;
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement))
    return false;
  if (name === "value") return element.matches(":focus") || element.value !== element.defaultValue;
  return name === "checked" && "checked" in element && element.checked !== element.defaultChecked;
}

/**
 * @param {Element} shown
 * @param {Element} fresh
 */
function morph(shown, fresh) {
  addIds(shown);
  addIds(fresh);
  keepOrder(shown, fresh);
  const focused = document.activeElement;
  const chosen = [...shown.querySelectorAll("option")]
    .filter((option) => option.selected && !option.defaultSelected)
    .map((option) => ({ select: option.closest("select"), value: option.value }));
  const scrolled = [...shown.querySelectorAll("[id]")]
    .filter((pane) => pane.scrollLeft || pane.scrollTop)
    .map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));

  Idiomorph.morph(shown, fresh, {
    restoreFocus: false, // Its own way is only for fields, and scrolls the page.
    callbacks: {
      beforeNodeMorphed: (node, wanted) => !node.isEqualNode(wanted),
      beforeAttributeUpdated: (name, element) => !isTheReaders(name, element),
    },
  });

  for (const { select, value } of chosen) {
    if (select && [...select.options].some((one) => one.value === value)) select.value = value;
  }
  // An element that has moved loses these.
  for (const { pane, left, top } of scrolled) {
    if (!pane.scrollLeft && !pane.scrollTop) pane.scrollTo(left, top);
  }
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
  return [shown];
}

await needHtmx();
htmx.defineExtension("morph", {
  handleSwap: (style, shown, fresh) => style === "morph" && morph(shown, fresh),
});
