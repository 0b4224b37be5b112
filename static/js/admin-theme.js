// Django's admin has no block in its <html> tag. This is no module, because it has to run before
// the page is first drawn.
document.documentElement.dataset.theme = document.currentScript?.dataset.theme;
