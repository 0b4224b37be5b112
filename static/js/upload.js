// Refuses a file past the limit as it is chosen, rather than after it has been sent.

const input = document.querySelector("input[data-limit]");
if (input instanceof HTMLInputElement) {
  input.addEventListener("change", () => {
    const tooLarge = (input.files?.[0]?.size ?? 0) > Number(input.dataset.limit);
    input.setCustomValidity(tooLarge ? (input.dataset.tooLarge ?? "") : "");
    input.reportValidity();
  });
}
