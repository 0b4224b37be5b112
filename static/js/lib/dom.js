// Finds, makes and changes elements. The setters write only a change, which spares the browser's
// layout and keeps a selection or a screen reader in its place.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(selector: string) => HTMLElement[]} */
export const all = (selector) => Array.from(document.querySelectorAll(selector));

/**
 * What Django's `json_script` put on the page.
 * @param {string} id
 */
export const readJson = (id) => JSON.parse(byId(id).textContent ?? "");

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @type {(tag: string, attributes: object, ...children: (Node | string)[]) => SVGElement} */
export function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  node.append(...children);
  return node;
}

/** @type {(node: Element | null, text: string | number) => void} */
export function setText(node, text) {
  if (node && node.textContent !== `${text}`) node.textContent = `${text}`;
}

/** @type {(node: Element | null, name: string, value: unknown) => void} */
export function setAttribute(node, name, value) {
  if (node && node.getAttribute(name) !== `${value}`) node.setAttribute(name, `${value}`);
}

/** @type {(node: Element | null, shown: unknown) => void} */
export function setShown(node, shown) {
  node?.toggleAttribute("hidden", !shown);
}

/** Nothing outside an open dialog can be selected, or lie above it. */
export const topLayer = () => document.querySelector("dialog[open]") ?? document.body;
