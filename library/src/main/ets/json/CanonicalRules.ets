import { TansrError } from '../base/TansrError';

/** The size limit of a control body, in bytes. */
export const MAX_CONTROL_BYTES = 262144;
export const MAX_CANONICAL_DEPTH = 32;
export const MAX_CANONICAL_NODES = 100000;

const KEY = new RegExp('^[!-~]+$');

const FAULTS: Record<string, string> = {
  'invalid_options': 'needs a size limit that is a positive whole number',
  'bytes_exceeded': 'is over its size limit',
  'invalid_number': 'allows only whole numbers from 0, in plain digits',
  'unsafe_integer': 'allows no number above 2^53 - 1',
  'invalid_key': 'allows only keys of visible ASCII characters',
  'lone_surrogate': 'cannot hold half of a surrogate pair',
  'depth_exceeded': `is nested deeper than ${MAX_CANONICAL_DEPTH} levels`,
  'nodes_exceeded': `holds more than ${MAX_CANONICAL_NODES} values`,
  'invalid_utf8': 'must be valid UTF-8',
  'unexpected_end': 'ends too early',
  'unexpected_token': 'has an unexpected character',
  'trailing_data': 'goes on after its value',
  'invalid_string': 'has a bad escape or a raw control character',
  'duplicate_key': 'has a duplicate key',
  'not_canonical': 'allows no white space, unsorted key or needless escape',
  'unsupported_value': 'holds only null, booleans, numbers, strings, arrays and plain objects',
  'cyclic_reference': 'cannot hold a value that contains itself',
};

/** Why bytes or a value are not canonical JSON. */
export class CanonicalError extends TansrError {
  /** The value at fault, as a JSON Pointer. */
  readonly path: string;
  /** The byte at fault; -1 when encoding. */
  readonly offset: number;
  /** For `not_canonical`: `whitespace`, `key_order` or `escape`. */
  readonly reason: string | undefined;

  constructor(code: string, keys: string[], offset: number, reason?: string) {
    super(code, `Canonical JSON ${FAULTS[code]} (${offset < 0 ? 'see `path`' : `at byte ${offset}`}).`);
    this.name = 'CanonicalError';
    this.path = keys.map((key: string) => `/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
    this.offset = offset;
    this.reason = reason;
  }
}

export function isCanonicalKey(key: string): boolean {
  return KEY.test(key);
}
