// Starts Swagger UI, which the page has loaded from this site's own files.

import { find } from "./dom.js";

const root = document.documentElement;
const holder = find("#reference");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function followTheme() {
  const { theme } = root.dataset;
  root.classList.toggle("dark-mode", theme ? theme === "dark" : prefersDark.matches);
}

followTheme();
prefersDark.addEventListener("change", followTheme);
new MutationObserver(followTheme).observe(root, { attributeFilter: ["data-theme"] });

const startSwagger = Reflect.get(window, "SwaggerUIBundle");
startSwagger({
  domNode: holder,
  url: holder.dataset.schema,
  deepLinking: true,
  docExpansion: "none",
  defaultModelsExpandDepth: -1,
  tryItOutEnabled: true,
  // Otherwise it would ask an outside service about the schema.
  validatorUrl: null,
  /** @param {{headers: Record<string, string | undefined>}} request */
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = holder.dataset.csrf;
    return request;
  },
});
