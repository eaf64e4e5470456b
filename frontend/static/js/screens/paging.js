/** Turns the pages of lists that nobody scrolls. What does not fit flows into columns to the right. */

const PAGE_MS = 7000;
const FIRST_PAGE_TURNS = 2;

/** @type {WeakMap<Element, number>} */
const turns = new WeakMap();

/** @param {number} step */
export function showPages(step = 0) {
  for (const number of document.querySelectorAll(".page-number")) {
    const list = document.querySelector(`[data-paged="${number.id}"]`);
    number.textContent = "";
    if (!list?.clientWidth) continue;
    const gap = Number.parseFloat(getComputedStyle(list).columnGap);
    const width = list.getBoundingClientRect().width + gap;
    const count = Math.max(1, Math.ceil(list.scrollWidth / width));
    const turn = ((turns.get(list) ?? 0) + step) % (count + FIRST_PAGE_TURNS - 1);
    const page = Math.max(0, turn - FIRST_PAGE_TURNS + 1);
    turns.set(list, turn);
    list.scrollLeft = page * width;
    if (count > 1) number.textContent = `${page + 1} of ${count}`;
  }
}

setInterval(() => showPages(1), PAGE_MS);
addEventListener("resize", () => showPages());
