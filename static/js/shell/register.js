// Installs the service worker once a board has been shown, and tells it of each page that opens.
const NUDGE_MS = 1000;
const root = document.documentElement;

function keepTheme() {
  try {
    localStorage.setItem("sudoku:1:theme", root.dataset.theme ?? "system");
  } catch {
    // Shells then follow the system's theme.
  }
}

async function register() {
  const workers = navigator.serviceWorker;
  // A worker that is still installing can be sent no message, so it reads the language here.
  if (!root.dataset.shell) {
    await (
      await caches.open("sudoku-notes")
    ).put("/language", new Response(JSON.stringify(root.lang)));
  }
  const registration = (await workers.getRegistration()) ?? (await workers.register("/sw.js"));
  // A newer release may be waiting for a game in another tab to end.
  const nudge = () => registration.waiting?.postMessage("replace");
  if (!location.pathname.startsWith("/play/")) {
    nudge();
    setInterval(nudge, NUDGE_MS);
  }
  (await workers.ready).active?.postMessage({ opened: location.pathname });
  // The browser looks by itself after each page, but may put that off.
  if (location.pathname === "/") await registration.update();
}

// A shell's theme is only a copy, until the player changes it there.
if (!root.dataset.shell) keepTheme();
new MutationObserver(keepTheme).observe(root, { attributeFilter: ["data-theme"] });
// Over plain HTTP, and where workers or storage are blocked, the site works online only.
register().catch(() => undefined);
