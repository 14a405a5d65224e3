import { readFileSync } from 'node:fs';
import JSON5 from 'json5';

/** The toolchain that the project is for, and the oldest system that it runs on, in the forms that the tools want. */
export const DEVECO_VERSION = '6.0.2';
export const TARGET_SDK = { name: '6.0.2(22)', version: '6.0.2.130', api: 22, code: 60002022 };
export const MINIMUM_SDK = { name: '6.0.0(20)', api: 20, code: 60000020 };

/** A JSON or JSON5 file. */
export function readConfig<T = Record<string, unknown>>(path: string): T {
  return JSON5.parse<T>(readFileSync(path, 'utf8'));
}

/** The value at a dotted path such as `app.products.0.name`, if there is one. */
export function valueAt(config: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], config);
}
