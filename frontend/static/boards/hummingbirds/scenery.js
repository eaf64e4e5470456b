/** The garden behind the flowers: a morning in the light theme, a moonlit night in the dark. */

import { set, svg } from "../../js/dom.js";
import { picture } from "./art.js";

const CLOUD = "M0 0A17 17 0 0 1 12-30 26 26 0 0 1 60-36 20 20 0 0 1 88-22 12 12 0 0 1 92 0Z";
const TUFT = "M0 0Q-3-9-10-13-2-11 2-4 2-14 6-19 6-9 7-3 11-10 17-11 11-6 10 0Z";

/**
 * Spreads things evenly but not in rows.
 * @param {number} count
 * @param {number} top
 * @param {number} bottom
 * @param {(x: number, y: number, index: number) => SVGElement} draw
 */
function scatter(count, top, bottom, draw) {
  return Array.from({ length: count }, (_, index) => {
    const x = Math.round(((index * 0.618 + top * 0.013) % 1) * 960);
    return draw(x, Math.round(top + ((index * 0.414) % 1) * (bottom - top)), index);
  });
}

/** @type {(className: string, d: string, transform?: string) => SVGElement} */
const part = (className, d, transform) => svg("path", { class: className, d, transform });

/** @type {(className: string, cx: number, cy: number, r: number) => SVGElement} */
const disc = (className, cx, cy, r) => svg("circle", { class: className, cx, cy, r });

export function scenery() {
  const pickets = Array.from({ length: 37 }, (_, index) => `M${index * 26} 250V186l9-11 9 11V250Z`);
  const bushes = [0, 62, 128, 838, 900, 958].map((x, index) =>
    disc(index % 2 ? "hb-bush" : "hb-hill", x, 236, 62 - ((index * 17) % 28)),
  );
  const drawing = picture(
    "hb-scenery",
    "0 0 960 600",
    ...scatter(34, 6, 150, (x, y, index) => disc("hb-star", x, y, index % 3 ? 1 : 1.8)),
    disc("hb-halo", 92, 76, 58),
    disc("hb-sun", 92, 76, 38),
    part("hb-cloud", CLOUD, "translate(104 118) scale(.9)"),
    part("hb-cloud", CLOUD, "translate(420 64) scale(.7)"),
    part("hb-cloud", CLOUD, "translate(640 96) scale(1.1)"),
    part("hb-far", "M0 170Q130 110 280 158T560 146 960 150V300H0Z"),
    part("hb-hill", "M0 204Q200 160 430 196T960 180V300H0Z"),
    part("hb-fence", `M0 198H960v7H0ZM0 224H960v7H0Z${pickets.join("")}`),
    ...bushes,
    part("hb-lawn-back", "M0 250Q480 214 960 250V600H0Z"),
    part("hb-lawn-middle", "M0 366Q240 322 480 340T960 344V600H0Z"),
    part("hb-lawn-front", "M0 462Q260 488 520 462T960 470V600H0Z"),
    ...scatter(34, 272, 590, (x, y) => part("hb-tuft", TUFT, `translate(${x} ${y})`)),
    ...scatter(44, 258, 596, (x, y, index) => disc("hb-speck", x, y, index % 3 ? 2 : 3)),
  );
  set(drawing, { preserveAspectRatio: "xMidYMid slice" });
  return drawing;
}
