import { bytesOf } from '../wire/Bytes';

export const SAMPLE_RATE = 8000;
const NOTE_MS = 250;
const HEADER_BYTES = 44;
const PENTATONIC_HZ = [392, 440, 523, 587, 659];

/** A note for every twelve characters, within half a second and four. */
export function melodyMs(weight: number): number {
  return Math.min(Math.max(Math.ceil(weight / 12), 2), 16) * NOTE_MS;
}

/** A WAV file of chimes, which stands in for speech: 16-bit PCM, one channel. */
export function melody(seed: number, weight: number): Uint8Array {
  const samples = (melodyMs(weight) * SAMPLE_RATE) / 1000;
  const perNote = (NOTE_MS * SAMPLE_RATE) / 1000;
  const bytes = new Uint8Array(HEADER_BYTES + samples * 2);
  const view = new DataView(bytes.buffer);
  bytes.set(bytesOf('RIFF....WAVEfmt ....................data'));
  view.setUint32(4, bytes.length - 8, true);
  view.setUint32(16, 16, true);
  view.setUint16(20, 1, true);
  view.setUint16(22, 1, true);
  view.setUint32(24, SAMPLE_RATE, true);
  view.setUint32(28, SAMPLE_RATE * 2, true);
  view.setUint16(32, 2, true);
  view.setUint16(34, 16, true);
  view.setUint32(40, samples * 2, true);
  for (let at = 0; at < samples; at++) {
    const note = Math.floor(at / perNote);
    const within = at % perNote;
    const hertz = PENTATONIC_HZ[(seed + note * note + note) % PENTATONIC_HZ.length];
    const level = 9000 * (1 - within / perNote) * Math.sin((2 * Math.PI * hertz * within) / SAMPLE_RATE);
    view.setInt16(HEADER_BYTES + at * 2, Math.round(level), true);
  }
  return bytes;
}
