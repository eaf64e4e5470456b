/** A button with `data-confirm="QUESTION"` does something that cannot be undone, and asks first. */

export function askBeforeSending() {
  document.addEventListener(
    "submit",
    (event) => {
      const question = event.submitter?.dataset.confirm;
      if (!question || confirm(question)) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true }, // Before any script that sends the form itself.
  );
}
