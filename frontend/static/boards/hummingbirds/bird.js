import { html, set } from "../../js/dom.js";
import { birdBody, birdWings, picture } from "./art.js";

/** A place for one bird, on a flower or a perch. It keeps its size while it is empty. */
export function createBird() {
  const number = html("span", { class: "hb-number" });
  const figure = html(
    "span",
    { class: "hb-figure" },
    picture("hb-wings", "0 0 100 90", birdWings()),
    picture("hb-body", "0 0 100 90", birdBody()),
  );
  const element = html("span", { class: "hb-bird", "aria-hidden": "true" }, figure, number);
  return {
    element,
    /** @param {number | null} seat */
    show(seat) {
      set(element, { "data-seat": seat });
      number.textContent = String(seat ?? "");
    },
  };
}
