/** Reaches a player who is looking elsewhere: by a notification if allowed, and by the title. */

const FLASH_MS = 1000;
const FEWEST_FLASHES = 3;

/** Browsers have no notifications over plain HTTP. */
const hasNotifications = () => isSecureContext && "Notification" in window;

export const mayAskToNotify = () => hasNotifications() && Notification.permission === "default";

let stopFlashing = () => {};

/**
 * Goes on until the page is looked at.
 * @param {string} text
 */
function flashTitle(text) {
  stopFlashing();
  const flashed = `● ${text}`;
  let plain = document.title;
  let flashes = 0;
  const flash = () => {
    if (document.title === flashed) document.title = plain;
    else if (flashes++ >= FEWEST_FLASHES && document.hasFocus()) stopFlashing();
    // The page may have changed its own title meanwhile.
    else [plain, document.title] = [document.title, flashed];
  };
  const timer = setInterval(flash, FLASH_MS);
  stopFlashing = () => {
    clearInterval(timer);
    if (document.title === flashed) document.title = plain;
  };
  flash();
}

/**
 * @param {string} text
 * @param {string} tag The same in every tab, so that they make one notification between them.
 */
export function drawAttention(text, tag) {
  flashTitle(text);
  if (document.hasFocus() || !hasNotifications() || Notification.permission !== "granted") return;
  try {
    const notification = new Notification("Nectar Cup", { body: text, tag });
    notification.addEventListener("click", () => {
      window.focus();
      notification.close();
    });
  } catch {
    // Phones leave notifications to service workers. The title and the sound remain.
  }
}
