/**
 * Gives each submission of a form a key, by which the server takes it once (`frontend/once/`).
 * A second tap, or another try after a lost answer, has the same key.
 */

/** A tap this soon after the answer is the second half of a double tap. */
const DOUBLE_TAP_MS = 1000;

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** What a script sent last. */
let latest = { content: "", key: "", answeredAt: 0 };

/**
 * A page that stays open can send the same thing again on purpose, such as five more minutes.
 * @param {string} address
 * @param {FormData} body It gains the key.
 * @returns {(status: number) => void} To be told of the answer.
 */
function addKey(address, body) {
  const fields = [...body].filter(([name]) => !["once", "csrfmiddlewaretoken"].includes(name));
  const content = JSON.stringify([address, fields]);
  if (content !== latest.content || performance.now() > latest.answeredAt + DOUBLE_TAP_MS) {
    latest = { content, key: newKey(), answeredAt: Infinity };
  }
  const submission = latest;
  body.set("once", submission.key);
  return (status) => {
    // No answer, or a proxy's 502, says nothing of what the site did.
    if (status === 0 || status > 500) return;
    submission.answeredAt = Math.min(submission.answeredAt, performance.now());
  };
}

/**
 * What the browser would send. Before Safari 16.4, `FormData` does not take the button.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
export function fieldsOf(form, button) {
  const fields = new FormData(form);
  if (button instanceof HTMLButtonElement && button.name) fields.append(button.name, button.value);
  return fields;
}

/**
 * For a script that sends a form itself, in place of `fetch`.
 * @param {string} address
 * @param {FormData} body
 * @param {RequestInit} [options]
 */
export async function post(address, body, options) {
  const answered = addKey(address, body);
  const response = await fetch(address, { ...options, method: "POST", body });
  answered(response.status);
  return response;
}

export function addKeysToForms() {
  let pageKey = newKey();
  // A page that Back brings up again may be used again, as for another match.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) pageKey = newKey();
  });
  document.addEventListener("formdata", (event) => {
    const isPosted = event.target instanceof Element && event.target.matches("[method=post]");
    if (isPosted && event instanceof FormDataEvent) event.formData.set("once", pageKey);
  });
  document.addEventListener("htmx:configRequest", (event) => {
    if (!(event instanceof CustomEvent) || event.detail.verb !== "post") return;
    const { elt, path, formData } = event.detail;
    const answered = addKey(path, formData);
    const note = (/** @type {CustomEvent} */ { detail }) => answered(detail.xhr.status);
    elt.addEventListener("htmx:afterRequest", note, { once: true });
  });
}
