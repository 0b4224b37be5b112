// The form for a new contest: it names the device's time zone, and offers each variant's levels.

const form = /** @type {HTMLFormElement} */ (document.querySelector("#new-contest"));
const zoneField = /** @type {HTMLInputElement} */ (form.elements.namedItem("zone"));
const zoneName = /** @type {HTMLElement} */ (form.querySelector("#zone-name"));
const levels = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name=level]")]);

function offerLevels() {
  const variant = /** @type {HTMLElement | null} */ (form.querySelector("[name=variant]:checked"));
  const offered = variant?.dataset.levels?.split(" ");
  if (!offered) return;
  for (const level of levels) level.disabled = !offered.includes(level.value);
  if (levels.some((level) => level.checked && !level.disabled)) return;
  const hardest = levels.filter((level) => !level.disabled).pop();
  if (hardest) hardest.checked = true;
}

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if (timeZone && timeZone !== "Etc/Unknown") {
  zoneField.value = timeZone;
  zoneName.textContent = timeZone.replaceAll("_", " ");
}
form.addEventListener("change", offerLevels);
addEventListener("pageshow", offerLevels);
offerLevels();
