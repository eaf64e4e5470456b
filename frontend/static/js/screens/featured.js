/** The projector's live table. It stays with a match to its end, and then takes the best on offer. */

import { find, set } from "../dom.js";
import { Connection } from "../match/connection.js";
import { showCountdown } from "../match/countdown.js";
import { Stage } from "../match/stage.js";
import { showPages } from "./paging.js";

/** @import { State } from "../types.js" */

const RESULT_MS = 6000;

const root = find("#stage");
const stage = await Stage.load(async () => false);
/** The server's list may be a few seconds behind. */
const ended = new Set();
/** @type {{id: string, connection: Connection} | null} */
let shown = null;
let isShowingResult = false;

export function chooseTable() {
  if (isShowingResult) return;
  const offered = [...find("#candidates").querySelectorAll("li")];
  const best = offered.find(({ dataset }) => !ended.has(dataset.match));
  const isOutdone = best && "pinned" in best.dataset && best.dataset.match !== shown?.id;
  const isIdle = best && stage.state?.status === "paused" && best.dataset.match !== shown?.id;
  if (shown && !ended.has(shown.id) && !isOutdone && !isIdle) return;
  shown?.connection.close();
  shown = best ? watch(best.dataset.match ?? "", best.textContent ?? "") : null;
  if (!shown) {
    root.hidden = true;
    showPages();
  }
}

/**
 * @param {string} id
 * @param {string} title
 */
function watch(id, title) {
  let isFirst = true;
  const connection = new Connection(
    id,
    (message) => {
      if (message.type !== "state") return;
      if (isFirst) {
        isFirst = false;
        stage.clear();
        find("#featured-title").textContent = title;
        set(root, { hidden: false, "data-match": id });
      }
      show(id, /** @type {State} */ (/** @type {unknown} */ (message)));
    },
    () => find("#prompt").replaceChildren("Reconnecting…"),
    { spectates: true },
  );
  return { id, connection };
}

/**
 * @param {string} id
 * @param {State} state
 */
function show(id, state) {
  const before = stage.state;
  if (before && state.seq < before.seq) return;
  stage.show(state, before?.seq === state.seq - 1 ? before : null);
  showCountdown(state);
  if (!state.result || ended.has(id)) return;
  ended.add(id);
  isShowingResult = true;
  // Nobody was watching a match that is over when it is first shown.
  setTimeout(moveOn, before ? RESULT_MS : 0);
}

function moveOn() {
  isShowingResult = false;
  chooseTable();
}
