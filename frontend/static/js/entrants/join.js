/** A second tap would make a second guest, whose nickname the first has just taken. */

import { find } from "../dom.js";

let isSent = false;

find("#join-form").addEventListener("submit", (event) => {
  if (isSent) event.preventDefault();
  isSent = true;
  // The browser may bring this page back, or give up on a weak signal.
  setTimeout(() => {
    isSent = false;
  }, 10_000);
});
