/** Brings part of a page up to date in place, so that its scrolling, focus and reading position last. */

/** @param {Node} node */
const keyOf = (node) =>
  node instanceof Element ? `${node.tagName} ${node.getAttribute("data-key") ?? node.id}` : "";

/**
 * Gives `shown` the children of `fresh`, keeping each node that has a counterpart there.
 * @param {Element} shown
 * @param {Element} fresh
 */
export function patch(shown, fresh) {
  const focused = document.activeElement;
  patchChildren(shown, fresh);
  // A row that moves up the standings is taken out of the page and put back.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}

/**
 * @param {Node} shown
 * @param {Node} fresh
 */
function patchChildren(shown, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of shown.childNodes) {
    const alike = spare.get(keyOf(node)) ?? [];
    spare.set(keyOf(node), alike);
    alike.push(node);
  }
  const nodes = [...fresh.childNodes].map((wanted) => {
    const node = spare.get(keyOf(wanted))?.shift();
    if (node) patchNode(node, wanted);
    return node ?? wanted;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  let next = shown.firstChild;
  for (const node of nodes) {
    // Moving an element would reset its scrolling, so text gives way to it.
    while (next && next !== node && node instanceof Element && !(next instanceof Element)) {
      const text = next;
      next = text.nextSibling;
      text.remove();
    }
    if (node === next) next = node.nextSibling;
    else shown.insertBefore(node, next);
  }
}

/**
 * @param {Node} node
 * @param {Node} wanted
 */
function patchNode(node, wanted) {
  if (node.isEqualNode(wanted)) return;
  if (!(node instanceof Element && wanted instanceof Element)) {
    node.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  patchChildren(node, wanted);
}

/**
 * @param {string} page A whole document.
 * @param {string} id
 */
export const partOf = (page, id) =>
  new DOMParser().parseFromString(page, "text/html").getElementById(id);
