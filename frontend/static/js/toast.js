import { find, html } from "./dom.js";

/**
 * Says something for a moment, at the bottom of the page.
 * @param {string} text
 * @param {{buttons?: HTMLElement[], lastsMs?: number}} [options]
 * @returns {HTMLElement}
 */
export function toast(text, { buttons = [], lastsMs = 3000 } = {}) {
  const element = html("div", { class: "toast" }, html("span", {}, text), ...buttons);
  const toasts = find("#toasts");
  for (const other of [...toasts.children]) if (other.textContent === text) other.remove();
  toasts.append(element);
  setTimeout(() => element.remove(), lastsMs);
  return element;
}
