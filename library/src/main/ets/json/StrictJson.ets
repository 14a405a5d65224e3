// The native parser builds the value, being far faster than any loop of ours on an interpreter. What it lets through
// is found afterwards: one walk checks depth and numbers and counts the keys, and a repeated key shows as fewer keys in
// the value than members in the text.
import { TansrError } from '../base/TansrError';

/** A parsed JSON value: null, a boolean, a number, a string, an array or a plain object. */
export type JsonValue = Object | null;
/** A parsed JSON object. */
export type JsonObject = Record<string, JsonValue>;

export const MAX_JSON_CHARS = 32 * 1024 * 1024;
export const MAX_JSON_DEPTH = 64;

// Below this length, building a text that turns out to be too deep costs next to nothing.
const SHORT_TEXT_CHARS = 16384;
const CHARS_PER_CONTAINER = 16;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const SPACE = 0x20;

function invalid(fault: string): TansrError {
  return new TansrError('invalid_json', `The JSON ${fault}.`);
}

function tooDeep(): TansrError {
  return invalid(`is nested deeper than ${MAX_JSON_DEPTH} levels`);
}

function malformed(text: string): TansrError {
  const first = text.trimStart().charAt(0);
  return invalid(first === '' ? 'is empty' : first === '<' ? 'is malformed: it looks like HTML' : 'is malformed');
}

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

function isEscaped(text: string, index: number): boolean {
  let start = index;
  while (text.charCodeAt(start - 1) === BACKSLASH) {
    start--;
  }
  return (index - start) % 2 === 1;
}

/** The exact number of object members in the text. Also refuses what is too deep, and `2.e3`, which Ark accepts. */
function scanMembers(text: string): number {
  let members = 0;
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === QUOTE) {
      do {
        index = text.indexOf('"', index + 1);
      } while (text.charCodeAt(index - 1) === BACKSLASH && isEscaped(text, index));
      if (index < 0) {
        throw malformed(text);
      }
    } else if (code === 0x3a) {
      members++;
    } else if (code === 0x7b || code === 0x5b) {
      if (++depth > MAX_JSON_DEPTH) {
        throw tooDeep();
      }
    } else if (code === 0x7d || code === 0x5d) {
      depth--;
    } else if (code === 0x2e && !isDigit(text.charCodeAt(index + 1))) {
      throw malformed(text);
    }
  }
  return members;
}

function followsKey(text: string, colon: number): boolean {
  let before = colon - 1;
  while (text.charCodeAt(before) <= SPACE) {
    before--;
  }
  return text.charCodeAt(before) === QUOTE && !isEscaped(text, before);
}

/** Colons that follow an unescaped quote: never fewer than the members, and more only if a string starts with one. */
function estimateMembers(text: string): number {
  let members = 0;
  for (let colon = text.indexOf(':'); colon >= 0; colon = text.indexOf(':', colon + 1)) {
    // The first tests settle nearly every colon without a call.
    const before = text[colon - 1];
    if (
      before === '"' ? text[colon - 2] !== '\\' || followsKey(text, colon) : before <= ' ' && followsKey(text, colon)
    ) {
      members++;
    }
  }
  return members;
}

function followsDigit(text: string, needle: string): boolean {
  for (let index = text.indexOf(needle); index >= 0; index = text.indexOf(needle, index + 1)) {
    if (isDigit(text.charCodeAt(index - 1))) {
      return true;
    }
  }
  return false;
}

/** True if some stretch from the start is mostly this bracket, as in a text that nests without end. */
function isDenseWith(text: string, bracket: string): boolean {
  let allowance = -SHORT_TEXT_CHARS;
  for (let index = text.indexOf(bracket); index >= 0; index = text.indexOf(bracket, index + 1)) {
    allowance += CHARS_PER_CONTAINER;
    if (allowance > index) {
      return true;
    }
  }
  return false;
}

/** The keys of all the objects among these values and below them. The values lie `depth` levels down. */
function countKeys(values: JsonValue[], depth: number): number {
  let keys = 0;
  for (let index = values.length - 1; index >= 0; index--) {
    const value = values[index];
    if (typeof value !== 'object') {
      if (typeof value === 'number' && value - value !== 0) {
        throw invalid('holds a number that is not finite');
      }
    } else if (value !== null) {
      if (depth >= MAX_JSON_DEPTH) {
        throw tooDeep();
      }
      if (Array.isArray(value)) {
        keys += countKeys(value as JsonValue[], depth + 1);
      } else {
        const members: JsonValue[] = Object.values(value as JsonObject);
        keys += members.length + countKeys(members, depth + 1);
      }
    }
  }
  return keys;
}

/** Parses JSON within the size and depth limits, refusing duplicate keys and non-finite numbers as `invalid_json`. */
export function parseStrict(text: string): JsonValue {
  if (text.length > MAX_JSON_CHARS) {
    throw invalid(`is longer than ${MAX_JSON_CHARS} characters`);
  }
  const suspect =
    (text.length > SHORT_TEXT_CHARS && (isDenseWith(text, '[') || isDenseWith(text, '{'))) ||
    followsDigit(text, '.e') ||
    followsDigit(text, '.E');
  const members = suspect ? scanMembers(text) : estimateMembers(text);
  let value: JsonValue;
  try {
    value = JSON.parse(text) as JsonValue;
  } catch (thrown) {
    // The native message quotes the text, which may be a user's.
    throw malformed(text);
  }
  const keys = countKeys([value], 0);
  if (keys !== members && keys !== scanMembers(text)) {
    throw invalid('has a duplicate key');
  }
  return value;
}

/** True for a JSON object, as opposed to null, an array or a scalar. */
export function isJsonObject(value: JsonValue | undefined): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
