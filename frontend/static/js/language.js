/** Plurals and lists, by the browser's rules for the page's language, and times left. */

const { lang } = document.documentElement;
/** The site's English has no comma before "and". */
const locale = lang === "en" ? "en-GB" : lang;
const plurals = new Intl.PluralRules(locale);

/** @type {(count: number, singular: string, plural: string) => string} */
export const counted = (count, singular, plural) =>
  (plurals.select(count) === "one" ? singular : plural).replace("{n}", String(count));

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(locale).format(items);

/** @param {number} seconds */
export const asClock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
