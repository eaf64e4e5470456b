/** The banner's switches for sound and notifications, which each refresh brings anew. */

import { mayAskToNotify } from "../attention.js";
import { prefer, preference } from "../preferences.js";
import { play } from "../sound.js";

const hasSound = () => preference("sound") !== "off";

function show() {
  document.querySelector("#event-sound")?.setAttribute("aria-pressed", String(hasSound()));
  document.querySelector("#notify-me")?.toggleAttribute("hidden", !mayAskToNotify());
}

document.addEventListener("click", async ({ target }) => {
  const id = target instanceof Element && target.closest("button")?.id;
  if (id === "event-sound") {
    prefer("sound", hasSound() ? "off" : "on");
    play([{ hz: 659, ms: 200 }]);
  } else if (id === "notify-me") await Notification.requestPermission();
  else return;
  show();
});
document.addEventListener("htmx:afterSwap", show);
show();
