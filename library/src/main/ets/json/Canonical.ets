// The native `JSON.stringify` already writes strings and whole numbers as the contract wants them. So one walk checks
// the value and spells out only the containers whose keys are out of order, and the engine does the rest. Bytes are
// canonical if they equal what their value encodes to. Whatever the walk is unsure of goes to the writer or the
// scanner, which decide and explain.
import { decodeUtf8, encodeUtf8 } from '../platform/Text';
import {
  CanonicalError,
  isCanonicalKey,
  MAX_CANONICAL_DEPTH,
  MAX_CANONICAL_NODES,
  MAX_CONTROL_BYTES,
} from './CanonicalRules';
import { CanonicalScanner } from './CanonicalScanner';
import { CanonicalWriter, isPlainObject } from './CanonicalWriter';
import { JsonNode } from './JsonNode';
import { JsonObject, JsonValue, MAX_JSON_CHARS } from './StrictJson';

/** A list of keys that has been checked and sorted once. */
interface Layout {
  keys: string[];
  /** The same array as `keys` if they were in order. */
  sorted: string[];
  /** `,"key":` for each sorted key, and `{"key":` for the first. */
  heads: string[];
  next: Layout | undefined;
}

const MAX_INTEGER = Number.MAX_SAFE_INTEGER;
const MAX_LAYOUTS = 512;
const MAX_LAYOUTS_PER_KEY = 16;
const MAX_LAYOUT_KEYS = 32;
/** The walk's word for a value that the engine writes correctly. No JSON text is empty. */
const AS_IT_IS = '';

const layoutsByFirstKey = new Map<string, Layout>();
let layoutCount = 0;
let nodesLeft = 0;

function layoutOf(keys: string[]): Layout | undefined {
  const count = keys.length;
  const first = layoutsByFirstKey.get(keys[0]);
  let tried = 0;
  for (let known = first; known !== undefined; known = known.next) {
    const knownKeys = known.keys;
    let index = knownKeys.length === count ? count - 1 : -1;
    while (index > 0 && knownKeys[index] === keys[index]) {
      index--;
    }
    if (index === 0) {
      return known;
    }
    tried++;
  }
  if (!keys.every(isCanonicalKey)) {
    return undefined;
  }
  const inOrder = keys.every((key: string, index: number) => index === 0 || keys[index - 1] < key);
  const sorted = inOrder ? keys : keys.slice().sort();
  const heads = sorted.map((key: string, index: number) => `${index === 0 ? '{' : ','}${JSON.stringify(key)}:`);
  const layout: Layout = { keys, sorted, heads, next: tried < MAX_LAYOUTS_PER_KEY ? first : undefined };
  if (count <= MAX_LAYOUT_KEYS) {
    if (++layoutCount > MAX_LAYOUTS) {
      layoutsByFirstKey.clear();
      layoutCount = 0;
    }
    layoutsByFirstKey.set(keys[0], layout);
  }
  return layout;
}

function spelledItems(items: JsonValue[], depth: number): string | undefined {
  let text = AS_IT_IS;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const part = typeof item === 'string' ? AS_IT_IS : spelled(item, depth);
    if (part === undefined) {
      return undefined;
    }
    if (text !== AS_IT_IS) {
      text += ',' + (part || JSON.stringify(item));
    } else if (part !== AS_IT_IS) {
      text = (index === 0 ? '[' : `${JSON.stringify(items.slice(0, index)).slice(0, -1)},`) + part;
    }
  }
  return text && text + ']';
}

/** Writes the members in order. Those before `checked` are known to be fine as they are; `known` is the next one. */
function writtenMembers(
  members: JsonObject,
  layout: Layout,
  depth: number,
  checked: number,
  known: string,
): string | undefined {
  const keys = layout.sorted;
  const heads = layout.heads;
  let text = '';
  let headless = false;
  for (let index = 0; index < keys.length; index++) {
    const member = members[keys[index]];
    if (typeof member === 'string') {
      text += heads[index] + JSON.stringify(member);
    } else if (typeof member === 'number' && member > 0 && member <= MAX_INTEGER && member % 1 === 0) {
      text += heads[index] + member;
    } else if (member !== undefined) {
      const part = index > checked ? spelled(member, depth) : index === checked ? known : AS_IT_IS;
      if (part === undefined) {
        return undefined;
      }
      text += heads[index] + (part || JSON.stringify(member));
    } else if (index === 0) {
      headless = true;
    }
  }
  return headless ? `{${text.slice(1)}}` : text + '}';
}

function spelledMembers(members: JsonObject, layout: Layout, depth: number): string | undefined {
  const keys = layout.keys;
  for (let index = 0; index < keys.length; index++) {
    const member = members[keys[index]];
    const part = typeof member === 'string' || member === undefined ? AS_IT_IS : spelled(member, depth);
    if (part !== AS_IT_IS) {
      return part && writtenMembers(members, layout, depth, index, part);
    }
  }
  return AS_IT_IS;
}

/** The canonical text of a value, `AS_IT_IS`, or `undefined` if it needs a closer look. */
function spelled(value: JsonValue | undefined, depth: number): string | undefined {
  if (typeof value === 'number') {
    return Number.isSafeInteger(value) && 1 / value > 0 ? AS_IT_IS : undefined;
  }
  if (typeof value !== 'object' || value === null) {
    return typeof value === 'boolean' || typeof value === 'string' || value === null ? AS_IT_IS : undefined;
  }
  if (depth >= MAX_CANONICAL_DEPTH) {
    return undefined;
  }
  if (Array.isArray(value)) {
    nodesLeft -= (value as JsonValue[]).length;
    return nodesLeft < 0 ? undefined : spelledItems(value as JsonValue[], depth + 1);
  }
  const members = value as JsonObject;
  const keys = Object.keys(members);
  if (keys.length === 0) {
    return isPlainObject(value) ? AS_IT_IS : undefined;
  }
  nodesLeft -= keys.length;
  // A typed array lists its indexes as keys.
  const unusual = nodesLeft < 0 || members.toJSON !== undefined || keys[0] === '0';
  const layout = unusual ? undefined : layoutOf(keys);
  if (layout === undefined) {
    return undefined;
  }
  return layout.keys === layout.sorted
    ? spelledMembers(members, layout, depth + 1)
    : writtenMembers(members, layout, depth + 1, -1, AS_IT_IS);
}

/** The canonical text, unless the value is unusual. Ark, like any ES2019 engine, escapes half a surrogate pair. */
function quickText(value: JsonValue): string | undefined {
  nodesLeft = MAX_CANONICAL_NODES - 1;
  const part = spelled(value, 0);
  const text = part === AS_IT_IS ? JSON.stringify(value) : part;
  return text === undefined || text.includes('\\ud') ? undefined : text;
}

function checkSize(size: number, maxBytes: number, offset: number): void {
  if (!Number.isInteger(maxBytes) || maxBytes < 1) {
    throw new CanonicalError('invalid_options', [], offset);
  }
  if (size > maxBytes) {
    throw new CanonicalError('bytes_exceeded', [], offset);
  }
}

/** The canonical bytes of a plain or typed value. Members that are `undefined` are left out. */
export function encodeCanonical(value: JsonValue, maxBytes: number): Uint8Array {
  const bytes = encodeUtf8(quickText(value) ?? new CanonicalWriter().write(value));
  checkSize(bytes.length, maxBytes, -1);
  return bytes;
}

/** The plain value of a canonical text, such as the data of an event. */
export function parseCanonicalText(text: string): JsonValue {
  let value: JsonValue = null;
  try {
    value = JSON.parse(text) as JsonValue;
    if (quickText(value) === text) {
      return value;
    }
  } catch (thrown) {
    // The scanner finds the same fault, and its message does not quote the text.
  }
  new CanonicalScanner(text).scan();
  return value;
}

/** The plain value of canonical bytes. */
export function decodeCanonical(bytes: Uint8Array, maxBytes: number): JsonValue {
  checkSize(bytes.length, maxBytes, 0);
  let text: string;
  try {
    text = decodeUtf8(bytes);
  } catch (thrown) {
    throw new CanonicalError('invalid_utf8', [], 0);
  }
  return parseCanonicalText(text);
}

/**
 * The one spelling of a value that SDK 2.0 sends and hashes: UTF-8, sorted ASCII keys, no white space, and whole
 * numbers from 0 to 2^53 - 1 only. Throws a `CanonicalError` for a value that has none.
 */
export function canonicalJson(node: JsonNode, maxBytes: number = MAX_JSON_CHARS): Uint8Array {
  return encodeCanonical(node.raw, maxBytes);
}

/** Reads canonical JSON of at most `maxBytes` (256 KiB by default). Any other bytes throw a `CanonicalError`. */
export function parseCanonical(bytes: Uint8Array, maxBytes: number = MAX_CONTROL_BYTES): JsonNode {
  return JsonNode.wrap(decodeCanonical(bytes, maxBytes));
}
