// A shell is the same for everyone, so it takes the theme that register.js last saw.
// This is no module, because it has to run before the page is first drawn.
try {
  const theme = localStorage.getItem("sudoku:1:theme");
  if (theme) document.documentElement.dataset.theme = theme;
} catch {
  // Where storage is blocked, the shell follows the system's theme.
}
