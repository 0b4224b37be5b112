// A shell that was shown before the network answered asks the worker for that answer here.

/**
 * The server's page for this address, or nothing if the site cannot be reached.
 * @param {"take" | "keep"} mode With "keep", the worker holds the page for the next reload.
 */
export async function askForPage(mode) {
  const headers = { "Sudoku-Page": mode };
  const response = await fetch(location.href, { headers }).catch(() => undefined);
  if (!response?.ok) document.documentElement.dataset.shell = "offline";
  return response?.ok ? response : undefined;
}

/** Leaves for the server's page, and so never resolves, unless there is no network. */
export async function showServersPage() {
  if (document.documentElement.dataset.shell !== "early" || !(await askForPage("keep"))) return;
  location.reload();
  await new Promise(() => undefined);
}
