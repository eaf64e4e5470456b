/** Puts the visitor's own time zone into the fields that ask for it. */

const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

for (const field of document.querySelectorAll("select[data-own-zone]")) {
  if (field instanceof HTMLSelectElement && [...field.options].some((o) => o.value === ownZone)) {
    field.value = ownZone;
  }
}

// On submitting, because a live page replaces its forms.
document.addEventListener("submit", ({ target }) => {
  const field = target instanceof HTMLFormElement && target.querySelector("input[data-own-zone]");
  if (field instanceof HTMLInputElement) field.value = ownZone;
});
