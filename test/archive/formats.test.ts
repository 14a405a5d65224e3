// Each folder of fixtures/ holds stores as one format version wrote them. Every later release must open them all.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { openSdk2RdbArchiveCache, Sdk2RdbArchiveReceiver } from '@tansr/harmony';
import type { ArchiveRecord, StoreContext } from '@tansr/harmony';
import { huksControl } from '../../scripts/host/kits/UniversalKeystoreKit';
import { ALICE, closedLater, copyOfStore, fileOf, NAME, newContext, OPENERS } from './world';

const FIXTURES = fileURLToPath(new URL('fixtures', import.meta.url));

for (const version of readdirSync(FIXTURES)) {
  for (const name of ['plain', 'encrypted', 'plain-cache', 'encrypted-cache']) {
    const kind = name.startsWith('plain') ? 'plain' : 'encrypted';
    const restore = (): StoreContext => {
      const context = newContext();
      huksControl.directory = join(FIXTURES, version, 'test-keystore');
      mkdirSync(dirname(fileOf(context)));
      writeFileSync(fileOf(context), gunzipSync(readFileSync(join(FIXTURES, version, `${name}.db.gz`))));
      return context;
    };
    const reopen = (context: StoreContext) => {
      const options = {
        context,
        name: NAME,
        mode: 'reopen' as const,
        readContext: () => ALICE,
        readRetentionRevision: () => '1',
      };
      return name === kind
        ? OPENERS[kind](options)
        : openSdk2RdbArchiveCache({ ...options, encrypted: kind === 'encrypted' });
    };

    test(`G10: the ${name} store of ${version} opens with all that it held`, async () => {
      const expected = JSON.parse(readFileSync(join(FIXTURES, version, 'expected.json'), 'utf8'))[kind];
      const [deleted, ...kept]: { record: ArchiveRecord; sha256: string[] }[] = expected.records.slice(
        0,
        name === kind ? 4 : 3,
      );
      const store = closedLater(await reopen(restore()));
      assert.deepEqual(
        (await store.readRecords({ skipDeleted: true })).records,
        kept.map((each) => each.record),
      );
      await assert.rejects(store.body(deleted.record.payload), { code: 'deleted' });
      for (const { record, sha256 } of kept) {
        const bodies = await Promise.all([record.payload, ...record.attachments].map((ref) => store.body(ref)));
        assert.deepEqual(
          bodies.map((body) => createHash('sha256').update(body).digest('hex')),
          sha256,
        );
      }
      if (store instanceof Sdk2RdbArchiveReceiver) {
        assert.deepEqual(
          [await store.pendingRebase(), await store.pendingMaterialResponse()],
          [expected.intent, expected.response],
        );
        await store.confirmAckRebase(expected.answer);
        assert.equal(await store.pending(), null);
      }
    });

    test(`G10: the ${name} store of a later format than ours is refused untouched (from ${version})`, async () => {
      const context = copyOfStore(restore(), 'UPDATE tansr_format SET version = 1000');
      const before = readFileSync(fileOf(context));
      await assert.rejects(reopen(context), { code: 'format_too_new' });
      assert.ok(readFileSync(fileOf(context)).equals(before));
    });
  }
}
