/** Keeps the last person's pages and choices from the next one at a shared device. */

const KEY = "visitor";

/** The player that this page was made for: empty for nobody, and missing on an error page. */
const mine = document.body.dataset.visitor;

/** Without the fragment, which would only scroll, and never by sending a form again. */
const reload = () => location.replace(location.pathname + location.search);

function reloadIfAnothers() {
  if (mine !== (localStorage.getItem(KEY) ?? "")) reload();
}

function announce() {
  const last = localStorage.getItem(KEY);
  if (last === mine) return;
  if (last) {
    localStorage.clear();
    sessionStorage.clear();
    document.documentElement.dataset.theme = "";
  }
  if (mine) localStorage.setItem(KEY, mine);
}

export function followVisitor() {
  if (mine === undefined) return;
  const [visit] = performance.getEntriesByType("navigation");
  try {
    // Back and Forward may show a stored copy, which is no news of who is here now.
    if (visit instanceof PerformanceNavigationTiming && visit.type === "back_forward") {
      reloadIfAnothers();
    } else announce();
  } catch {
    return; // Storage is refused. The server still turns away the last person's forms.
  }
  addEventListener("storage", reloadIfAnothers);
  addEventListener("pageshow", ({ persisted }) => persisted && reloadIfAnothers());
}
