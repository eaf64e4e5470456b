/** The few fixed things that players can say. */

import { find } from "../dom.js";
import { prefer, preference } from "../preferences.js";
import { addToLog } from "./log.js";
import { showBubble } from "./players.js";

/** @param {(reaction: string) => void} send */
export function wireReactions(send) {
  const menu = document.getElementById("reactions");
  const mute = document.getElementById("mute-reactions");
  if (!(menu instanceof HTMLDialogElement) || !(mute instanceof HTMLInputElement)) return;
  mute.checked = preference("reactions") === "off";
  mute.addEventListener("change", () => prefer("reactions", mute.checked ? "off" : "on"));
  for (const button of menu.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      send(button.dataset.reaction ?? "");
      menu.close();
    });
  }
}

/**
 * @param {{seat: number, name: string, isMine: boolean}} speaker
 * @param {string} reaction
 */
export function showReaction({ seat, name, isMine }, reaction) {
  const words = JSON.parse(find("#reaction-words").textContent ?? "")[reaction];
  if (!words || (!isMine && preference("reactions") === "off")) return;
  showBubble(seat, words);
  addToLog([`${name}: “${words}”`]);
}
