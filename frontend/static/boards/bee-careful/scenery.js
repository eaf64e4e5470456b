/** All that never moves: the city, the river, and the road with its lanes. */

import { svg } from "../../js/dom.js";
import { at, line, piece, sight } from "./art.js";
import { FIRST_SPACE, LENGTH } from "./layout.js";
import { groundOf, SPACES } from "./view.js";

/** @typedef {import("./layout.js").Layout} Layout */
/** @typedef {[name: string, x: number, y: number, scale?: number, className?: string]} Sight */

/** The city runs past the view box, so that it fills a frame of any shape. */
const FAR = 1500;
const WALLS = ["ochre", "rose", "white", "blue", "white", "ochre", "blue", "rose", "white"];

/** @type {Record<string, {horizon: number, quay: number, behind: Sight[], ahead: Sight[]}>} */
const CITY = {
  lying: {
    horizon: -236,
    quay: 312,
    behind: [
      ["sun", 490, -362],
      ["cloud", -190, -366],
      ["cloud", 160, -352, 1.2],
      ["cloud", -560, -380, 0.8],
      ["castle", -400, -276],
      ["dome", 350, -262],
    ],
    ahead: [
      ["tree", -540, -176, 1.1, "bc-jacaranda"],
      ["tree", -492, -208, 0.8, "bc-leaves"],
      ["tree", 536, -180, 1.1, "bc-leaves"],
      ["tree", -545, 226, 1, "bc-leaves"],
      ["tree", 548, 222, 1.1, "bc-jacaranda"],
      ["tree", 502, 268, 0.9, "bc-leaves"],
      ["flowers", 0, 186, 1.2],
      ["flowers", -160, 290],
      ["flowers", 164, 292],
      ["flowers", 440, 280],
      ["flowers", 0, -160, 1.2],
      ["tram", -478, 309, 1.1],
      ["tower", -300, 392, 0.95],
      ["boat", -110, 382, 0.8],
      ["boat", -520, 390, 0.7],
      ["bridge", 390, 394, 0.95],
    ],
  },
  upright: {
    horizon: -470,
    quay: 520,
    behind: [
      ["sun", 240, -620],
      ["cloud", 40, -610],
      ["castle", -190, -524],
      ["dome", 220, -490],
    ],
    ahead: [
      ["tree", -272, -400, 1, "bc-jacaranda"],
      ["tree", 272, -404, 1, "bc-leaves"],
      ["tree", -320, 190, 1.2, "bc-leaves"],
      ["tree", 325, -130, 1.2, "bc-jacaranda"],
      ["tree", 268, 488, 1.1, "bc-jacaranda"],
      ["flowers", 150, 10, 1.2],
      ["flowers", 276, 126, 1.2],
      ["flowers", -150, 10, 1.2],
      ["tram", -248, 517, 1.1],
      ["boat", -170, 606, 0.9],
      ["bridge", 190, 634, 0.9],
    ],
  },
};

/**
 * @param {number} y
 * @param {string} className
 */
function below(y, className) {
  return svg("rect", { x: -FAR, y, width: 2 * FAR, height: 2 * FAR, class: className });
}

/**
 * @param {number} count
 * @param {number} spacing
 * @param {(x: number, index: number) => SVGElement} draw
 */
function row(count, spacing, draw) {
  return Array.from({ length: count }, (_, index) => draw((index - count / 2) * spacing, index));
}

/** @param {Layout} layout */
function city(layout) {
  const { horizon, quay, behind, ahead } = CITY[layout.upright ? "upright" : "lying"];
  const rooftops = row(40, 44, (x, index) => {
    const name = index % 3 === 1 ? "cottage" : "townhouse";
    const scale = 0.78 + ((index * 7) % 5) * 0.06;
    return sight(name, x, horizon + 2, scale, `bc-${WALLS[index % WALLS.length]}`);
  });
  // The players' own houses stand in a gap in the street.
  const gap = (layout.seats.length * 68) / 2 + 30;
  return [
    ...behind.map((placed) => sight(...placed)),
    ...rooftops.filter((_, index) => layout.upright || Math.abs((index - 20) * 44) > gap),
    below(horizon, "bc-lawn"),
    below(quay - 8, "bc-quay"),
    below(quay + 20, "bc-river"),
    ...row(80, 22, (x) => piece("azulejo", x, quay + 11, 22 / 48)),
    ...row(18, 96, (x, index) => sight("ripple", x, quay + 42 + ((index * 3) % 4) * 19)),
    ...ahead.map((placed) => sight(...placed)),
  ];
}

/**
 * @param {Layout} layout
 * @param {number} from
 * @param {number} to
 */
function road(layout, from, to) {
  /** @type {(className: string, width: number, aside?: number) => SVGElement} */
  const stroke = (className, width, aside = 0) =>
    svg("path", {
      class: className,
      "stroke-width": width,
      d: line(layout.stretch(from, to, aside)),
    });
  return [
    stroke("bc-kerb", layout.roadWidth + 10),
    stroke("bc-paving", layout.roadWidth),
    ...layout.seats.map((seat) =>
      svg(
        "g",
        { "data-seat": seat },
        stroke("bc-lane", layout.laneWidth - 3, layout.lane(seat)),
        stroke("bc-thread", 4, layout.lane(seat)),
      ),
    ),
  ];
}

/** @param {Layout} layout */
function flyover(layout) {
  const reach = layout.roadWidth / 2 + 14;
  const [from, to] = [LENGTH / 2 - reach, LENGTH / 2 + reach];
  const edge = (/** @type {string} */ className, /** @type {number} */ beyond) =>
    [-1, 1].map((side) => {
      const aside = side * (layout.roadWidth / 2 + beyond);
      return svg("path", { class: className, d: line(layout.stretch(from, to, aside)) });
    });
  return [...edge("bc-shade", 10), ...road(layout, from, to), ...edge("bc-railing", 3)];
}

/**
 * @param {Layout} layout
 * @param {number} seat
 */
function spaces(layout, seat) {
  const aside = layout.lane(seat);
  const start = FIRST_SPACE - layout.laneWidth * 0.42;
  const arrow = [
    layout.point(start - 24, aside - 13),
    layout.point(start - 6, aside),
    layout.point(start - 24, aside + 13),
  ];
  return svg(
    "g",
    { "data-seat": seat },
    svg("path", { class: "bc-start", d: `${line(arrow)}z` }),
    ...SPACES.map((space) => {
      const { x, y } = layout.spot(seat, space);
      return piece(groundOf(space), x, y, Math.min(layout.laneWidth / 55, 1), "bc-space");
    }),
  );
}

/** @param {Layout} layout */
function finishLine(layout) {
  const half = layout.roadWidth / 2;
  return [0, 1].flatMap((rank) => {
    const distance = LENGTH - FIRST_SPACE + 34 + rank * 8;
    const ends = [layout.point(distance, -half), layout.point(distance, half)];
    return [
      svg("path", { class: "bc-finish", d: line(ends) }),
      svg("path", { class: "bc-chequer", d: line(ends), "stroke-dashoffset": rank * 8 }),
    ];
  });
}

/**
 * Space numbers round the outside of both lobes, clear of the houses and the hives.
 * @param {Layout} layout
 */
function milestones(layout) {
  const aside = layout.roadWidth / 2 + 19;
  return SPACES.filter((space) => Math.abs(Math.abs(space - 16.5) - 8.5) < 3).map((space) =>
    at(
      layout.point(layout.distanceOf(space), space < 17 ? aside : -aside),
      {},
      svg("text", { class: "bc-milestone" }, String(space)),
    ),
  );
}

/** @param {Layout} layout */
export function drawScenery(layout) {
  const plazas = [layout.wheel, layout.cards].map(({ x, y }) =>
    svg("circle", { class: "bc-plaza", cx: x, cy: y, r: 140 }),
  );
  return [
    ...city(layout),
    ...plazas,
    ...road(layout, 0, LENGTH),
    ...finishLine(layout),
    ...flyover(layout),
    ...layout.seats.map((seat) => spaces(layout, seat)),
    ...(layout.upright ? [] : milestones(layout)),
  ];
}
