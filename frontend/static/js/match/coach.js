/** Leads a newcomer through a board's lessons, in a practice match. */

import { find } from "../dom.js";
import { hasEnded } from "./curtains.js";

/** @import { Lesson, State } from "../types.js" */

/**
 * @param {Lesson[]} lessons
 * @returns {(state: State) => void}
 */
export function createCoach(lessons) {
  let learnt = 0;
  return (state) => {
    if (!state.view) return;
    if (lessons[learnt]?.done(state)) learnt++;
    const lesson = lessons[learnt];
    const text = lesson?.text ?? "That is all it takes. Play on here, or try it against the clock.";
    // A match can end before its lessons do, and the rest can then no longer be followed.
    find("#coach").hidden = Boolean(lesson) && hasEnded(state);
    find("#coach-done").hidden = Boolean(lesson);
    if (find("#coach-text").textContent === text) return;
    find("#coach-step").textContent = lesson ? `${learnt + 1} of ${lessons.length}` : "Done";
    find("#coach-text").textContent = text;
  };
}
