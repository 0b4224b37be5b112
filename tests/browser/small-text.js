// Lists the text on a page that is drawn smaller than 12 px.
/* global document, getComputedStyle, NodeFilter, requestAnimationFrame */
async () => {
  const SMALLEST = 12;
  // A grid's own notes and sums have only the room that its cells leave them.
  const EXEMPT = `.visually-hidden, .sudoku-board, .sudoku small, .sudoku .overlay,
    .diagram g:not(.label, .given, .entered)`;

  function smallTexts() {
    const faults = new Set();
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const text = walker.currentNode.data.trim();
      const parent = walker.currentNode.parentElement;
      if (!text || parent.closest(EXEMPT)) continue;
      if (!parent.checkVisibility({ visibilityProperty: true })) continue;
      // A drawing's text grows and shrinks with the drawing.
      const scale = parent.getScreenCTM?.()?.d ?? 1;
      const size = parseFloat(getComputedStyle(parent).fontSize) * scale;
      if (size > 0 && size < SMALLEST - 0.01) {
        faults.add(`"${text.slice(0, 30)}" in ${parent.localName} is ${size.toFixed(1)} px`);
      }
    }
    return [...faults].slice(0, 8);
  }

  if (!smallTexts().length) return [];
  // Just after a resize, a script may have yet to size the text. Only a fault waits for that.
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  return smallTexts();
};
