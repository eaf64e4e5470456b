/** The page on which a finished match is stepped through. The address's fragment is the step. */

import { find } from "../dom.js";
import { asClock } from "../language.js";
import { clearLog } from "./log.js";
import { Stage } from "./stage.js";

/** @typedef {import("../types.js").State & {at_ms: number}} Frame */

const STEP_MS = { least: 500, most: 2200 };
const LOG_STEPS = 40;

const scrubber = /** @type {HTMLInputElement} */ (find("#scrubber"));
const shareLink = /** @type {HTMLInputElement} */ (find("#share input"));
const autoplay = find("#autoplay");
const address = shareLink.value;

/** @returns {Promise<Frame[]>} */
async function fetchFrames() {
  const reply = await fetch(`/api/v1/matches/${find("#stage").dataset.match}/replay/`);
  return (await reply.json()).frames;
}

const [stage, frames] = await Promise.all([Stage.load(async () => false), fetchFrames()]).catch(
  (error) => {
    find("#prompt").textContent = "The replay could not be loaded. Reload the page to try again.";
    throw error;
  },
);
let position = -2;
let playTimer = 0;
let addressTimer = 0;

/** @param {number} wanted */
function go(wanted) {
  const index = Math.max(0, Math.min(frames.length - 1, wanted));
  if (index === position) return;
  const isNext = index === position + 1;
  const frame = frames[index];
  stage.show(frame, isNext ? frames[position] : null);
  if (!isNext) clearLog();
  for (const told of frames.slice(Math.max(0, isNext ? index : index - LOG_STEPS), index + 1))
    stage.tell(told.happened);
  position = index;
  scrubber.value = String(index);
  scrubber.setAttribute("aria-valuetext", `Step ${index + 1} of ${frames.length}`);
  find("#seconds").textContent = asClock(Math.ceil(frame.at_ms / 1000));
  find("#stage").dataset.seq = String(frame.seq);
  shareLink.value = `${address}#${frame.seq}`;
  // Browsers limit how often the address may change, and scrubbing would pass that.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#${frame.seq}`), 300);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  clearTimeout(playTimer);
  const next = playing ? frames[position + 1] : undefined;
  autoplay.setAttribute("aria-pressed", String(Boolean(next)));
  if (!next) return;
  const gapMs = next.at_ms - frames[position].at_ms;
  playTimer = setTimeout(
    () => {
      go(position + 1);
      setPlaying(true);
    },
    Math.max(STEP_MS.least, Math.min(STEP_MS.most, gapMs)),
  );
}

/** @param {number} index */
function stopAt(index) {
  setPlaying(false);
  go(index);
}

/** @param {string} fragment */
function stopAtFragment(fragment) {
  stopAt(frames.findLastIndex(({ seq }) => seq <= Number(fragment.slice(1))));
}

scrubber.max = String(frames.length - 1);
scrubber.addEventListener("input", () => stopAt(scrubber.valueAsNumber));
find("#step-back").addEventListener("click", () => stopAt(position - 1));
find("#step-on").addEventListener("click", () => stopAt(position + 1));
autoplay.addEventListener("click", () => {
  if (position === frames.length - 1) go(0);
  setPlaying(autoplay.getAttribute("aria-pressed") !== "true");
});
addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  const isTaken = target instanceof Element && target.closest("input, .scrolls, .board");
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (step && !isTaken && !altKey && !metaKey) stopAt(position + step);
});
for (const link of document.querySelectorAll('.review a[href^="#"]')) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    stopAtFragment(link.getAttribute("href") ?? "");
    scrubber.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  });
}
addEventListener("hashchange", () => stopAtFragment(location.hash));
stopAtFragment(location.hash);
