import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ApiFacadeError, ApiOps, CancelToken, JsonNode, NativeSdk2Transport } from '@tansr/harmony';
import { Sdk2Client, TansrAgentClient } from '@tansr/harmony';
import type { ExecutionOperation, HttpRequest, HttpTransport } from '@tansr/harmony';
import { ExecutorRig } from '../../testkit/src/ohosTest/ets/support/ExecutorRig';
import { skipWithoutVendor, vendorValidator } from '../support/vendor';

const GATE = { contract: 'unified-v1', 'manifest-revision': '7', domain: 'cache', 'schema-hash': 'none' };
const SCOPE = { applicationScopeId: 'app', endUserId: 'u', authorizationRevision: '1' };
const DEFINITIONS: Record<string, [string | undefined, string]> = {
  'executor.register': ['ExecutorRegistrationRequest', 'ExecutorConnection'],
  'executor.heartbeat': ['ExecutorHeartbeatRequest', 'ExecutorConnection'],
  'executor.operations.poll': [undefined, 'ExecutionBatch'],
  'executor.receipt.submit': ['ExecutionReceiptRequest', 'ExecutionStatus'],
  'execution.initialize': ['SessionInitializeRequest', 'SessionExecutionCapabilities'],
  'execution.binding.create': ['ExecutionBindingRequest', 'SessionExecutionCapabilities'],
  'execution.capabilities': [undefined, 'SessionExecutionCapabilities'],
  'execution.boundary': [undefined, 'ExecutionBoundary'],
  'execution.status': [undefined, 'ExecutionStatus'],
};

test('each of the 81 operations can be called by name', async () => {
  const sent: HttpRequest[] = [];
  const transport: HttpTransport = {
    send: (request, sink) => {
      const headers = new Map(Object.entries(GATE).map(([name, value]) => [`tansr-${name}`, value]));
      sent.push(request);
      sink.onHead(200, headers.set('content-type', request.stream ? 'text/event-stream' : 'application/json'));
      sink.onChunk(Buffer.from(request.stream ? 'id: 1\nevent: e\ndata: {"ok":true}\n\n' : '{"ok":true}'));
      return Promise.resolve();
    },
  };
  const auth = { headers: () => Promise.resolve(new Map<string, string>()) };
  const sdk2 = new Sdk2Client(
    new NativeSdk2Transport(new TansrAgentClient('https://a.invalid', transport, auth), SCOPE),
  );
  for (const { name, kind, method, apiPath, domain } of ApiOps.all()) {
    const call = {
      params: apiPath.match(/:\w+/g)?.map(() => 'a/b'),
      body: method === 'POST' ? JsonNode.parse('{"b":1,"a":2}') : undefined,
    };
    let answer = '';
    if (kind === 'stream') {
      await sdk2.stream(name, call, { onEvent: (data) => (answer = data) });
    } else {
      answer = (await sdk2.call(name, call)).json().stringify();
    }
    const request = sent[sent.length - 1];
    const body = method !== 'POST' ? '' : domain === 'session' ? '{"b":1,"a":2}' : '{"a":2,"b":1}';
    assert.deepEqual(
      [answer, request.method, new URL(request.url).pathname, Buffer.from(request.body ?? []).toString()],
      ['{"ok":true}', method, apiPath.replace(/:\w+/g, 'a%2Fb'), body],
      name,
    );
  }
  assert.equal(sent.length, 81);
  assert.ok(sent.some(({ url }) => url.endsWith('/api/cache/bindings/a%2Fb?protocol=sdk2-cache-v1')));
  await assert.rejects(sdk2.call('cache.nothing'), { code: 'validation_failed', outcome: 'not_sent' });
  await assert.rejects(sdk2.call('cache.binding.open', { body: JsonNode.number(0.5) }), { outcome: 'not_sent' });
  assert.equal(sent.length, 81);
});

test("execution traffic in both directions fits the vendor's schema", { skip: skipWithoutVendor }, async () => {
  const rig = new ExecutorRig('sdk2-offload-v1');
  const seen = new Set<string>();
  const faults: string[] = [];
  const validate = (definition: string | undefined, text: string): void => {
    const fits = definition === undefined ? undefined : vendorValidator('sdk2-ext-v1.schema.json', definition);
    if (fits ? !fits(JSON.parse(text)) : text !== '') {
      faults.push(`${definition}: ${JSON.stringify(fits?.errors)}`);
    }
  };
  await rig.createSession();
  rig.rewrite = (text, request) => {
    const logged = rig.service.requests.find((entry) => entry.request.url === request.url)!;
    seen.add(logged.operation);
    validate(DEFINITIONS[logged.operation][0], Buffer.from(request.body ?? []).toString());
    validate(DEFINITIONS[logged.operation][1], text);
    return text;
  };
  rig.build({ authorize: () => rig.runs.length < 2, requestedTools: ['Pay'] });
  rig.handler = ({ orderId }) => (orderId === 'slow' ? rig.work(11000) : Promise.reject(new Error('broken')));
  await rig.sdk2.execution.boundary(rig.sessionId);
  await rig.start();
  for (const orderId of ['slow', 'broken', 'refused']) {
    await rig.perform(orderId);
  }
  await rig.sdk2.execution.capabilities(rig.sessionId);
  await rig.sdk2.execution.boundary(rig.sessionId);
  assert.deepEqual(faults, []);
  assert.deepEqual(
    rig.reports.map(({ receipt }) => receipt.status),
    ['completed', 'unknown', 'failed'],
  );
  assert.deepEqual([...seen].sort(), Object.keys(DEFINITIONS).sort());
});

test('a well-formed reply to another question is discarded', async () => {
  const rig = new ExecutorRig();
  await rig.start();
  const { wire, operationId } = await rig.perform('a');
  const { sessionId, sdk2, executor } = rig;
  const connection = executor.connection!;
  await executor.stop();
  const calls = sdk2.execution;
  const status = () => calls.status(sessionId, operationId);
  const submit = () => calls.submit(wire as unknown as ExecutionOperation, rig.reports[0].receipt);
  const cases: [() => Promise<unknown>, string | RegExp, string, string][] = [
    [() => calls.heartbeat(connection), '"connectionRevision":"1"', '"connectionRevision":"2"', 'lease_lost'],
    [() => calls.capabilities(sessionId), sessionId, 'other', 'reply_mismatch'],
    [() => calls.capabilities(sessionId), /\[(\{"available.*?\})\]/, '[$1,$1]', 'reply_mismatch'],
    [() => calls.boundary(sessionId), '"connectionRevision":"1"', '"connectionRevision":"2"', 'reply_mismatch'],
    [status, operationId, 'other', 'reply_mismatch'],
    [status, 'u-alice', 'u-bob', 'context_changed'],
    [status, /"completed"\}$/, '"pending"}', 'integrity_mismatch'],
    [status, '"errorCode":null', '"errorCode":"E"', 'integrity_mismatch'],
    [submit, 'Paid', 'Lost', 'reply_mismatch'],
    [() => executor.start(sessionId), '"expiresAt":"2026', '"expiresAt":"2025', 'lease_lost'],
    [() => executor.start(sessionId), '"arkts"', '"other"', 'reply_mismatch'],
    [() => executor.start(sessionId), '"workspaceId":"app"', '"workspaceId":"other"', 'reply_mismatch'],
    [() => executor.start(sessionId), '"workspaceRevision":"1"', '"workspaceRevision":"2"', 'reply_mismatch'],
  ];
  for (const [call, from, to, code] of cases) {
    rig.rewrite = (text) => text.replace(from, to);
    await assert.rejects(call(), (error) => error instanceof ApiFacadeError && error.code === code, `${String(from)}`);
  }
});

test("G6: a request does not leave under the next user's credential", async () => {
  const rig = new ExecutorRig();
  const headers = () => {
    rig.scope = rig.execution.scope('u-bob');
    return rig.service.auth('u-bob').headers();
  };
  const client = new TansrAgentClient(rig.service.baseUrl, rig.service, { headers });
  const sdk2 = new Sdk2Client(new NativeSdk2Transport(client, () => rig.scope));
  await assert.rejects(sdk2.call('cache.binding.open'), { code: 'context_changed', outcome: 'not_sent' });
  assert.equal(rig.service.requests.length, 0);
});

test('G6, G7: a stream ends on a change of user, on silence and on a cancel, and leaves no timer', async () => {
  for (const code of ['context_changed', 'timeout', 'cancelled']) {
    const rig = new ExecutorRig();
    const cancel = new CancelToken();
    const events: string[] = [];
    const call = { params: [await rig.createSession()] };
    const stream = rig.sdk2.stream('session.events.observe', call, { onEvent: (data) => events.push(data) }, cancel);
    await rig.advance(100000);
    const before = events.length;
    if (code === 'context_changed') {
      rig.scope = undefined;
    } else if (code === 'timeout') {
      rig.network.disturbStreams({ kind: 'stall' });
    } else {
      cancel.cancel();
    }
    rig.service.sendAsUser(rig.sessionId, 'hello');
    assert.equal((await rig.failureOf(stream))?.code, code);
    assert.deepEqual([events.length, rig.phone.pending, rig.network.openStreams], [before, 0, 0]);
  }
});
