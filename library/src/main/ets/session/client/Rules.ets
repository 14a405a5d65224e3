// The contract's limits on request values. A message names the field and the rule, never the value.
import { demand, validationFailed } from '../../api/ApiErrors';
import { JsonNode } from '../../json/JsonNode';
import { isJsonObject, JsonObject, JsonValue } from '../../json/StrictJson';
import { encodeUtf8, isWellFormed } from '../../platform/Text';

export { demand };

export const MIB = 1024 * 1024;

export function checkText(value: JsonValue | undefined, name: string, least: number = 1, most: number = MIB): void {
  if (typeof value !== 'string' || value.length < least || value.length > most) {
    throw validationFailed(`${name} must be a string of ${least} to ${most} UTF-16 units.`);
  }
  demand(isWellFormed(value), `${name} holds half of a surrogate pair; was it cut in the middle of an emoji?`);
}

export function checkOptionalText(value: JsonValue | undefined, name: string, least?: number, most?: number): void {
  if (value !== undefined) {
    checkText(value, name, least, most);
  }
}

export function checkNotBlank(value: string, name: string, most: number): void {
  demand(typeof value !== 'string' || value.trim() !== '', `${name} is blank.`);
  checkText(value, name, 1, most);
}

export function checkOptionalInteger(value: JsonValue | undefined, name: string, least: number, most?: number): void {
  const given = value as number;
  demand(
    value === undefined || (Number.isSafeInteger(given) && given >= least && given <= (most ?? given)),
    `${name} must be a whole number ${most === undefined ? `of at least ${least}` : `from ${least} to ${most}`}.`,
  );
}

export function checkOptionalPositive(value: number | undefined, name: string): void {
  demand(value === undefined || (Number.isFinite(value) && value > 0), `${name} must be a number above 0.`);
}

export function checkOptionalFlag(value: JsonValue | undefined, name: string): void {
  demand(value === undefined || typeof value === 'boolean', `${name} must be true or false.`);
}

export function checkWord(value: JsonValue | undefined, name: string, words: string[]): void {
  demand(words.includes(value as string), `${name} must be one of: ${words.join(', ')}.`);
}

export function checkList<T>(value: T, name: string, least: number, most: number): void {
  const length = Array.isArray(value) ? value.length : -1;
  demand(length >= least && length <= most, `${name} must be an array of ${least} to ${most} items.`);
}

/** The value as an object that has none but the given keys. */
export function closedObject(value: JsonValue | undefined, name: string, keys: string[]): JsonObject {
  demand(isJsonObject(value), `${name} must be an object.`);
  const object = value as JsonObject;
  const extra = Object.keys(object).find((key: string) => !keys.includes(key) && object[key] !== undefined);
  demand(extra === undefined, `${name} takes no "${extra?.slice(0, 40) ?? ''}"; it takes ${keys.join(', ')}.`);
  return object;
}

/** A copy of the value as plain JSON. */
export function jsonCopy<T>(value: T, name: string): JsonNode {
  try {
    return JsonNode.from(value);
  } catch (thrown) {
    throw validationFailed(`${name} cannot be sent. ${(thrown as Error).message}`);
  }
}

export function checkSize(length: number, name: string, maxMiB: number): void {
  demand(length <= maxMiB * MIB, `${name} is larger than the service's cap of ${maxMiB} MiB.`);
}

/** A request body within its cap. */
export function jsonBody<T>(value: T, maxMiB: number = 1): Uint8Array {
  const text = JSON.stringify(value);
  // A UTF-16 unit is at least one byte, so this refuses most large bodies before they are encoded.
  checkSize(text.length, 'The request', maxMiB);
  const bytes = encodeUtf8(text);
  checkSize(bytes.length, 'The request', maxMiB);
  return bytes;
}
