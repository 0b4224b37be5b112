// A page that appears under a finger must not take that finger's second tap. So each page notes
// where it was last tapped, and the next one covers that spot until a double tap would be over.
// This is no module, because it has to run before the page is first drawn.
{
  const DOUBLE_TAP_MS = 500; // As in lib/time.js, which only a module can import.
  const SHIELD_PX = 64;
  const KEY = "last-tap";

  /** @type {{x: number, y: number, at: number} | null} */
  let lastTap = null;

  /** @param {PointerEvent} event */
  const noteTap = ({ clientX, clientY }) => {
    lastTap = { x: clientX, y: clientY, at: Date.now() };
  };

  // Only a click opens a page. A finger on the board makes none, and so never waits for storage.
  const storeTap = () => {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(lastTap));
    } catch {
      // Full storage costs only this guard.
    }
  };

  const coverLastTap = () => {
    const tap = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    const sinceMs = tap ? Date.now() - tap.at : Infinity;
    if (sinceMs < 0 || sinceMs >= DOUBLE_TAP_MS) return;
    const shield = document.createElement("div");
    Object.assign(shield.style, {
      position: "fixed",
      zIndex: "1000",
      left: `${tap.x - SHIELD_PX / 2}px`,
      top: `${tap.y - SHIELD_PX / 2}px`,
      width: `${SHIELD_PX}px`,
      height: `${SHIELD_PX}px`,
    });
    // No click follows, even if the shield goes before the finger lifts.
    shield.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    document.documentElement.append(shield);
    setTimeout(() => shield.remove(), DOUBLE_TAP_MS - sinceMs);
  };

  try {
    coverLastTap();
    addEventListener("pointerup", noteTap, true);
    addEventListener("click", storeTap, true);
  } catch {
    // Where storage is blocked, pages work without this guard.
  }
}
