import assert from 'node:assert/strict';
import { createDecipheriv, createHash } from 'node:crypto';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { AesGcmKey, randomBytes, sha256Hex } from '../../library/src/main/ets/platform/Crypto';
import { unwrapSecret, wrapSecret } from '../../library/src/main/ets/platform/Huks';
import { huksControl } from '../../scripts/host/kits/UniversalKeystoreKit';

const root = mkdtempSync(join(tmpdir(), 'tansr-keys-'));
const label = Uint8Array.of(1, 2, 3);
const newKeystore = () => (huksControl.directory = mkdtempSync(join(root, 'keys-')));
after(() => rmSync(root, { recursive: true }));

test('sha256Hex hashes its parts as one, views and empty parts included', () => {
  const bytes = randomBytes(999);
  const expected = createHash('sha256').update(bytes).digest('hex');
  assert.equal(sha256Hex(bytes.subarray(0, 7), new Uint8Array(0), bytes.subarray(7)), expected);
  assert.equal(sha256Hex(), createHash('sha256').digest('hex'));
});

test('a sealed value is standard AES-256-GCM under a fresh nonce, and no altered byte opens', () => {
  const secret = randomBytes(32);
  const key = new AesGcmKey(secret);
  for (const plain of [new Uint8Array(0), randomBytes(33)]) {
    const sealed = key.seal(plain, label);
    const decipher = createDecipheriv('aes-256-gcm', secret, sealed.subarray(0, 12)).setAAD(label);
    decipher.setAuthTag(sealed.subarray(-16));
    assert.ok(Buffer.concat([decipher.update(sealed.subarray(12, -16)), decipher.final()]).equals(plain));
    assert.deepEqual(key.open(sealed, label), plain);
    assert.notDeepEqual(key.seal(plain, label), sealed);
    assert.equal(key.open(sealed, Uint8Array.of(9)), null);
    assert.equal(key.open(sealed.subarray(1), label), null);
    sealed.forEach((_, at) =>
      assert.equal(
        key.open(
          sealed.map((byte, i) => byte ^ Number(i === at)),
          label,
        ),
        null,
      ),
    );
  }
});

test('G10: wrapping again, also at the same moment, never replaces the HUKS key', async () => {
  newKeystore();
  const secrets = [randomBytes(32), randomBytes(32), randomBytes(32)];
  const wrapped = await Promise.all(secrets.slice(0, 2).map((secret) => wrapSecret('alias', secret, label)));
  wrapped.push(await wrapSecret('alias', secrets[2], label));
  assert.deepEqual(await Promise.all(wrapped.map((each) => unwrapSecret('alias', each, label))), secrets);
});

test('G10: a missing or replaced key is named, makes no key, and leaks no session', async () => {
  newKeystore();
  const wrapped = await wrapSecret('alias', randomBytes(32), label);
  const emptied = newKeystore();
  await assert.rejects(unwrapSecret('alias', wrapped, label), { code: 'key_missing' });
  assert.deepEqual(readdirSync(emptied), []);
  await wrapSecret('alias', randomBytes(32), label);
  await assert.rejects(unwrapSecret('alias', wrapped, label), { code: 'key_mismatch' });
  assert.equal(huksControl.openSessions(), 0);
});

test('many stores at once stay within the sessions that HUKS allows', async () => {
  newKeystore();
  const secrets = Array.from({ length: 40 }, () => randomBytes(32));
  const wrapped = await Promise.all(secrets.map((secret) => wrapSecret('alias', secret, label)));
  assert.deepEqual(await Promise.all(wrapped.map((each) => unwrapSecret('alias', each, label))), secrets);
});
