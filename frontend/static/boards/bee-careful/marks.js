/** Shows the legal moves on the loop: which bee, by which way, to where. */

import { svg } from "../../js/dom.js";
import { at, line } from "./art.js";
import { HIVE, HOUSE } from "./view.js";

/** @typedef {import("./art.js").Point} Point */
/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {import("./view.js").Action} Action */
/** @typedef {import("./view.js").State} State */

/**
 * @param {Layout} layout
 * @param {import("./choices.js").Chooser} chooser
 */
export function createMarks(layout, chooser) {
  const trails = svg("g", { class: "bc-trails" });
  const rings = svg("g", { class: "bc-rings" });
  const radius = Math.min(layout.laneWidth * 0.56, 31);

  /**
   * @param {number} index
   * @param {Point} point
   * @param {string} className
   * @param {number} [space] The number to show.
   */
  function ring(index, point, className, space = HOUSE) {
    const numbered = space !== HOUSE && space !== HIVE;
    const mark = at(
      point,
      { class: className, "data-choice": index },
      svg("circle", { class: "bc-ring", r: numbered ? radius : radius + 6 }),
    );
    if (numbered) {
      const label = [svg("circle", { r: 13 }), svg("text", {}, String(space))];
      mark.append(
        at({ x: radius * 0.85, y: -radius * 0.85 }, {}, svg("g", { class: "bc-tag" }, ...label)),
      );
    }
    // A finger is wider than a space, so its first tap only shows which move it has found.
    let confirmed = true;
    mark.addEventListener("pointerdown", (event) => {
      confirmed = event.pointerType === "mouse" || mark.classList.contains("bc-lit");
    });
    mark.addEventListener("click", () => (confirmed ? chooser.play(index) : chooser.light(index)));
    chooser.lightOnHover(mark, index);
    return mark;
  }

  return {
    trails,
    rings,
    /** @param {State} state */
    render({ legal, view: { decision } }) {
      trails.replaceChildren();
      rings.replaceChildren();
      if (!decision) return;
      const { owner } = decision;
      for (const [index, { type, seat, space, from, to }] of legal.entries()) {
        if (type !== "move") {
          rings.append(ring(index, layout.spot(seat, space ?? HOUSE), "bc-target", space));
          continue;
        }
        trails.append(
          svg("path", { "data-choice": index, d: line(layout.route(owner, from, to)) }),
        );
        // Where one move lands on the bee of another, the bee is on top and takes the tap.
        rings.prepend(ring(index, layout.spot(owner, to), "bc-landing", to));
        rings.append(ring(index, layout.spot(owner, from), "bc-origin"));
      }
    },
  };
}
