// As on a device: one instance per file and process, writes reach only memory, and nothing is durable before flush().
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { later } from '../later';
import { businessError, strict } from '../strict';

type Value = string | number | boolean;
type Name = string | { name: string };

interface Sandbox {
  preferencesDir: string;
}

const MAX_KEY_LENGTH = 1024;
const MAX_VALUE_LENGTH = 16 * 1024 * 1024;
const INNER_ERROR = 15500000;
const instances = new Map<string, Preferences>();

function checkKey(key: string): void {
  if (typeof key !== 'string' || key === '' || Buffer.byteLength(key) > MAX_KEY_LENGTH) {
    throw businessError(401, `Parameter error. The key must be a string of 1 to ${MAX_KEY_LENGTH} bytes.`);
  }
}

function checkValue(value: Value): void {
  if (!['string', 'number', 'boolean'].includes(typeof value)) {
    throw new Error(`A preference of type ${typeof value} is not implemented by the Node stand-in.`);
  }
  if (typeof value === 'string' && Buffer.byteLength(value) > MAX_VALUE_LENGTH) {
    throw businessError(401, `Parameter error. The value must be at most ${MAX_VALUE_LENGTH} bytes.`);
  }
}

function load(path: string): Map<string, Value> {
  const text = existsSync(path) ? readFileSync(path, 'utf8') : '[]';
  try {
    return new Map(JSON.parse(text) as [string, Value][]);
  } catch {
    // The system sets a damaged file aside and starts empty.
    renameSync(path, `${path}.broken`);
    return new Map();
  }
}

class Preferences {
  readonly #path: string;
  readonly #values: Map<string, Value>;

  constructor(path: string) {
    this.#path = path;
    this.#values = load(path);
  }

  getSync(key: string, fallback: Value): Value {
    checkKey(key);
    const value = this.#values.get(key);
    return typeof value === typeof fallback ? (value as Value) : fallback;
  }

  hasSync(key: string): boolean {
    checkKey(key);
    return this.#values.has(key);
  }

  putSync(key: string, value: Value): void {
    checkKey(key);
    checkValue(value);
    this.#values.set(key, value);
  }

  deleteSync(key: string): void {
    checkKey(key);
    this.#values.delete(key);
  }

  get(key: string, fallback: Value): Promise<Value> {
    checkKey(key);
    return later(() => this.getSync(key, fallback));
  }

  has(key: string): Promise<boolean> {
    checkKey(key);
    return later(() => this.hasSync(key));
  }

  put(key: string, value: Value): Promise<void> {
    checkKey(key);
    checkValue(value);
    return later(() => this.putSync(key, value));
  }

  delete(key: string): Promise<void> {
    checkKey(key);
    return later(() => this.deleteSync(key));
  }

  flush(): Promise<void> {
    return later(() => {
      const entries = [...this.#values];
      // Half a surrogate pair is not valid UTF-8, and ruins the whole file.
      const ruined = entries.flat().some((item) => /\p{Surrogate}/u.test(String(item)));
      try {
        writeFileSync(`${this.#path}.new`, ruined ? '' : JSON.stringify(entries));
        renameSync(`${this.#path}.new`, this.#path);
      } catch {
        throw businessError(INNER_ERROR, 'Inner error.');
      }
    });
  }
}
strict('Preferences', Preferences.prototype);

function pathOf(context: Sandbox | undefined, given: Name): string {
  const name = typeof given === 'string' ? given : given.name;
  if (typeof context?.preferencesDir !== 'string' || !/^[^/]{1,255}$/.test(name)) {
    throw businessError(401, 'Parameter error. A context and a name without "/" are needed.');
  }
  return join(context.preferencesDir, name);
}

function open(path: string): Preferences {
  const instance = instances.get(path) ?? new Preferences(path);
  instances.set(path, instance);
  return instance;
}

export const preferences = strict('preferences', {
  MAX_KEY_LENGTH,
  MAX_VALUE_LENGTH,
  getPreferencesSync: (context: Sandbox, options: Name): Preferences => open(pathOf(context, options)),
  getPreferences(context: Sandbox, name: Name): Promise<Preferences> {
    const path = pathOf(context, name);
    return later(() => open(path));
  },
  removePreferencesFromCacheSync(context: Sandbox, name: Name): void {
    instances.delete(pathOf(context, name));
  },
  deletePreferences(context: Sandbox, name: Name): Promise<void> {
    const path = pathOf(context, name);
    return later(() => {
      instances.delete(path);
      rmSync(path, { force: true });
    });
  },
});
