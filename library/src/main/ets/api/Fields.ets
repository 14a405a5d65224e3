// Checks that a reply has the fields that its type promises. Keys that we do not know pass: revisions only add.
import { isJsonObject, JsonObject, JsonValue } from '../json/StrictJson';
import { ApiContractError } from './ApiErrors';

export type Check = (value: JsonValue | undefined) => boolean;
export type Fields = Record<string, Check>;

/** The form of request keys and user ids. */
export const VISIBLE_WORD = new RegExp('^[\\x21-\\x7E]{1,128}$');

export const isText: Check = (value: JsonValue | undefined) => typeof value === 'string';
export const isId: Check = (value: JsonValue | undefined) => typeof value === 'string' && value !== '';
export const isFlag: Check = (value: JsonValue | undefined) => typeof value === 'boolean';
export const isNumber: Check = (value: JsonValue | undefined) => typeof value === 'number';

export function integerFrom(least: number): Check {
  return (value: JsonValue | undefined) => Number.isSafeInteger(value as number) && (value as number) >= least;
}

export function oneOf(values: JsonValue[]): Check {
  return (value: JsonValue | undefined) => value !== undefined && values.includes(value);
}

export function matching(form: RegExp): Check {
  return (value: JsonValue | undefined) => typeof value === 'string' && form.test(value);
}

export function optional(check: Check): Check {
  return (value: JsonValue | undefined) => value === undefined || check(value);
}

export function nullable(check: Check): Check {
  return (value: JsonValue | undefined) => value === null || check(value);
}

export function listOf(check: Check): Check {
  return (value: JsonValue | undefined) => Array.isArray(value) && (value as JsonValue[]).every(check);
}

export function mapOf(check: Check): Check {
  return (value: JsonValue | undefined) => isJsonObject(value) && Object.values(value as JsonObject).every(check);
}

function firstFault(value: JsonObject, fields: Fields): string | undefined {
  return Object.keys(fields).find((key: string) => !fields[key](value[key]));
}

export function shape(fields: Fields): Check {
  return (value: JsonValue | undefined) => isJsonObject(value) && firstFault(value as JsonObject, fields) === undefined;
}

/** The value as `T`, or an `ApiContractError` that names the first bad field. */
export function readFields<T>(value: JsonValue | undefined, fields: Fields, what: string): T {
  if (!isJsonObject(value)) {
    throw new ApiContractError('invalid_body', `${what} is not a JSON object.`);
  }
  const fault = firstFault(value as JsonObject, fields);
  if (fault !== undefined) {
    throw new ApiContractError('invalid_body', `${what} has a missing or invalid "${fault}".`);
  }
  return value as T;
}
