// Touches the page only where it differs, so that a selection or a screen reader keeps its place.

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(element: Element | null, text: string | number) => void} */
export function setText(element, text) {
  if (element && element.textContent !== `${text}`) element.textContent = `${text}`;
}

/** @type {(element: Element | null, name: string, value: string | number) => void} */
export function setAttribute(element, name, value) {
  if (element && element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}
