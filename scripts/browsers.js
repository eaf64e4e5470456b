/** Fails on CSS, JavaScript or HTML that the oldest supported browser lacks, by MDN's data. */

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import postcss from "postcss";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Safari on iOS. School tablets stop there. */
const OLDEST = 16.0;
/** A page is as usable without these, or asks before it uses them. */
const OPTIONAL = new Set([
  ...["@page", "autofocus", "break-after", "break-before", "cursor", "scrollbar-width", "text-wrap"],
  ...["moveBefore", "Notification", "wakeLock"],
  ...["exitFullscreen", "fullscreenElement", "fullscreenEnabled", "requestFullscreen"],
]);
/** A script's `.name` has no type to go by, so it is looked up in the interfaces that pages use. */
const EVERYDAY =
  /^(Abort\w+|Animation|Blob|Crypto|CSS|Document|Element|\w*Event|Headers|HTML\w*Element|Navigator|Node|Request|Response|URL\w*|WebSocket|Window)$/;
/** What MDN's data has under no name that the source would show. */
const SYNTAX = [
  [".js", /\(\?<[=!]/, "a lookbehind in a pattern"],
  [".js", /\bstatic\s*\{/, "a static block"],
  [".js", /\b(assert|with)\s*\{\s*type:/, "an import attribute"],
  [".js", /new FormData\([^(),]+,/, "FormData's submitter"],
  [".html", /type="importmap"/, "an import map"],
  [".html", /<details[^>]* name=/, "an exclusive <details>"],
];

function isLacking(feature) {
  const statements = [feature?.__compat?.support.safari_ios ?? []].flat();
  const works = (one) =>
    Number.parseFloat(String(one.version_added).replace("≤", "")) <= OLDEST &&
    !(Number.parseFloat(one.version_removed) <= OLDEST) &&
    !(one.prefix || one.alternative_name || one.flags);
  return statements.length > 0 && !statements.some(works);
}

/** The names that are lacking in every one of the `groups` that has them. */
function lackingIn(groups) {
  const members = groups.flatMap(Object.entries).filter(([name]) => name !== "__compat");
  const names = (wanted) =>
    members
      .filter(([, feature]) => isLacking(feature) === wanted)
      .map(([name]) => name.replace(/_static$/, ""));
  const present = new Set(names(false));
  return new Set(names(true).filter((name) => !present.has(name)));
}

const descendants = (group) =>
  Object.entries(group).flatMap(([name, one]) => (name === "__compat" ? [] : [one]));
const { css, api, html, javascript } = data;
const functions = lackingIn([css.types, ...descendants(css.types)]);
const units = lackingIn([css.types.length]);
const globals = lackingIn([api, javascript.builtins]);
const members = lackingIn([
  ...Object.keys(api).flatMap((name) => (EVERYDAY.test(name) ? [api[name]] : [])),
  ...descendants(javascript.builtins),
  javascript.builtins.Intl.Locale,
]);
const attributes = lackingIn([html.global_attributes, ...descendants(html.elements)]);

const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function* inDeclaration({ prop, value, parent }) {
  const property = css.properties[prop];
  if (OPTIONAL.has(prop) || parent.some((other) => other.prop === `-webkit-${prop}`)) return;
  if (isLacking(property)) yield prop;
  for (const word of found(value, /(?<![\w-])([a-z][a-z-]+)(?![\w(-])/g)) {
    if (isLacking(property?.[word])) yield `${prop}: ${word}`;
  }
  yield* found(value, /([a-z-]+)\(/g).filter((name) => functions.has(name));
  yield* found(value, /\d([a-z]+)\b/g).filter((name) => units.has(name));
  if (/\(\s*from\s/.test(value)) yield "a relative colour";
}

function* inStyles(parent) {
  for (const node of parent.nodes ?? []) {
    if (node.type === "decl") yield* inDeclaration(node);
    else if (node.type !== "comment" && parent.type === "rule") yield "a nested rule";
    if (node.type === "rule") {
      const pseudo = found(node.selector, /:([a-z][a-z-]*)/g);
      yield* pseudo.filter((name) => isLacking(css.selectors[name]));
    } else if (node.type === "atrule") {
      if (node.name === "supports") continue;
      if (isLacking(css["at-rules"][node.name])) yield `@${node.name}`;
      if (node.name === "media" && /[<>]/.test(node.params)) yield "a range in @media";
    }
    yield* inStyles(node);
  }
}

function* inScript(source) {
  const code = source.replace(/\/\*[\s\S]*?\*\/|(?<!:)\/\/.*/g, "");
  yield* found(code, /\.([a-z]+[A-Z]\w*|[a-z]+(?=\())/g).filter((name) => members.has(name));
  yield* found(code, /(?<![\w.])([A-Z]\w+)[.(]/g).filter((name) => globals.has(name));
  yield* found(code, /(?<![\w.])([a-z]+[A-Z]\w*)\(/g).filter(
    (name) => isLacking(api.Window[name]) || isLacking(api[name]),
  );
}

function* inMarkup(source) {
  const markup = source.replace(/\{%[\s\S]*?%\}|\{\{.*?\}\}/g, " ").replace(/"[^"]*"/g, "");
  for (const [, tag, rest] of markup.matchAll(/<([a-z]+)([^<>]*)>/g)) {
    if (isLacking(html.elements[tag])) yield `<${tag}>`;
    yield* found(rest, /\s([a-z]+)(?![\w-])/g).filter((name) => attributes.has(name));
  }
}

const READERS = {
  ".css": (source) => inStyles(postcss.parse(source)),
  ".js": inScript,
  ".html": inMarkup,
};

const folder = process.argv[2] ?? "frontend";
for (const name of readdirSync(folder, { recursive: true }).sort()) {
  const kind = Object.keys(READERS).find((ending) => name.endsWith(ending));
  if (!kind) continue;
  const source = readFileSync(join(folder, name), "utf8");
  const syntax = SYNTAX.filter(([of, pattern]) => of === kind && pattern.test(source));
  for (const feature of new Set([...READERS[kind](source), ...syntax.map((one) => one[2])])) {
    if (OPTIONAL.has(feature)) continue;
    console.error(`${join(folder, name)}: Safari on iOS ${OLDEST} lacks ${feature}.`);
    process.exitCode = 1;
  }
}
