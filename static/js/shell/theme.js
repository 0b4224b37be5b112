// A shell is the same for everyone, so it takes the theme that register.js last saw, and
// learns from the cookie of accounts/device.py whose it is.
// This is no module, because it has to run before the page is first drawn.
try {
  const theme = localStorage.getItem("sudoku:1:theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Where storage is blocked, the shell follows the system's theme.
}
{
  const root = document.documentElement;
  const readPlayer = () => document.cookie.match(`(?:^|; )${root.dataset.cookie}=([^;]*)`)?.[1];
  const player = readPlayer();
  if (player?.endsWith(".p")) {
    root.dataset.pupil = "";
    // Back can bring a shell out of memory, as the last pupil left it.
    addEventListener("pageshow", () => {
      if (readPlayer() === player) return;
      document.body.replaceChildren();
      location.reload();
    });
  }
}
