/** The projected join code. Names are patched in, so that only a new one makes an entrance. */

import { find } from "../dom.js";
import { partOf, patch } from "../events/patch.js";

const screen = find("#join-screen");

screen.addEventListener("refresh", async () => {
  const answer = await fetch(location.pathname).catch(() => null);
  const fresh = answer?.ok && partOf(await answer.text(), screen.id);
  if (fresh) patch(screen, fresh);
});

const button = find("#full-screen");
button.hidden = !document.fullscreenEnabled;
button.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});
