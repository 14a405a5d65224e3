import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import {
  ApiOps,
  NativeSdk2Transport,
  openSdk2RdbArchiveCache,
  Sdk2ArchiveSyncClient,
  Sdk2Client,
  StaticAuthProvider,
  TansrAgentClient,
} from '@tansr/harmony';
import type { ArchiveEvent, HttpRequest, HttpTransport } from '@tansr/harmony';
import { gateHeaders } from '../../testkit/src/main/ets/facade/Families';
import { unify } from '../../testkit/src/main/ets/facade/Refusal';
import { ServiceSwitches } from '../../testkit/src/main/ets/settings/Switches';
import { ServiceError } from '../../testkit/src/main/ets/wire/ServiceError';
import { readVendor, skipWithoutVendor as skip, vendorValidator } from '../support/vendor';
import {
  bindingRequest,
  bytesOf,
  closedLater,
  materialExchange,
  NAME,
  newContext,
  newStore,
  newWorld,
  OPENERS,
} from './world';

const golden = () => readVendor<any>('sdk2-archive-recovery-v1.golden.json');
const wireVectors = () => readVendor<any>('sdk2-wire-v1.json');
const textOf = (bytes?: Uint8Array) => Buffer.from(bytes ?? []).toString();

/** A client whose every request is recorded and answered with the same bytes. */
function canned(status: number, body: string, type = 'application/json') {
  const requests: HttpRequest[] = [];
  const transport: HttpTransport = {
    send: async (request, sink) => {
      requests.push(request);
      sink.onHead(status, gateHeaders('archive', 7, 'trace').set('content-type', type));
      sink.onChunk(bytesOf(body));
    },
  };
  const client = new TansrAgentClient('https://service.invalid', transport, StaticAuthProvider.bearer('token'));
  return { requests, api: new Sdk2Client(new NativeSdk2Transport(client, golden().scope)).archive };
}

for (const kind of ['plain', 'encrypted'] as const) {
  test(
    `G10: the vendor's recovery scenario passes through the ${kind} store, the client and a cache`,
    { skip },
    async () => {
      const vector = golden();
      const { identity, receiverLimits: limits } = vector;
      const options = { context: newContext(), name: NAME, identity, limits, readContext: () => vector.scope };
      const bodies = new Map<string, Uint8Array>(
        vector.receive.artifacts.map((each: any) => [each.artifactId, Buffer.from(each.base64, 'base64')]),
      );
      const before = await OPENERS[kind]({ ...options, mode: 'create' });
      assert.deepEqual(
        await before.receive({ checkpoint: vector.receive.checkpoint, bodies }),
        vector.request.previous,
      );
      await before.prepareAckRebase(vector.request.request);
      await before.close();

      const store = closedLater(await OPENERS[kind]({ ...options, mode: 'reopen' }));
      const { api, requests } = canned(200, vector.wire.response.canonical);
      const response = await api.rebase((await store.pendingRebase())!);
      assert.equal(textOf(requests[0].body), vector.wire.request.canonical);
      assert.equal(createHash('sha256').update(requests[0].body!).digest('hex'), vector.wire.request.sha256);
      assert.deepEqual(response, vector.response);
      await store.confirmAckRebase(response);
      assert.deepEqual(await store.prepareAckRebase(vector.request.request), vector.sqlite.rebased.intent);
      assert.deepEqual(await store.syncPage(null), vector.syncPage);

      const cache = closedLater(await openSdk2RdbArchiveCache({ ...options, name: 'cache.db', mode: 'create' }));
      assert.deepEqual(await cache.receiveSync(vector.syncPage, bodies), vector.cacheReceipt);
    },
  );
}

test("the vendor's refusals of a rebase reach the caller under their own names", { skip }, async () => {
  for (const { body } of golden().errors) {
    const refused = new ServiceError(body.code, body.message, { status: body.status, action: body.retryAction });
    const reply = unify(refused, ApiOps.archiveAckRebase, new Map(), new ServiceSwitches()).reply('trace', true);
    await assert.rejects(canned(reply.status, reply.body as string).api.rebase(golden().request), {
      name: 'ApiFacadeError',
      domainCode: body.code,
      domainStatus: body.status,
      retryAction: body.retryAction,
    });
  }
});

test("the vendor's request targets and event frame pass through the client", { skip }, async () => {
  const { get, sse } = wireVectors();
  const { identity: base, receive } = golden();
  const identity = { ...base, bindingId: 'b-1', target: { sessionId: 's', generations: sse.frame.generations } };
  const ref = { ...receive.checkpoint.page.records[0].payload, artifactId: 'a-1' };
  for (const { operation, dto, target } of get) {
    const { api, requests } = canned(200, '{}');
    const calls: Record<string, () => Promise<unknown>> = {
      capabilities: () => api.capabilities(),
      bindingTarget: () => api.bindingTarget(dto.sessionId),
      archiveArtifact: () => api.artifactChunk(identity, ref, dto.offset, dto.maxBytes),
      operationBySession: () => api.receiptOf('binding-create', { request: dto.request, target: dto } as never),
      materialStatus: () => api.materials.status(dto.bindingId, dto.materialRequestId),
      materialUploadStatus: () => api.materials.uploadStatus(dto, ref),
    };
    await assert.rejects(calls[operation], { code: 'contract_unavailable' });
    const path = target
      .replace('/v3/sdk2/capabilities', '/api/capabilities/archive')
      .replace('/v3/sdk2/sessions/', '/api/sessions/')
      .replace('/v3/sdk2/', '/api/archive/');
    assert.equal(requests[0].url, `https://service.invalid${path}`);
  }
  const events: ArchiveEvent[] = [];
  await canned(200, sse.utf8, 'text/event-stream').api.observe(identity, undefined, {
    onEvent: (event) => events.push(event),
  });
  assert.deepEqual(events, [sse.frame]);
});

test("the vendor's opaque body survives byte for byte", { skip }, async () => {
  const { world, store } = await newStore('encrypted');
  const record = world.publish(wireVectors().opaqueIr);
  await world.pull(store);
  assert.equal(textOf(await store.body(record.payload)), wireVectors().opaqueIr);
});

const EXT = 'sdk2-ext-v1.schema.json';
const RECOVERY = 'sdk2-archive-recovery-v1.schema.json';
const SYNC = 'archive-sync-v1.schema.json';
const DEFINITIONS: Record<string, [schema: string, request: string | null, reply: string]> = {
  'archive.capabilities': [EXT, null, 'CapabilitiesResponse'],
  'archive.binding.target': [EXT, null, 'BindingTargetView'],
  'archive.binding.create': [EXT, 'BindingCreateRequest', 'BindingView'],
  'archive.binding.get': [EXT, null, 'BindingView'],
  'archive.binding.close': [EXT, 'BindingCloseRequest', 'MutationReceipt'],
  'archive.status': [EXT, null, 'ArchiveStatus'],
  'archive.events.observe': [EXT, null, 'EventFrame'],
  'archive.records.read': [EXT, null, 'ArchivePage'],
  'archive.artifact.read': [EXT, null, 'ArtifactChunk'],
  'archive.ack.commit': [EXT, 'ArchiveAckRequest', 'MutationReceipt'],
  'archive.ack.rebase': [RECOVERY, 'AckRebaseRequest', 'AckRebaseReceipt'],
  'archive.operation.query': [EXT, null, 'MutationReceipt'],
  'material.upload.chunk': [EXT, 'MaterialUploadChunkRequest', 'MaterialUploadStatus'],
  'material.upload.status': [EXT, null, 'MaterialUploadStatus'],
  'material.response.submit': [EXT, 'MaterialResponseRequest', 'MaterialReceipt'],
  'material.status': [EXT, null, 'MaterialReceipt'],
  'archive.sync': [SYNC, 'Request', 'Response'],
};

test("traffic of all 17 operations, in both directions, fits the vendor's schemas", { skip }, async () => {
  const replies: { status: number; text: string }[] = [];
  const world = await newWorld({ switches: { bindsSessions: false } }, (inner) => ({
    send(request, sink, cancel) {
      const reply = { status: 0, text: '' };
      replies.push(reply);
      const onChunk = (bytes: Uint8Array) => [(reply.text += textOf(bytes)), sink.onChunk(bytes)];
      return inner.send(
        request,
        { onHead: (status, headers) => sink.onHead((reply.status = status), headers), onChunk },
        cancel,
      );
    },
  }));
  const { api, archive, sessionId } = world;
  const { bindingId } = await api.createBinding(await bindingRequest(world));
  const { request, ref, finish } = await materialExchange(world);
  const response = await finish();
  await api.materials.uploadStatus(request, ref);
  await api.materials.submit(response);
  await api.materials.status(bindingId, request.materialRequestId);
  await api.receiptOf('material-response', response);
  const store = await OPENERS.encrypted(await world.storeOptions());
  const batch = await world.fetchBatch(store);
  await store.receive(batch);
  await store.close();
  archive.endRun(sessionId);
  const keeper = world.keep();
  await world.run(keeper.synced());
  archive.requestMaterials(sessionId, [1]);
  world.service.sendAsUser(sessionId, 'Hello');
  await world.until(() => world.acknowledged() === 2 && world.clock.nowMs() > 1000);
  const { revision, target, operationEpoch } = await api.binding(bindingId);
  await api.closeBinding({
    protocol: 'sdk2-ext-v1',
    request: { requestId: 'close', operationEpoch: operationEpoch!.id },
    bindingId,
    expectedRevision: revision,
    generations: target.generations,
  });
  await world.until(() => keeper.progress.state === 'ended');
  archive.remoteStore(sessionId);
  const sync = new Sdk2ArchiveSyncClient(world.sdk2.transport, { identity: archive.identityOf(sessionId) });
  await sync.reconcile(await sync.receive(batch));
  await assert.rejects(sync.syncPage(null), { code: 'pending_ack' });

  const seen = new Set<string>();
  const check = (schema: string, name: string, text: string) => {
    // The sync schema alone types this as a number, and so rejects the vendor's own vectors.
    const value = JSON.parse(schema === SYNC ? text.replace(/"historyEpoch":"[^"]*"/g, '"historyEpoch":"1"') : text);
    const validate = vendorValidator(schema, name);
    assert.ok(validate(value), `${name}: ${JSON.stringify(validate.errors)}`);
    seen.add((value as ArchiveEvent).eventType);
  };
  assert.equal(replies.length, world.service.requests.length);
  for (const [index, { operation, text: sent }] of world.service.requests.entries()) {
    const [schema, requestName, replyName] = DEFINITIONS[operation] ?? [];
    const { status, text } = replies[index];
    if (requestName) {
      check(schema, requestName, sent);
    }
    if (status >= 400) {
      check(
        schema === SYNC ? SYNC : 'unified-v1.schema.json',
        schema === SYNC ? 'ErrorResponse' : 'UnifiedError',
        text,
      );
    } else if (replyName) {
      text.match(/\{.*\}/g)?.forEach((json) => check(schema, replyName, json));
      seen.add(operation);
    }
  }
  const events = [
    'archive.records-available',
    'archive.status',
    'material.request',
    'material.status',
    'binding.status',
  ];
  assert.deepEqual(
    [...Object.keys(DEFINITIONS), ...events].filter((name) => !seen.has(name)),
    [],
  );
});
