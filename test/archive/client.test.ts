import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ApiCallOptions, CancelToken } from '@tansr/harmony';
import type { ArchiveEvent } from '@tansr/harmony';
import { assertRefused } from './refusals';
import {
  bindingRequest,
  closedLater,
  ALICE,
  materialExchange,
  newWorld,
  noise,
  OPENERS,
  resigned,
  tampering,
} from './world';

const OTHER_DIGEST = 'f'.repeat(64);

test('a reply that breaks a rule of the contract is refused', async () => {
  const wire = tampering();
  const world = await newWorld({ switches: { bindsSessions: false, dropsAcknowledged: false } }, wire.wrap);
  const { api, sessionId } = world;
  const target = () => api.bindingTarget(sessionId);
  await assertRefused(wire, [[target, 'integrity_mismatch', (it) => (it.revision = '1')]]);
  const request = await bindingRequest(world);
  const create = () => api.createBinding(request);
  const { bindingId } = await create();
  const ref = world.publish(noise(3000)).payload;
  world.publish('two');
  const store = closedLater(await OPENERS.plain(await world.storeOptions()));
  const ack = await store.receive(await world.fetchBatch(store));
  const { identity } = store;
  const [binding, status] = [() => api.binding(bindingId), () => api.status(bindingId)];
  const page = () => api.records(identity, null, 2);
  const body = () => api.artifact(identity, ref, 2000);
  await assertRefused(wire, [
    [() => api.capabilities(), 'integrity_mismatch', (it) => (it.limits.pendingBytes = 1048576)],
    [
      () => api.capabilities(),
      'integrity_mismatch',
      (it) => (it.operationEpoch.expiresAt = it.operationEpoch.issuedAt),
    ],
    [target, 'reply_mismatch', (it) => (it.target.sessionId = 'other')],
    [create, 'reply_mismatch', (it) => (it.sourceId = 'other')],
    [create, 'reply_mismatch', (it) => it.acceptedCapabilities.pop()],
    [binding, 'reply_mismatch', (it) => (it.bindingId = 'other')],
    [binding, 'identity_mismatch', (it) => (it.scope.endUserId = 'u-bob')],
    [binding, 'integrity_mismatch', (it) => it.limits.epochLifetimeMs++],
    [
      binding,
      'integrity_mismatch',
      (it) => it.rejectedCapabilities.push({ capability: 'archive-transfer-v1', reason: 'not_authorized' }),
    ],
    [binding, 'contract_unavailable', (it) => (it.extra = 1)],
    [status, 'integrity_mismatch', (it) => (it.releasableThroughSequence = '1')],
    [status, 'integrity_mismatch', (it) => (it.publishedThroughSequence = '0')],
    [page, 'identity_mismatch', (it) => (it.generations.historyEpoch = 'other')],
    [page, 'integrity_mismatch', (it) => it.records.reverse()],
    [page, 'integrity_mismatch', (it) => (it.records[1].turnId = 'other')],
    [page, 'integrity_mismatch', (it) => (it.nextAfterSequence = '1')],
    [page, 'integrity_mismatch', (it) => Object.assign(it, { records: [], nextAfterSequence: null, complete: false })],
    [
      page,
      'integrity_mismatch',
      (page) => resigned(([a, b]) => (b.payload.artifactId = a.payload.artifactId))({ page }),
    ],
    [body, 'reply_mismatch', (it) => (it.offset = 0)],
    [body, 'reply_mismatch', (it) => it.totalBytes++],
    [body, 'integrity_mismatch', (it) => (it.chunkSha256 = OTHER_DIGEST)],
    [body, 'integrity_mismatch', (it) => it.bytes--],
    [() => api.acknowledge(ack), 'receipt_mismatch', (it) => (it.semanticDigest = OTHER_DIGEST)],
    [() => api.acknowledge(ack), 'receipt_mismatch', (it) => (it.revision = ack.expectedRevision)],
    [() => api.receiptOf('archive-ack', ack), 'receipt_mismatch', (it) => (it.request.requestId = 'other')],
    [() => api.receiptOf('binding-create', request), 'receipt_mismatch', (it) => (it.operation = 'binding-close')],
  ]);
  wire.change = (it) => (it.state = 'accepted');
  await assert.rejects(api.acknowledge(ack), { name: 'ApiFacadeError', outcome: 'unknown' });
});

test('material replies are checked too', async () => {
  const wire = tampering();
  const world = await newWorld({ limits: { materialChunkBytes: 1000 } }, wire.wrap);
  const { request, ref, body, finish } = await materialExchange(world);
  const { materials } = world.api;
  await assert.rejects(materials.uploadStatus(request, ref), { domainCode: 'source_unavailable' });
  await assert.rejects(materials.uploadChunk(request, ref, body, 1), {
    code: 'validation_failed',
    outcome: 'not_sent',
  });
  const upload = () => materials.uploadChunk(request, ref, body, 1000);
  await assertRefused(wire, [
    [upload, 'integrity_mismatch', (it) => (it.state = 'committed')],
    [upload, 'integrity_mismatch', (it) => (it.receivedOffsets = [999])],
    [upload, 'reply_mismatch', (it) => (it.receivedOffsets = [0])],
    [() => materials.uploadStatus(request, ref), 'integrity_mismatch', (it) => it.artifact.bytes++],
    [
      () => materials.status(request.bindingId, request.materialRequestId),
      'reply_mismatch',
      (it) => (it.materialRequestId = 'x'),
    ],
  ]);
  await assert.rejects(materials.uploadChunk(request, ref, noise(body.length, 1), 1000), {
    domainCode: 'request_id_conflict',
  });
  const response = await finish();
  await assertRefused(wire, [
    [() => materials.submit(response), 'reply_mismatch', (it) => it.acceptedRecordIds.pop()],
    [() => world.api.receiptOf('material-response', response), 'receipt_mismatch', (it) => (it.outcomeRef = 'x')],
  ]);
});

test('an event that is not ours, or not known, ends the stream', async () => {
  const wire = tampering();
  const world = await newWorld({}, wire.wrap);
  const { identity } = await world.views();
  for (const [code, change] of [
    ['integrity_mismatch', (it: any) => (it.cursor = 'other')],
    ['identity_mismatch', (it: any) => (it.bindingId = 'other')],
    ['integrity_mismatch', (it: any) => (it.payload.publishedThroughSequence = '0')],
    ['contract_unavailable', (it: any) => (it.eventType = 'archive.new')],
  ] as const) {
    wire.change = change;
    const listener = { onOpen: () => world.publish('x'), onEvent: () => assert.fail() };
    await assert.rejects(world.api.observe(identity, undefined, listener), { code });
  }
});

test('a stream resumes after its cursor, which has the real form', async () => {
  const world = await newWorld();
  const { identity } = await world.views();
  const nextEvent = (cursor?: string) =>
    new Promise<ArchiveEvent>((resolve) => {
      const cancel = new CancelToken();
      const onOpen = () => cursor ?? [world.publish('one'), world.publish('two')];
      world.api
        .observe(identity, cursor, { onOpen, onEvent: (event) => [resolve(event), cancel.cancel()] }, cancel)
        .catch(() => {});
    });
  const first = await nextEvent();
  assert.match(first.cursor, /^e1\.k1\.[\w-]{43}\.[0-9a-f]{16}\.[0-9a-f]{16}\.[\w-]{43}$/);
  assert.deepEqual((await nextEvent(first.cursor)).payload, { publishedThroughSequence: '2' });
  await assert.rejects(world.api.observe(identity, 'cursor-1', { onEvent: () => {} }), {
    domainCode: 'stream_cursor_unknown',
  });
});

test('the local service refuses stale, false and foreign acks as the contract says', async () => {
  const world = await newWorld();
  const { api } = world;
  const ref = world.publish('one', noise(5)).payload;
  const store = closedLater(await OPENERS.plain(await world.storeOptions()));
  const ack = await store.receive(await world.fetchBatch(store));
  await assert.rejects(api.acknowledge({ ...ack, attachments: [] }), { status: 422, domainCode: 'invalid_coverage' });
  const bob = world.connect('u-bob', () => ({ ...ALICE, endUserId: 'u-bob' })).archive;
  await assert.rejects(bob.receiptOf('archive-ack', ack), { status: 403 });
  await assert.rejects(api.receiptOf('archive-ack', ack), { status: 410, domainCode: 'receipt_expired' });
  world.archive.endRun(world.sessionId);
  await assert.rejects(api.acknowledge(ack), { status: 409, domainCode: 'binding_conflict' });
  const headers = new ApiCallOptions(ack.request.requestId, ack.expectedRevision);
  await assert.rejects(api.acknowledge(ack, undefined, headers), { status: 412, domainCode: 'binding_conflict' });
  const intent = await store.prepareAckRebase({ ...ack.request, requestId: 'rebase' });
  const response = await api.rebase(intent);
  world.archive.retireEpoch();
  assert.deepEqual(
    [await api.rebase(intent), (await api.status(ack.bindingId)).revision],
    [response, response.receipt.revision],
  );
  await assert.rejects(api.acknowledge({ ...response.next, expectedRevision: '99' }), {
    domainCode: 'request_id_conflict',
  });
  await assert.rejects(api.artifact(store.identity, ref), { domainCode: 'archive_gap' });
});
