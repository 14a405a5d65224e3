// What the generated validators are made of. They return a bare boolean; a failing check leaves its reason here, and
// each enclosing one adds its key on the way out, so a valid value pays nothing for the error message.
import { ApiFacadeError } from '../../api/ApiErrors';
import { parseDateTime } from '../../base/DateTime';
import { TansrError } from '../../base/TansrError';
import { JsonObject, JsonValue } from '../../json/StrictJson';

export type Check = (value: JsonValue | undefined) => boolean;

const DECIMAL = new RegExp('^(?:0|[1-9][0-9]*)$');
const BASE64 = new RegExp('^[A-Za-z0-9+/]*={0,2}$');
const SURROGATE_PAIRS = new RegExp('[\\uD800-\\uDBFF][\\uDC00-\\uDFFF]', 'g');
const MAX_SEQUENCE = '9223372036854775807';

let reason = '';
let path = '';

export function faultOf(why: string): boolean {
  reason = why;
  path = '';
  return false;
}

export function faultAt(key: string | number): boolean {
  path = `.${key}${path}`;
  return false;
}

function mustBe(value: JsonValue | undefined, expected: string): boolean {
  return faultOf(value === undefined ? 'is missing' : `must be ${expected}`);
}

/** A wire shape: a type, and the check that a value has it. */
export class Shape<T> {
  readonly name: string;
  readonly matches: Check;

  constructor(name: string, matches: Check) {
    this.name = name;
    this.matches = matches;
  }

  /** The field that is wrong and why, or `undefined` if the value fits. It never quotes the value. */
  faultIn(value: JsonValue | undefined, label: string = this.name): string | undefined {
    return this.matches(value) ? undefined : `${label}${path} ${reason}`;
  }

  /** An argument as `T`. Throws `validation_failed`, naming the field under `label`. */
  check(value: T | JsonValue | undefined, label?: string): T {
    if (!this.matches(value as JsonValue)) {
      throw new ApiFacadeError('validation_failed', `${label ?? this.name}${path} ${reason}.`, 'not_sent');
    }
    return value as T;
  }

  /** The same for a value that is not an argument, whose fault has another `code`. */
  checkAs(value: JsonValue | undefined, code: string): T {
    if (!this.matches(value)) {
      throw new TansrError(code, `${this.name}${path} ${reason}.`);
    }
    return value as T;
  }
}

/** Negative if the sequence `a` comes before `b`, zero if they are equal. */
export function compareSequences(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : a > b ? 1 : 0);
}

/** True if the two are the same JSON value, in any order of keys. An `undefined` member counts as absent. */
export function sameJson(a: JsonValue | undefined, b: JsonValue | undefined): boolean {
  if (a === b || typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) {
    return a === b;
  }
  const left = a as JsonObject;
  const right = b as JsonObject;
  let unmatched = 0;
  for (const key of Object.keys(left)) {
    const member = left[key];
    if (member !== right[key] && !sameJson(member, right[key])) {
      return false;
    }
    unmatched += member === undefined ? 0 : 1;
  }
  for (const member of Object.values(right)) {
    unmatched -= member === undefined ? 0 : 1;
  }
  return unmatched === 0 && Array.isArray(a) === Array.isArray(b);
}

export function fitsText(value: JsonValue | undefined, min: number, max: number): boolean {
  if (typeof value === 'string') {
    // The limits count code points, of which a string has between half its length and its length.
    const units = value.length;
    if (units <= max && units >= 2 * min - 1) {
      return true;
    }
    const points = units > 2 * max ? units : value.replace(SURROGATE_PAIRS, '_').length;
    if (points >= min && points <= max) {
      return true;
    }
  }
  const length = min === max ? `${max}` : `${min} to ${max}`;
  return mustBe(value, max === Infinity ? 'a string' : `a string of ${length} characters`);
}

export function fitsPattern(text: JsonValue | undefined, pattern: RegExp): boolean {
  return pattern.test(text as string) || faultOf(`must match ${pattern.source}`);
}

export function hasBase64Form(text: JsonValue | undefined): boolean {
  return ((text as string).length % 4 === 0 && BASE64.test(text as string)) || faultOf('must be padded Base64');
}

export function hasDateTimeForm(text: JsonValue | undefined): boolean {
  return !Number.isNaN(parseDateTime(text as string)) || faultOf('must be an RFC 3339 date and time');
}

export function hasSequenceForm(value: JsonValue | undefined): boolean {
  const text = value as string;
  return (
    (DECIMAL.test(text) && compareSequences(text, MAX_SEQUENCE) <= 0) ||
    faultOf('must be a decimal string from 0 to 2^63 - 1')
  );
}

export function fitsInteger(value: JsonValue | undefined, min: number, max: number): boolean {
  return (
    (typeof value === 'number' && value >= min && value <= max && value % 1 === 0) ||
    mustBe(value, `a whole number from ${min} to ${max}`)
  );
}

export function fitsBoolean(value: JsonValue | undefined): boolean {
  return typeof value === 'boolean' || mustBe(value, 'true or false');
}

export function fitsAnything(value: JsonValue | undefined): boolean {
  return value !== undefined || mustBe(value, 'present');
}

export function fitsChoice(value: JsonValue | undefined, choices: JsonValue[]): boolean {
  return value === choices[0] || choices.includes(value as JsonValue) || mustBe(value, choices.join(' or '));
}

export function fitsObject(value: JsonValue | undefined): boolean {
  return (typeof value === 'object' && value !== null && !Array.isArray(value)) || mustBe(value, 'an object');
}

/** For an object that has its `required` members, so that no more than those need no search. */
export function fitsKeys(fields: JsonObject, required: number, known: string[]): boolean {
  const keys = Object.keys(fields);
  return (
    keys.length === required ||
    keys.every((key: string) => known.includes(key) || fields[key] === undefined) ||
    faultOf(known.length === 0 ? 'must be empty' : `may hold only ${known.join(', ')}`)
  );
}

export function fitsList(value: JsonValue | undefined, min: number, max: number, fitsItem: Check): boolean {
  const items = value as JsonValue[];
  if (!Array.isArray(value) || items.length < min || items.length > max) {
    return mustBe(value, `an array of ${min} to ${max} items`);
  }
  for (let index = 0; index < items.length; index++) {
    if (!fitsItem(items[index])) {
      return faultAt(index);
    }
  }
  return true;
}

function orderless(value: JsonValue): string {
  if (typeof value !== 'object' || value === null) {
    return JSON.stringify(value);
  }
  const members = value as JsonObject;
  const keys = Object.keys(members).filter((key: string) => members[key] !== undefined);
  return `{${keys.sort().map((key: string) => `${key}:${orderless(members[key])}`).join(',')}}`;
}

export function fitsSet(value: JsonValue | undefined, min: number, max: number, fitsItem: Check): boolean {
  const items = value as JsonValue[];
  return (
    fitsList(value, min, max, fitsItem) &&
    (items.length < 2 || new Set<string>(items.map(orderless)).size === items.length || faultOf('repeats an item'))
  );
}

export function fitsMap(value: JsonValue | undefined, max: number, fitsKey: Check, fitsValue: Check): boolean {
  if (!fitsObject(value)) {
    return false;
  }
  const members = value as JsonObject;
  const keys = Object.keys(members);
  return keys.length > max
    ? faultOf(`must have at most ${max} keys`)
    : keys.every((key: string) => (fitsKey(key) && fitsValue(members[key])) || faultAt('*'));
}
