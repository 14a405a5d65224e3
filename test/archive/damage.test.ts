import assert from 'node:assert/strict';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import type { TansrError } from '@tansr/harmony';
import { Seeded } from '../../library/src/ohosTest/ets/support/Seeded';
import { rdbControl } from '../../scripts/host/kits/arkdata/rdbControl';
import { businessError } from '../../scripts/host/kits/strict';
import { huksControl } from '../../scripts/host/kits/UniversalKeystoreKit';
import {
  assertHolds,
  bytesOf,
  bytesOnDisk,
  copyOfStore,
  deletion,
  fileOf,
  newKeystore,
  newStore,
  noise,
} from './world';

const SEGMENT = 262144;
const damaged = { code: 'integrity_mismatch' };
const swap = (a: number, b: number) =>
  `UPDATE segments SET id = 0 WHERE id = ${a}; UPDATE segments SET id = ${a} WHERE id = ${b}; UPDATE segments SET id = ${b} WHERE id = 0`;

/** Three batches. Segments 1 to 3 are the first payload's, 4 and 5 those of two payloads of one length. */
async function filledStore(kind: 'plain' | 'encrypted', longBytes = SEGMENT * 2 + 10) {
  const opened = await newStore(kind);
  for (const payload of [noise(longBytes), 'second', 'third.']) {
    opened.world.publish(payload);
    await opened.world.pull(opened.store);
  }
  await opened.store.close();
  return opened;
}

for (const kind of ['plain', 'encrypted'] as const) {
  test(`G10: swapped segments, holes and other damage are found on reopening (${kind})`, async () => {
    const { world, reopen } = await filledStore(kind);
    for (const sql of [
      swap(1, 2),
      swap(4, 5),
      'UPDATE segments SET data = substr(data, 2) WHERE id = 2',
      'UPDATE segments SET data = NULL WHERE id = 5',
      'DELETE FROM segments WHERE id = 3',
      'DELETE FROM records WHERE sequence = 2',
      'DELETE FROM records WHERE sequence = 3; DELETE FROM batches WHERE first_sequence = 3',
      'DELETE FROM batches WHERE first_sequence = 2',
      'DELETE FROM artifacts WHERE first_segment = 4',
      'UPDATE artifacts SET uses = 0 WHERE first_segment = 4',
      'UPDATE batches SET receipt = NULL WHERE first_sequence = 1',
      'UPDATE batches SET ack = (SELECT ack FROM batches WHERE first_sequence = 1)',
      "INSERT INTO tombstones SELECT sequence || '', record_id, digest FROM records WHERE sequence = 2",
      'UPDATE totals SET bytes = bytes + 1',
      'DELETE FROM records; DELETE FROM batches; DELETE FROM artifacts; DELETE FROM segments',
      'DELETE FROM totals',
      'DELETE FROM owner',
    ]) {
      await assert.rejects(reopen({ context: copyOfStore(world.context, sql) }), damaged, sql);
    }
    await assertHolds(await reopen({ context: copyOfStore(world.context) }), world.published());
  });

  test(`G10: without the audit a damaged part still fails, and the rest can be rescued (${kind})`, async () => {
    const { world, reopen } = await filledStore(kind);
    const [long, , third] = world.published().map((entry) => entry.record.payload);
    const context = copyOfStore(world.context, `${swap(1, 2)}; DELETE FROM records WHERE sequence = 2`);
    const store = await reopen({ context, audit: 'on-read' });
    await assert.rejects(store.bodyChunk(long, 0, 1), { ...damaged, message: /altered or missing at byte 0/ });
    await assert.rejects(store.readRecords(), { ...damaged, message: /hole/ });
    assert.deepEqual(await store.bodyChunk(long, SEGMENT * 2), noise(long.bytes).slice(-10));
    assert.deepEqual(await store.body(third), bytesOf('third.'));
  });

  test(`G10: a flipped bit anywhere in the file is an error or harmless, never a wrong answer (${kind})`, async () => {
    const { world, reopen } = await filledStore(kind, 5000);
    const original = readFileSync(fileOf(world.context));
    const used = [...original.keys()].filter((at) => original[at] !== 0);
    const random = new Seeded(11);
    const rounds = Number(process.env.TANSR_ARCHIVE_FLIPS ?? 60);
    let found = 0;
    rdbControl.damagedText = true;
    for (let round = 0; round < rounds; round++) {
      const context = copyOfStore(world.context);
      const at = random.pick(used);
      const flipped = Buffer.from(original);
      // The first page holds the schema, and libsql aborts on a column name that is not UTF-8.
      flipped[at] ^= 1 << random.below(at < 4096 ? 7 : 8);
      writeFileSync(fileOf(context), flipped);
      try {
        const store = await reopen({ context });
        await assertHolds(store, world.published()).finally(() => store.close());
      } catch (error) {
        found++;
        assert.match(
          `${(error as TansrError).code}`,
          /^(\w+_mismatch|storage_error|format_too_new)$/,
          `byte ${at}: ${String(error)}`,
        );
      }
    }
    assert.ok(found > rounds / 2);
  });

  test(`G10: a file that was cut short does not open as an empty archive (${kind})`, async () => {
    const { world, reopen } = await filledStore(kind);
    for (const [length, code] of [
      [0, 'store_missing'],
      [100000, 'integrity_mismatch'],
    ] as const) {
      const context = copyOfStore(world.context);
      truncateSync(fileOf(context), length);
      await assert.rejects(reopen({ context }), { code });
    }
  });

  test(`G10: a full disk stores nothing and yields no ack (${kind})`, async () => {
    const { world, store } = await newStore(kind);
    world.publish(noise(SEGMENT * 5));
    const batch = await world.fetchBatch(store);
    rdbControl.freePages = 280;
    await assert.rejects(store.receive(batch), { code: 'storage_full' });
    assert.deepEqual([await store.head(), await store.pending()], [null, null]);
    rdbControl.reset();
    await store.receive(batch);
    await assertHolds(store, world.published());
  });
}

test('G10: a missing or wrong key is named, even for an empty store, and the file is left alone', async () => {
  const keystore = newKeystore();
  const { world, store, reopen } = await newStore('encrypted');
  await store.close();
  const before = readFileSync(fileOf(world.context));
  await assert.rejects(reopen({ keyAlias: 'another' }), { code: 'key_missing' });
  newKeystore();
  await assert.rejects(reopen(), { code: 'key_missing' });
  await (await newStore('encrypted')).store.close();
  await assert.rejects(reopen(), { code: 'key_mismatch' });
  assert.ok(readFileSync(fileOf(world.context)).equals(before));
  huksControl.directory = keystore;
  assert.equal(await (await reopen()).head(), null);
});

test("G10: rewriting an encrypted store's owner does not open it for another user", async () => {
  const { world, reopen } = await filledStore('encrypted', 10);
  const context = copyOfStore(world.context, "UPDATE owner SET json = CAST(replace(json, 'u-alice', 'u-bob') AS BLOB)");
  const readContext = () => ({ ...world.login.scope!, endUserId: 'u-bob' });
  await assert.rejects(reopen({ context, identity: undefined, readContext, audit: 'on-read' }), {
    code: 'key_mismatch',
  });
});

test('G10: no plaintext body is in the encrypted database or its log', async () => {
  for (const kind of ['plain', 'encrypted'] as const) {
    const { world, store } = await newStore(kind);
    world.publish('PRIVATE words', bytesOf('PRIVATE '.repeat(70000)));
    await world.pull(store);
    const whileOpen = bytesOnDisk(world.context).includes('PRIVATE');
    await store.close();
    assert.deepEqual([whileOpen, bytesOnDisk(world.context).includes('PRIVATE')], [kind === 'plain', kind === 'plain']);
  }
});

test('G10: no part of a deleted body is left in the plain database or its log', async () => {
  let revision = 0;
  const { world, store, reopen } = await newStore('plain', {
    readRetentionRevision: () => `${revision}`,
    authorizeRetention: () => {},
  });
  const random = new Seeded(5);
  const mark = (sequence: number) => `<${sequence}:secret>`;
  const live: number[] = [];
  for (let round = 0; round < 8; round++) {
    for (let added = 0; added < 25; added++) {
      live.push(world.published().length + 1);
      world.publish(mark(world.published().length + 1).repeat(random.pick([1, 3, 20, 90, 300, 900, round * 4000 + 1])));
    }
    await world.pull(store);
    const doomed = Array.from({ length: 15 }, () => live.splice(random.below(live.length), 1)[0]);
    await store.applyRetention(deletion(world, ++revision, doomed));
    const found = new Set(
      bytesOnDisk(world.context)
        .toString('latin1')
        .match(/<\d+:secret>/g),
    );
    assert.deepEqual(found, new Set(live.map(mark)));
  }
  await store.close();
  await reopen();
});

test('G10: a deletion that was cut off before the log was emptied is finished on reopening', async () => {
  const { world, store, reopen } = await newStore('plain', {
    readRetentionRevision: () => `${revision}`,
    authorizeRetention: () => {},
  });
  let revision = 0;
  world.publish('PRIVATE');
  await world.pull(store);
  rdbControl.before = ({ sql }) => {
    if (sql?.includes('wal_checkpoint')) {
      throw businessError(14800028, 'injected');
    }
  };
  await assert.rejects(store.applyRetention(deletion(world, ++revision, [1])), { code: 'storage_error' });
  await store.close();
  assert.ok(bytesOnDisk(world.context).includes('PRIVATE'));
  rdbControl.reset();
  await reopen();
  assert.ok(!bytesOnDisk(world.context).includes('PRIVATE'));
});

test('G10: an old backup gives nothing out until it has caught up with the deletions', async () => {
  const { world, reopen } = await filledStore('plain', 10);
  const [, second, third] = world.published().map((entry) => entry.record.payload);
  let revision = '1';
  const backup = await reopen({
    context: copyOfStore(world.context),
    readRetentionRevision: () => revision,
    authorizeRetention: () => {},
  });
  const behind = { code: 'context_changed', message: /applied 0 deletions, not 1/ };
  for (const read of [
    () => backup.body(second),
    () => backup.readRecords(),
    () => backup.head(),
    () => backup.syncPage(null),
    () => backup.pendingBatch(),
  ]) {
    await assert.rejects(read, behind);
  }
  assert.equal(await backup.retentionRevision(), '0');
  await backup.applyRetention(deletion(world, 1, [2]));
  await assert.rejects(backup.body(second), { code: 'deleted' });
  assert.deepEqual(await backup.body(third), bytesOf('third.'));
  revision = '0';
  await assert.rejects(backup.retentionRevision(), { code: 'context_changed' });
});
