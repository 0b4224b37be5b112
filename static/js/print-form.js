// Another variant is another page, so its link takes along what has been filled in.
const form = /** @type {HTMLFormElement} */ (document.getElementById("worksheet"));

for (const link of document.querySelectorAll("a[href^='?variant=']")) {
  link.addEventListener("click", () => {
    const query = new URLSearchParams(link.getAttribute("href") ?? "");
    const filled = new FormData(form);
    for (const name of ["level", "count", "pages", "title", "name_line", "answers"]) {
      const value = filled.get(name);
      if (value) query.set(name, String(value));
      else query.delete(name);
    }
    link.setAttribute("href", `?${query}`);
  });
}
