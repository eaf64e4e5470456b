/** Short synthesized sounds, so that there are no audio files to load. */

import { prefer, preference } from "./preferences.js";

/**
 * @typedef {object} Note
 * @property {number} hz
 * @property {number} ms
 * @property {number} [after] Milliseconds before it starts.
 * @property {number} [slideTo] The pitch that it ends on.
 * @property {OscillatorType} [wave]
 * @property {number} [volume] From 0 to 1.
 */

/** @type {AudioContext | null} */
let context = null;

// Browsers allow sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    context ??= new AudioContext();
    if (context.state === "suspended") context.resume();
  });
}

export const hasSound = () => preference("sound") !== "off";

export const switchSound = () => prefer("sound", hasSound() ? "off" : "on");

/** @param {Note[]} notes */
export function play(notes) {
  if (context?.state !== "running" || !hasSound()) return;
  for (const { hz, ms, after = 0, slideTo, wave = "sine", volume = 0.5 } of notes) {
    const start = context.currentTime + after / 1000;
    const end = start + ms / 1000;
    const tone = new OscillatorNode(context, { type: wave, frequency: hz });
    if (slideTo) {
      tone.frequency.setValueAtTime(hz, start);
      tone.frequency.exponentialRampToValueAtTime(slideTo, end);
    }
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(volume * 0.3, start + 0.01);
    envelope.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(envelope).connect(context.destination);
    tone.start(start);
    tone.stop(end);
  }
}
