// HUKS for AES-256-GCM. Keys are files in one folder, so they outlive a killed process; nothing protects them there.
import { createCipheriv, createDecipheriv, createHash, randomBytes, randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { later } from './later';
import { businessError, strict } from './strict';

const UINT = 2 << 28;
const BOOL = 4 << 28;
const BYTES = 5 << 28;
const HuksTag = {
  HUKS_TAG_ALGORITHM: UINT | 1,
  HUKS_TAG_PURPOSE: UINT | 2,
  HUKS_TAG_KEY_SIZE: UINT | 3,
  HUKS_TAG_PADDING: UINT | 5,
  HUKS_TAG_BLOCK_MODE: UINT | 6,
  HUKS_TAG_ASSOCIATED_DATA: BYTES | 8,
  HUKS_TAG_NONCE: BYTES | 9,
  HUKS_TAG_AUTH_STORAGE_LEVEL: UINT | 316,
  HUKS_TAG_KEY_OVERRIDE: BOOL | 520,
  HUKS_TAG_AE_TAG: BYTES | 10009,
};
const ENCRYPT = 1;
const DECRYPT = 2;
const AES_256_GCM = new Map([
  [HuksTag.HUKS_TAG_ALGORITHM, 20],
  [HuksTag.HUKS_TAG_KEY_SIZE, 256],
  [HuksTag.HUKS_TAG_BLOCK_MODE, 32],
  [HuksTag.HUKS_TAG_PADDING, 0],
]);
const SHARED_FOLDER = fileURLToPath(new URL('../../../node_modules/.cache', import.meta.url));
const MAX_SESSIONS = 15;
const MAX_MESSAGE_BYTES = 63 * 1024;

interface HuksOptions {
  properties?: { tag: number; value: number | boolean | Uint8Array }[];
  inData?: Uint8Array;
}

interface StoredKey {
  purpose: number;
  hex: string;
}

const sessions = new Map<number, (input: Uint8Array) => Buffer>();
let lastHandle = 0;

/** For tests: where the keys are, and a hook that runs before each call and may throw. */
export const huksControl = {
  directory: join(process.env.TANSR_APP_DIR ?? SHARED_FOLDER, 'huks'),
  before: undefined as ((call: string) => void) | undefined,
  openSessions: () => sessions.size,
};

function call<T>(name: string, task: () => T): Promise<T> {
  return later(() => {
    huksControl.before?.(name);
    return task();
  });
}

function valueOf(options: HuksOptions, tag: number) {
  return options.properties?.find((param) => param.tag === tag)?.value;
}

function bytesOf(options: HuksOptions, tag: number): Uint8Array {
  const value = valueOf(options, tag);
  if (!(value instanceof Uint8Array) || value.length === 0) {
    throw businessError(12000002, `Tag ${tag & 0xffff} is missing.`);
  }
  return value;
}

/** A key is found only under the storage level that it was made with. */
function keyFile(alias: string, options: HuksOptions): string {
  if (alias === '' || Buffer.byteLength(alias) > 128) {
    throw businessError(401, 'An alias has 1 to 128 bytes.');
  }
  const level = valueOf(options, HuksTag.HUKS_TAG_AUTH_STORAGE_LEVEL) ?? 0;
  return join(huksControl.directory, `${String(level)}-${createHash('sha256').update(alias).digest('hex')}.json`);
}

function purposeOf(options: HuksOptions): number {
  for (const [tag, expected] of AES_256_GCM) {
    const value = valueOf(options, tag);
    if (value !== expected) {
      throw businessError(value === undefined ? 12000002 : 12000003, `Tag ${tag & 0xffff} is not that of AES-256-GCM.`);
    }
  }
  return Number(valueOf(options, HuksTag.HUKS_TAG_PURPOSE));
}

function readKey(file: string): StoredKey {
  if (!existsSync(file)) {
    throw businessError(12000011, 'The key does not exist.');
  }
  return JSON.parse(readFileSync(file, 'utf8')) as StoredKey;
}

function generate(alias: string, options: HuksOptions): void {
  const file = keyFile(alias, options);
  const key: StoredKey = { purpose: purposeOf(options), hex: randomBytes(32).toString('hex') };
  mkdirSync(huksControl.directory, { recursive: true });
  const draft = `${file}.${randomUUID()}`;
  writeFileSync(draft, JSON.stringify(key), { mode: 0o600 });
  try {
    // Unless told otherwise, HUKS silently replaces the key.
    (valueOf(options, HuksTag.HUKS_TAG_KEY_OVERRIDE) === false ? linkSync : renameSync)(draft, file);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'EEXIST' ? businessError(12000017, 'The key exists.') : error;
  } finally {
    rmSync(draft, { force: true });
  }
}

function start(alias: string, options: HuksOptions): (input: Uint8Array) => Buffer {
  const stored = readKey(keyFile(alias, options));
  const purpose = purposeOf(options);
  if ((purpose !== ENCRYPT && purpose !== DECRYPT) || (stored.purpose & purpose) === 0) {
    throw businessError(12000003, 'The key does not have this purpose.');
  }
  const key = Buffer.from(stored.hex, 'hex');
  const nonce = bytesOf(options, HuksTag.HUKS_TAG_NONCE);
  const associated = bytesOf(options, HuksTag.HUKS_TAG_ASSOCIATED_DATA);
  if (purpose === ENCRYPT) {
    const cipher = createCipheriv('aes-256-gcm', key, nonce).setAAD(associated);
    return (input) => Buffer.concat([cipher.update(input), cipher.final(), cipher.getAuthTag()]);
  }
  const decipher = createDecipheriv('aes-256-gcm', key, nonce).setAAD(associated);
  decipher.setAuthTag(bytesOf(options, HuksTag.HUKS_TAG_AE_TAG));
  return (input) => Buffer.concat([decipher.update(input), decipher.final()]);
}

/** A failure keeps the session, which only `abortSession` then frees. */
function finish(handle: number, input: Uint8Array): { outData?: Uint8Array } {
  const session = sessions.get(handle);
  if (!session || input.length > MAX_MESSAGE_BYTES) {
    throw businessError(session ? 401 : 12000011, 'No such session, or too much data.');
  }
  let output: Buffer;
  try {
    output = session(input);
  } catch {
    throw businessError(12000006, 'The crypto engine failed.');
  }
  sessions.delete(handle);
  return output.length === 0 ? {} : { outData: new Uint8Array(output) };
}

export const huks = strict('huks', {
  HuksTag,
  HuksKeyAlg: { HUKS_ALG_AES: 20 },
  HuksKeySize: { HUKS_AES_KEY_SIZE_256: 256 },
  HuksKeyPurpose: { HUKS_KEY_PURPOSE_ENCRYPT: ENCRYPT, HUKS_KEY_PURPOSE_DECRYPT: DECRYPT },
  HuksCipherMode: { HUKS_MODE_GCM: 32 },
  HuksKeyPadding: { HUKS_PADDING_NONE: 0 },
  HuksAuthStorageLevel: {
    HUKS_AUTH_STORAGE_LEVEL_DE: 0,
    HUKS_AUTH_STORAGE_LEVEL_CE: 1,
    HUKS_AUTH_STORAGE_LEVEL_ECE: 2,
  },
  generateKeyItem: (alias: string, options: HuksOptions) => call('generateKeyItem', () => generate(alias, options)),
  hasKeyItem: (alias: string, options: HuksOptions) => call('hasKeyItem', () => existsSync(keyFile(alias, options))),
  deleteKeyItem: (alias: string, options: HuksOptions) =>
    call('deleteKeyItem', () => {
      readKey(keyFile(alias, options));
      rmSync(keyFile(alias, options));
    }),
  initSession: (alias: string, options: HuksOptions) =>
    call('initSession', () => {
      if (sessions.size >= MAX_SESSIONS) {
        throw businessError(12000010, 'Too many sessions.');
      }
      const session = start(alias, options);
      sessions.set(++lastHandle, session);
      return { handle: lastHandle };
    }),
  finishSession: (handle: number, options: HuksOptions) =>
    call('finishSession', () => finish(handle, options.inData ?? new Uint8Array(0))),
  abortSession: (handle: number) =>
    call('abortSession', () => {
      sessions.delete(handle);
    }),
});
