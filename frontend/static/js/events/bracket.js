/** Finding one's way round a bracket: tracing a path, zooming, dragging and the arrow keys. */

import { find } from "../dom.js";

const ZOOMS = [0.4, 0.55, 0.7, 0.85, 1, 1.2, 1.5];
const MARGIN_PX = 32;

const view = find("#view");
let zoom = ZOOMS.indexOf(1);
let pinned = view.querySelector("#bracket-tools")?.getAttribute("data-followed") ?? "";

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
const all = (selector, within = view) =>
  [...within.querySelectorAll(selector)].filter((one) => one instanceof HTMLElement);

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 */
function around(target, selector) {
  const found = target instanceof Element ? target.closest(selector) : null;
  return found instanceof HTMLElement ? found : null;
}

/** @param {string} entry */
function trace(entry) {
  for (const part of view.querySelectorAll(".traced")) part.classList.remove("traced");
  for (const part of view.querySelectorAll(`[data-entry="${CSS.escape(entry)}"]`)) {
    part.classList.add("traced");
  }
}

/**
 * Lights the chip of the first round whose tables are mostly in view.
 * @param {HTMLElement} pane
 */
function lightRound(pane) {
  const edge = pane.getBoundingClientRect().left;
  const shown = all(".bracket-round", pane).find((column) => {
    const { left, width } = find("ol", column).getBoundingClientRect();
    return left + width / 2 >= edge;
  });
  for (const chip of all(".chips a", around(pane, ".panel") ?? pane)) {
    if (chip.dataset.shows !== shown?.dataset.round) {
      chip.removeAttribute("aria-current");
      continue;
    }
    chip.setAttribute("aria-current", "true");
    const row = chip.parentElement;
    const offset = chip.getBoundingClientRect().left - (row?.getBoundingClientRect().left ?? 0);
    if (row && (offset < 0 || offset + chip.offsetWidth > row.clientWidth)) {
      row.scrollBy(offset - MARGIN_PX, 0);
    }
  }
}

/** Puts back what the server's markup knows nothing of. */
document.addEventListener("htmx:afterSwap", () => {
  trace(pinned);
  all(".bracket-window").forEach(lightRound);
});

/** @param {string} entry */
function pin(entry) {
  pinned = entry;
  trace(entry);
  const choice = view.querySelector("#follow");
  if (choice instanceof HTMLSelectElement) choice.value = entry;
}

/**
 * Goes to an entrant's furthest table, unless it is in a round that is left out.
 * @param {string} entry
 */
function visit(entry) {
  pin(entry);
  const roundOf = (/** @type {Element} */ slot) =>
    Number(around(slot, "[data-round]")?.dataset.round);
  const slots = all(".slot.traced").sort((one, other) => roundOf(one) - roundOf(other));
  const slot = slots.at(-1);
  const box = around(slot ?? null, ".box");
  if (!slot || !box) return false;
  box.scrollIntoView({ block: "center", inline: "center" });
  box.focus({ preventScroll: true });
  find("#traced").textContent = `${find("bdi", slot).textContent}: ${box.ariaLabel}`;
  return true;
}

/** @param {number} step */
function changeZoom(step) {
  const before = ZOOMS[zoom] ?? 1;
  zoom = Math.min(Math.max(zoom + step, 0), ZOOMS.length - 1);
  const after = ZOOMS[zoom] ?? 1;
  const places = all(".bracket-window").map((pane) => ({
    pane,
    left: (pane.scrollLeft * after) / before,
    top: (pane.scrollTop * after) / before,
  }));
  view.style.setProperty("--zoom", String(after));
  for (const { pane, left, top } of places) pane.scrollTo(left, top);
}

/**
 * @param {HTMLElement} box
 * @param {string} key
 */
function neighbour(box, key) {
  const column = around(box, ".bracket-round");
  if (!column) return undefined;
  if (key === "ArrowUp" || key === "ArrowDown") {
    const boxes = all(".box", column);
    return boxes[boxes.indexOf(box) + (key === "ArrowUp" ? -1 : 1)];
  }
  const beside = key === "ArrowLeft" ? column.previousElementSibling : column.nextElementSibling;
  const distance = (/** @type {HTMLElement} */ other) => Math.abs(other.offsetTop - box.offsetTop);
  return beside ? all(".box", beside).sort((a, b) => distance(a) - distance(b))[0] : undefined;
}

view.addEventListener("keydown", (event) => {
  const pane = around(event.target, ".bracket-window");
  if (!pane || !event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
  event.preventDefault();
  const box = around(event.target, ".box");
  const next = box ? neighbour(box, event.key) : all(".box", pane)[0];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest", inline: "nearest" });
});

view.addEventListener("submit", (event) => {
  const choice = around(event.target, "form")?.querySelector("#follow");
  if (!(choice instanceof HTMLSelectElement)) return;
  if (visit(choice.value) || !choice.value) event.preventDefault();
});

view.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) pin(target.value);
});

view.addEventListener("click", ({ target }) => {
  const entry = around(target, ".slot")?.dataset.entry;
  if (entry && !around(target, "a")) pin(entry === pinned ? "" : entry);
  if (!(target instanceof HTMLButtonElement)) return;
  if (target.dataset.zoom) changeZoom(Number(target.dataset.zoom));
  if (target.id === "find-me") {
    pin(target.value);
    target.form?.requestSubmit();
  }
});

view.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "mouse") trace(around(target, ".slot")?.dataset.entry ?? pinned);
});

// A finger drags by itself.
view.addEventListener("pointermove", ({ target, pointerType, buttons, movementX, movementY }) => {
  if (pointerType !== "mouse" || buttons !== 1 || !around(target, ".bracket")) return;
  around(target, ".bracket-window")?.scrollBy(-movementX, -movementY);
});

// Scrolling does not bubble.
view.addEventListener(
  "scroll",
  ({ target }) => {
    if (target instanceof HTMLElement && target.matches(".bracket-window")) lightRound(target);
  },
  { capture: true, passive: true },
);

if (!location.search.includes("from=")) {
  for (const column of all(".bracket-round.current")) {
    const pane = around(column, ".bracket-window");
    const box = all(".box:is(.live, .waiting)", column)[0] ?? find(".box", column);
    pane?.scrollTo(
      box.offsetLeft + box.offsetWidth + MARGIN_PX - pane.clientWidth,
      box.offsetTop + box.offsetHeight + MARGIN_PX - pane.clientHeight,
    );
  }
}
all(".bracket-window").forEach(lightRound);
// The browser's own jump to the address's fragment has to come first.
if (pinned) addEventListener("load", () => requestAnimationFrame(() => visit(pinned)));
