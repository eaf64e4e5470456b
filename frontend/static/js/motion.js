/** Animation that keeps up with the match's clock, and stays away from those who ask. */

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Plays keyframes over an element that has already been given its final look.
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions & {duration: number}} timing In game time.
 * @param {number} clockRate
 * @returns {Animation | null} Null when motion is reduced.
 */
export function animate(element, keyframes, timing, clockRate) {
  if (reduced.matches) return null;
  const animation = element.animate(keyframes, { easing: "ease-in-out", ...timing });
  animation.playbackRate = clockRate;
  return animation;
}
