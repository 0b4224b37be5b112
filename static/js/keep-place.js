// A decision in the admin's list of solves reloads the page. This returns to the same place.
const KEY = "place-in-solves";
const list = document.getElementById("changelist-form");

list?.addEventListener("submit", (event) => {
  if (scrollY > 0 && event.submitter?.matches(".field-decide button:not(.replay)")) {
    const place = { url: location.href, top: list.getBoundingClientRect().top };
    sessionStorage.setItem(KEY, JSON.stringify(place));
  }
});

const place = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
sessionStorage.removeItem(KEY);
if (list && place?.url === location.href) {
  // The outcome would be out of sight at the top, so it floats until it is tapped.
  const outcome = document.querySelector(".messagelist");
  outcome?.classList.add("floating");
  outcome?.addEventListener("click", () => outcome.remove());
  scrollBy(0, list.getBoundingClientRect().top - place.top);
}
