// The native `JSON.stringify` already writes strings and whole numbers as the contract wants them. So one walk checks
// the value and puts its keys in order, copying only the objects that need it, and the engine does the rest. Bytes are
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
  next: Layout | undefined;
}

const MAX_LAYOUTS = 512;
const MAX_LAYOUTS_PER_KEY = 16;
const MAX_LAYOUT_KEYS = 32;
// An object lists keys such as "2" first, whatever order they were set in, and assigning `__proto__` sets no key.
const AWKWARD_KEY = new RegExp('^(?:[0-9]+|__proto__)$');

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
  if (!keys.every((key: string) => isCanonicalKey(key) && !AWKWARD_KEY.test(key))) {
    return undefined;
  }
  const inOrder = keys.every((key: string, index: number) => index === 0 || keys[index - 1] < key);
  const next = tried < MAX_LAYOUTS_PER_KEY ? first : undefined;
  const layout: Layout = { keys: keys, sorted: inOrder ? keys : keys.slice().sort(), next: next };
  if (count <= MAX_LAYOUT_KEYS) {
    if (++layoutCount > MAX_LAYOUTS) {
      layoutsByFirstKey.clear();
      layoutCount = 0;
    }
    layoutsByFirstKey.set(keys[0], layout);
  }
  return layout;
}

function orderedItems(items: JsonValue[], depth: number): JsonValue | undefined {
  let result = items;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (typeof item !== 'string') {
      const tidy = ordered(item, depth);
      if (tidy === undefined) {
        return undefined;
      }
      if (tidy !== item) {
        result = result === items ? items.slice() : result;
        result[index] = tidy;
      }
    }
  }
  return result;
}

function orderedMembers(members: JsonObject, layout: Layout, depth: number): JsonValue | undefined {
  const keys = layout.sorted;
  let copy: JsonObject | undefined = keys === layout.keys ? undefined : {};
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    const member = members[key];
    const tidy = typeof member === 'string' ? member : ordered(member, depth);
    if (tidy === undefined && member !== undefined) {
      return undefined;
    }
    if (copy === undefined && tidy !== member) {
      copy = {};
      for (let earlier = 0; earlier < index; earlier++) {
        copy[keys[earlier]] = members[keys[earlier]];
      }
    }
    if (copy !== undefined) {
      copy[key] = tidy as JsonValue;
    }
  }
  return copy ?? members;
}

/** The value with every object's keys in order, or `undefined` if it needs a closer look. */
function ordered(value: JsonValue | undefined, depth: number): JsonValue | undefined {
  if (typeof value === 'number') {
    return Number.isSafeInteger(value) && 1 / value > 0 ? value : undefined;
  }
  if (typeof value !== 'object' || value === null) {
    return typeof value === 'boolean' || typeof value === 'string' || value === null ? value : undefined;
  }
  if (depth >= MAX_CANONICAL_DEPTH) {
    return undefined;
  }
  if (Array.isArray(value)) {
    nodesLeft -= (value as JsonValue[]).length;
    return nodesLeft < 0 ? undefined : orderedItems(value as JsonValue[], depth + 1);
  }
  const members = value as JsonObject;
  const keys = Object.keys(members);
  if (keys.length === 0) {
    return isPlainObject(value) ? value : undefined;
  }
  nodesLeft -= keys.length;
  const layout = nodesLeft < 0 || members.toJSON !== undefined ? undefined : layoutOf(keys);
  return layout === undefined ? undefined : orderedMembers(members, layout, depth + 1);
}

/** The canonical text, unless the value is unusual. Ark, like any ES2019 engine, escapes half a surrogate pair. */
function quickText(value: JsonValue): string | undefined {
  nodesLeft = MAX_CANONICAL_NODES - 1;
  const tidy = ordered(value, 0);
  const text = tidy === undefined ? undefined : JSON.stringify(tidy);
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
