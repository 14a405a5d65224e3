// How the platform and a model's vendor each count a text.
import { JsonValue } from '../../json/StrictJson';
import { MediaConstraints, SpeechInputLimit } from '../../session/client/MetaTypes';
import { fieldsOf } from '../../view/Artifacts';

export const MAX_SEGMENT_UNITS = 20000;

// Unicode 17.0 Script=Han, as pairs of first and last. A regular expression would follow the device's older tables.
const HAN = [
  0x2e80, 0x2e99, 0x2e9b, 0x2ef3, 0x2f00, 0x2fd5, 0x3005, 0x3005, 0x3007, 0x3007, 0x3021, 0x3029, 0x3038, 0x303b,
  0x3400, 0x4dbf, 0x4e00, 0x9fff, 0xf900, 0xfa6d, 0xfa70, 0xfad9, 0x16fe2, 0x16fe3, 0x16ff0, 0x16ff6, 0x20000, 0x2a6df,
  0x2a700, 0x2b81d, 0x2b820, 0x2cead, 0x2ceb0, 0x2ebe0, 0x2ebf0, 0x2ee5d, 0x2f800, 0x2fa1d, 0x30000, 0x3134a, 0x31350,
  0x33479,
];
const UNITS = ['unicode_code_points', 'utf16_code_units', 'utf8_bytes'];

/** The caps on one request. */
export interface SpeechCaps {
  maxChars: number;
  inputLimit?: SpeechInputLimit;
}

function isCap(value: JsonValue | undefined): boolean {
  return Number.isSafeInteger(value as number) && (value as number) >= 1;
}

/** A cap that is missing or malformed is never guessed. */
export function capsOf(
  constraints: MediaConstraints | undefined,
): SpeechCaps | 'unknown_limit' | 'invalid_configuration' {
  const maxChars = constraints?.maxChars;
  if (maxChars === undefined || maxChars === null) {
    return 'unknown_limit';
  }
  const given = constraints?.inputLimit;
  const limit = fieldsOf(given);
  const wellFormed = isCap(limit['max']) && UNITS.includes(limit['unit'] as string) && Object.keys(limit).length === 2;
  if (!isCap(maxChars) || (given !== undefined && !wellFormed)) {
    return 'invalid_configuration';
  }
  const caps: SpeechCaps = { maxChars: maxChars };
  if (given !== undefined) {
    caps.inputLimit = { max: given.max, unit: given.unit };
  }
  return caps;
}

function isHan(code: number): boolean {
  if (code >= 0x4e00 && code <= 0x9fff) {
    return true;
  }
  for (let i = 0; i < HAN.length && code >= HAN[i]; i += 2) {
    if (code <= HAN[i + 1]) {
      return true;
    }
  }
  return false;
}

/** Running totals of a well-formed text. A position lies between two code points, from 0 to `length`. */
export class Measure {
  readonly text: string;
  /** In code points. */
  readonly length: number;
  /** The UTF-16 offset of each position. */
  readonly offsets: Int32Array;
  readonly weights: Int32Array;
  private readonly bytes: Int32Array;

  constructor(text: string) {
    const offsets = new Int32Array(text.length + 1);
    const weights = new Int32Array(text.length + 1);
    const bytes = new Int32Array(text.length + 1);
    let position = 0;
    for (let offset = 0, weight = 0, size = 0; offset < text.length; ) {
      const code = text.codePointAt(offset) as number;
      offset += code > 0xffff ? 2 : 1;
      weight += code >= 0x2e80 && isHan(code) ? 2 : 1;
      size += code < 0x80 ? 1 : code < 0x800 ? 2 : code <= 0xffff ? 3 : 4;
      offsets[++position] = offset;
      weights[position] = weight;
      bytes[position] = size;
    }
    this.text = text;
    this.length = position;
    this.offsets = offsets;
    this.weights = weights;
    this.bytes = bytes;
  }

  get weight(): number {
    return this.weights[this.length];
  }

  fits(from: number, to: number, caps: SpeechCaps): boolean {
    const units = this.offsets[to] - this.offsets[from];
    if (this.weights[to] - this.weights[from] > caps.maxChars || units > MAX_SEGMENT_UNITS) {
      return false;
    }
    const limit = caps.inputLimit;
    if (limit === undefined) {
      return true;
    }
    const bytes = this.bytes[to] - this.bytes[from];
    return (limit.unit === 'utf8_bytes' ? bytes : limit.unit === 'utf16_code_units' ? units : to - from) <= limit.max;
  }

  /** The first UTF-16 unit after a position; NaN at the end. */
  unitAfter(position: number): number {
    return this.text.charCodeAt(this.offsets[position]);
  }
}
