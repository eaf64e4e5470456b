/** Choices that this browser remembers. Storage can be refused, so they also live in memory. */

/** @type {Map<string, string>} */
const chosen = new Map();

/**
 * @param {string} key
 * @returns {string | null}
 */
export function preference(key) {
  try {
    return chosen.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function prefer(key, value) {
  chosen.set(key, value);
  try {
    localStorage.setItem(key, value);
  } catch {
    // The choice then lasts until the page is left.
  }
}
