// A classic script, so that the chosen theme is set before the page is first painted.
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
} catch {
  // Without storage the system's theme holds.
}
