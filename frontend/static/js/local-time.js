/**
 * A moment in the viewer's own zone and language.
 * @param {Date} moment
 */
export function localTime(moment) {
  return moment.toLocaleString(undefined, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
}
