// Lists the text on a page that is cut off, sticks out of its control, or lies over other text.
/* global document, getComputedStyle, NodeFilter, Range */
() => {
  const SLACK = 1.5;
  const root = document.querySelector("dialog[open]") ?? document.body;
  const faults = new Set();
  const quote = (node) => `"${node.data.trim().slice(0, 30)}"`;

  /** The lines of a text, without the room that a font leaves above and below its letters. */
  function linesOf(node) {
    const range = new Range();
    range.selectNodeContents(node);
    return [...range.getClientRects()]
      .filter(({ width }) => width > 1)
      .map(({ left, right, top, bottom, height }) => {
        return { node, left, right, top: top + height / 5, bottom: bottom - height / 5 };
      });
  }

  /** Trims a line to what its ancestors let show. Only scrolling or an ellipsis may hide any. */
  function trim(line) {
    for (let parent = line.node.parentElement; parent; parent = parent.parentElement) {
      const style = getComputedStyle(parent);
      const clips = style.overflowX !== "visible" || /strict|paint/.test(style.contain);
      const encloses = parent.matches(
        "button, .button, td, th, li, label, .card, .badge, .figures div",
      );
      if (style.display === "inline" || !(clips || encloses)) continue;
      const box = parent.getBoundingClientRect();
      const [across, down] = [style.overflowX, style.overflowY].map((how) => how === "auto");
      const wide = line.left < box.left - SLACK || line.right > box.right + SLACK;
      const tall = line.top < box.top - SLACK || line.bottom > box.bottom + SLACK;
      if ((wide && !across && style.textOverflow !== "ellipsis") || (tall && !down)) {
        faults.add(`${quote(line.node)} does not fit its ${parent.localName}`);
      }
      if (!clips) continue;
      line.left = Math.max(line.left, box.left);
      line.right = Math.min(line.right, box.right);
      line.top = Math.max(line.top, box.top);
      line.bottom = Math.min(line.bottom, box.bottom);
    }
    if (line.left < -SLACK) faults.add(`${quote(line.node)} is off the screen`);
    return line;
  }

  const lines = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    // A drawing's text does not follow the font size, and a cell's notes end in unseen spaces.
    if (!node.data.trim() || parent.closest(".visually-hidden, svg, select, textarea, .noted"))
      continue;
    if (parent.checkVisibility({ visibilityProperty: true }))
      lines.push(...linesOf(node).map(trim));
  }
  lines.forEach((line, at) => {
    for (const other of lines.slice(at + 1)) {
      const across = Math.min(line.right, other.right) - Math.max(line.left, other.left);
      const down = Math.min(line.bottom, other.bottom) - Math.max(line.top, other.top);
      if (across > SLACK && down > SLACK && line.node !== other.node) {
        faults.add(`${quote(line.node)} overlaps ${quote(other.node)}`);
      }
    }
  });
  return [...faults].slice(0, 8);
};
