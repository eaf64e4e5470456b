/** The banner's switches for sound and notifications, which each refresh brings anew. */

import { mayAskToNotify } from "../attention.js";
import { hasSound, play, switchSound } from "../sound.js";

function show() {
  document.querySelector("#event-sound")?.setAttribute("aria-pressed", String(hasSound()));
  document.querySelector("#notify-me")?.toggleAttribute("hidden", !mayAskToNotify());
}

document.addEventListener("click", async ({ target }) => {
  const id = target instanceof Element && target.closest("button")?.id;
  if (id === "event-sound") {
    switchSound();
    play([{ hz: 659, ms: 200 }]);
  } else if (id === "notify-me") await Notification.requestPermission();
  else return;
  show();
});
document.addEventListener("htmx:afterSwap", show);
show();
