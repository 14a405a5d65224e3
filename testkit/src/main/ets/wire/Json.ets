/** A JSON object. Quote the keys of a literal, and wrap a nested one in `fields()`. */
export type JsonFields = Record<string, Object | null | undefined>;

/** Gives a nested object literal the type that ArkTS asks for. */
export function fields(value: JsonFields): JsonFields {
  return value;
}

export function isRecord(value: Object | null | undefined): boolean {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The parsed text, or undefined if it is not JSON. */
export function parseJson(text: string): Object | null | undefined {
  try {
    return JSON.parse(text) as Object | null;
  } catch (thrown) {
    return undefined;
  }
}

/** Copies the defined properties of `changes` onto `target`. */
export function overlay<T extends Object>(target: T, changes: Object | undefined): T {
  const from = (changes ?? fields({})) as JsonFields;
  for (const key of Object.keys(from)) {
    if (from[key] !== undefined) {
      (target as Object as JsonFields)[key] = from[key];
    }
  }
  return target;
}

/** JSON with sorted keys and no spaces. */
export function sortedJson(value: Object | null | undefined): string {
  if (Array.isArray(value)) {
    return `[${(value as Object[]).map((item: Object) => sortedJson(item)).join(',')}]`;
  }
  if (!isRecord(value)) {
    return JSON.stringify(value ?? null);
  }
  const record = value as JsonFields;
  const keys = Object.keys(record).filter((key: string) => record[key] !== undefined);
  const members = keys.sort().map((key: string) => `${JSON.stringify(key)}:${sortedJson(record[key])}`);
  return `{${members.join(',')}}`;
}
