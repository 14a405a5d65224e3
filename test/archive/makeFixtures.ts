// Writes one store of each kind to fixtures/<name>. Run it once for each new format version, and never replace a set:
//   node scripts/run.mjs test/archive/makeFixtures.ts v2
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { openSdk2RdbArchiveCache } from '@tansr/harmony';
import { bytesOf, deletion, fileOf, materialExchange, newKeystore, newWorld, noise, OPENERS } from './world';

const folder = fileURLToPath(new URL(`fixtures/${process.argv[2]}/`, import.meta.url));
const keystore = newKeystore();
const expected: Record<string, object> = {};
mkdirSync(folder);

for (const kind of ['plain', 'encrypted'] as const) {
  const world = await newWorld({ switches: { dropsAcknowledged: false } });
  let revision = '0';
  const options = await world.storeOptions({
    name: `${kind}.db`,
    readRetentionRevision: () => revision,
    authorizeRetention: () => {},
  });
  const store = await OPENERS[kind](options);
  const cache = await openSdk2RdbArchiveCache({
    ...options,
    name: `${kind}-cache.db`,
    encrypted: kind === 'encrypted',
  });
  const staleIntent = async () => {
    const ack = await store.receive(await world.fetchBatch(store));
    world.archive.endRun(world.sessionId);
    return store.prepareAckRebase({ ...ack.request, requestId: `rebase-${ack.coverage.fromSequence}` });
  };

  // A rebased batch with a deleted record, a shared attachment and a saved material response.
  world.publish('to be deleted', noise(20));
  world.publish('你好 😀', noise(20));
  const response = await (await materialExchange(world)).finish();
  await store.confirmAckRebase(await world.api.rebase(await staleIntent()));
  await store.saveMaterialResponse(response);
  await cache.receiveSync(
    (await store.syncPage(null))!,
    new Map(world.published().flatMap((each) => [...each.bodies])),
  );
  revision = '1';
  await Promise.all([store, cache].map((each) => each.applyRetention(deletion(world, 1, [1]))));
  // A body of two segments, in a batch whose rebase is prepared and not yet sent.
  world.publish(bytesOf('long '.repeat(52430)));
  const intent = await staleIntent();
  await Promise.all([store.close(), cache.close()]);

  const records = world.published().map(({ record, bodies }) => ({
    record,
    sha256: [...bodies.values()].map((body) => createHash('sha256').update(body).digest('hex')),
  }));
  expected[kind] = { records, intent, response, answer: await world.api.rebase(intent) };
  for (const name of [`${kind}.db`, `${kind}-cache.db`]) {
    writeFileSync(`${folder}${name}.gz`, gzipSync(readFileSync(fileOf(world.context, name))));
  }
}
cpSync(keystore, `${folder}test-keystore`, { recursive: true });
writeFileSync(`${folder}expected.json`, `${JSON.stringify(expected)}\n`);
